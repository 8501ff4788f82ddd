"""Reads a Tracery grammar."""

import re

from hexmark.base.language import tr
from hexmark.tables.importers.grammar_rules import (
    AS_WRITTEN,
    EVEN,
    Break,
    Forget,
    Held,
    Part,
    Parts,
    Pick,
    Rule,
    Rules,
    Use,
)

_MODIFIERS = {
    "a": "a",
    "capitalize": "capital",
    "capitalizeAll": "capitals",
    "s": "plural",
    "ed": "past",
    "uppercase": "upper",
    "lowercase": "lower",
}
_ACTION = r"\[(?:[^\[\]]|\[[^\[\]]*+\])*+\]"
_PART = re.compile(rf"\\(.)|#((?:{_ACTION})*+)([^#\[\]]*+)#|({_ACTION})|([^\\#\[]++|.)", re.DOTALL)
_PICKED = re.compile(r"\[([^\[\]:#]++):")
_BREAK = re.compile(r"\n|<br ?/?>")


def tracery_rules(data: object) -> Rules | None:
    if not isinstance(data, dict):
        return None
    written = {name: [each] if isinstance(each, str) else each for name, each in data.items()}
    texts = all(
        isinstance(options, list) and all(isinstance(each, str | int | float) for each in options)
        for options in written.values()
    )
    if not texts or not ("origin" in data or any(isinstance(each, list) for each in data.values())):
        return None
    rules = Rules(entry="origin" if written.get("origin") else "")
    rules.by_name |= {name: Rule(name) for name in written}
    every = (str(each) for options in written.values() for each in options)
    reader = _Reader(rules, {name for each in every for name in _PICKED.findall(each)})
    for name, options in written.items():
        rules.by_name[name].options += [(reader.parts(str(each)), EVEN) for each in options]
    return rules


class _Reader:
    def __init__(self, rules: Rules, picked: set[str]) -> None:
        self.rules, self.picked = rules, picked

    def parts(self, text: str) -> Parts:
        parts: list[Part] = []
        for escaped, actions, symbol, action, words in _PART.findall(text):
            # What is picked within a symbol's marks lasts as long as that symbol.
            acts = re.findall(_ACTION, actions or action)
            parts += (done := [self.act(each, passing=bool(symbol)) for each in acts])
            if symbol:
                parts.append(self.symbol(symbol))
                picks = (each for each in reversed(done) if isinstance(each, Pick) and each.passing)
                parts += [Forget(each.name) for each in picks]
            parts += [part for line in _BREAK.split(escaped or words) for part in (Break(), line)][
                1:
            ]
        return [part for part in parts if part]

    def symbol(self, written: str) -> Part:
        name, *modifiers = written.split(".")
        if not _MODIFIERS.keys() >= {*modifiers}:
            return self.as_written(tr("These have modifiers that are not known"), f"#{written}#")
        forms = tuple(_MODIFIERS[each] for each in modifiers)
        return Held(name, f"#{written}#", forms) if name in self.picked else Use(name, forms)

    def act(self, written: str, *, passing: bool) -> Part:
        name, colon, value = written[1:-1].partition(":")
        if not colon or "#" in name:
            return Pick("", self.parts(written[1:-1])) if "#" in written else written
        if value == "POP" or "," in value:
            return self.as_written(tr("These take back a pick, or pick a whole list"), written)
        return Pick(name, self.parts(value), passing)

    def as_written(self, cause: str, written: str) -> str:
        self.rules.lost.add(tr(AS_WRITTEN, cause=cause), written)
        return written

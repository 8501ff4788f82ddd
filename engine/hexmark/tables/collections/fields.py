"""Finds an entry's fields in its lines: after a label, in a table of one row, or among stats."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from hexmark.tables.model import slug
from hexmark.tables.page_parts import PagePart
from hexmark.tables.pipes import split_row
from hexmark.tables.plain import plain_text

MAX_FIELD = 200
# What a line, a fence or front matter gives, as each name's slug and its text.
Given = Iterable[tuple[str, str]]

_LONGEST_LINE = 2000
_BULLET = re.compile(r"(?:[-*+]|[0-9]{1,3}[.)])\s+")
_BREAK = re.compile(r"<br\s*/?>", re.IGNORECASE)
_MARKUP = re.compile(r"!?\[\[(?:[^\[\]|]*+\|)?|\]\]|`(?:dice: ?)?|</?[a-z][^<>]*+>|\[\^[^\[\]]*+\]")
_BOLD = re.compile(r"(?:\*{2,3}|__|<(?:b|strong)>)([^*_<>]{1,80}+)(?:\*{2,3}|__|</(?:b|strong)>)")
_LABEL = re.compile(r"(?:^|[,;|·•(\[]|\.\s)\s*+([^\W\d][\w '’-]{0,40}+)::?(?:\s++|$)")
_APART = re.compile(r"(?<![0-9]),|,(?![0-9]{3}\b)|[;|·•—:]|\s[-–/]\s|\.(?:\s|$)|\s\s")
_BRACKETED = re.compile(r"\(([^()]*+)\)")
_NUMBER = r"[-+−]?(?:[0-9]*+d[0-9]++(?: ?[-+] ?[0-9]++)?|[0-9]++(?:[,./+-][0-9]++)*+[½¼]?|[½¼])\**"
_NAME = r"[^\W\d_]++0?(?: [^\W\d_]++){0,2}"
_ASIDE = r"(?: ?(?:\([^()]*+\)|\[[^\[\]]*+\]))?"
_NAME_FIRST = re.compile(rf"({_NAME}) ({_NUMBER}{_ASIDE})(?: |$)")
_NUMBER_FIRST = re.compile(rf"({_NUMBER}) ?({_NAME}){_ASIDE}(?: |$)")
_THEN_A_SENTENCE = re.compile(rf"({_NUMBER}{_ASIDE})\.(?: [^\W\d]|$)")
_WITH_UNITS = re.compile(rf"({_NAME}) ({_NUMBER}.{{0,40}})")


@dataclass(frozen=True)
class Field:
    name: str
    others: tuple[str, ...] = ()

    @cached_property
    def keys(self) -> frozenset[str]:
        return frozenset(map(slug, (self.name, *self.others)))

    def among(self, given: Given) -> str:
        """A paragraph that opens with its name gives way to a later figure."""
        paragraph = ""
        for text in (text for key, text in given if key in self.keys and text):
            if len(text) <= MAX_FIELD:
                return text
            paragraph = paragraph or text
        return paragraph[:MAX_FIELD]


def words_of(markdown: str) -> str:
    return " ".join(_MARKUP.sub("", plain_text(markdown[:_LONGEST_LINE])).split())


def named(values: Mapping[str, str]) -> Given:
    return [(slug(name), words_of(text)) for name, text in values.items()]


def bold_start(line: str) -> tuple[str, str]:
    """The bold words that open a line, if any do, and what follows them."""
    bold = _BOLD.match(line := _unlisted(line))
    return (words_of(bold[1]), line[bold.end() :].strip(" \\")) if bold else ("", line)


def given_by(part: PagePart, *, stats: bool = True) -> Iterator[tuple[str, str]]:
    if part.kind == "table" and len(part.rows) == 3:
        header, row = (map(words_of, split_row(part.rows[at][1])) for at in (0, 2))
        yield from zip(map(slug, header), row, strict=False)
    for line in _BREAK.split(part.text[:_LONGEST_LINE]) if part.kind == "words" else ():
        line = _unlisted(line)
        yield from _after_bold(line)
        yield from _after_colons(words_of(line))
        # A name in bold is no part of the stat that follows it.
        name, rest = bold_start(line)
        yield from _beside_numbers(words_of(f"{name}; {rest}")) if stats else ()


def _unlisted(line: str) -> str:
    line = line.strip()
    return line[bullet.end() :] if (bullet := _BULLET.match(line)) else line


def _value(text: str) -> str:
    words = words_of(text).strip(" :,;|·•\\")
    # A sentence may follow a figure on its line.
    return figure[1] if (figure := _THEN_A_SENTENCE.match(words)) else words


def _after_bold(line: str) -> Iterator[tuple[str, str]]:
    """Bold words within a sentence are no label."""
    bolds = [*_BOLD.finditer(line)]
    if not bolds or bolds[0].start():
        return
    for bold, end in zip(bolds, [*(each.start() for each in bolds[1:]), len(line)], strict=True):
        # "**Damage:** 2d6 **fire**" ends with no label.
        is_last = end == bolds[-1].start() and not _value(line[bolds[-1].end() :])
        yield slug(bold[1]), _value(line[bold.end() : len(line) if is_last else end])


def _after_colons(line: str) -> Iterator[tuple[str, str]]:
    labels = [*_LABEL.finditer(line)] if ":" in line else []
    for label, after in zip(labels, [*labels[1:], None], strict=False):
        text = line[label.end() : after.start() if after else len(line)]
        # Dataview's [Range:: 30 feet] ends with its bracket.
        closer = {"[": "]", "(": ")"}.get(label[0][0])
        yield slug(label[1]), _value(text.partition(closer)[0] if closer else text)


def _beside_numbers(line: str) -> Iterator[tuple[str, str]]:
    """Only a clause that is all names and numbers counts, which "she has lost 2 HP" is not."""
    if not any(map(str.isdigit, line)):
        return
    outer = _BRACKETED.sub(lambda each: f"({'_' * len(each[1])})", line)
    ends = [(0, 0), *(each.span() for each in _APART.finditer(outer)), (len(line), 0)]
    clauses = [line[ends[at][1] : ends[at + 1][0]].strip() for at in range(len(ends) - 1)]
    pairs = [_pairs(clause) for clause in clauses]
    for clause, found in zip(clauses, pairs, strict=True):
        yield from found
        if not found and any(pairs) and (loose := _WITH_UNITS.fullmatch(clause)):
            yield slug(loose[1]), loose[2]
        for inner in _BRACKETED.findall(clause):
            within = [pair for each in _APART.split(inner) for pair in _pairs(each.strip())]
            yield from within if found or within[1:] or not clause.partition("(")[0] else ()


def _pairs(clause: str) -> Sequence[tuple[str, str]]:
    for pattern, name, number in ((_NAME_FIRST, 1, 2), (_NUMBER_FIRST, 2, 1)):
        found, at = [], 0
        while pair := pattern.match(clause, at):
            found.append((slug(pair[name]), pair[number]))
            at = pair.end()
        if at == len(clause):
            return found
    return []

"""Reads the lists of a Perchance generator."""

import re
from dataclasses import dataclass, field
from fractions import Fraction

from hexmark.base.language import tr
from hexmark.tables.grid import die_in
from hexmark.tables.importers.carrying import Losses, without_html
from hexmark.tables.importers.grammar_rules import Rule, Rules
from hexmark.tables.importers.perchance_text import TextReader, with_weight
from hexmark.tables.pipes import split_lines

_NAME = re.compile(r"\$?[^\W\d][\w$]*+")
_SETTING = re.compile(rf"({_NAME.pattern}) ?= ?(.*)")
_FUNCTION = re.compile(rf"(?:async )?{_NAME.pattern} ?\([^()]*+\) ?=>")
_COMMENT = re.compile(r"(?:^|(?<=\s))//.*")
_LISTED = re.compile(r"[-*+•] |[0-9][-–0-9]*+[.):\s]|.*\t")
_DEEPEST = 20


@dataclass
class _Node:
    text: str
    indent: int = -1
    children: list["_Node"] = field(default_factory=list)


def perchance_rules(text: str, *, surely: bool = False) -> Rules | None:
    top = _outline(text).children
    if not (surely or _looks_like_lists(top, text)):
        return None
    rules = Rules()
    reader = TextReader(rules)
    for node in top:
        _declare(node, "", rules, reader)
    reader.read_all()
    named = (name for name in ("$output", "output") if name in rules.by_name)
    rules.entry = reader.followed(next(named, ""))
    title = next(
        (each[2] for node in top if (each := _SETTING.match(node.text)) and each[1] == "title"), ""
    )
    rules.title = "" if re.search(r"[\[{]", title) else without_html(title).strip()
    for name, rule in rules.by_name.items():
        if (
            not rule.listed
            and name not in (*reader.used, "title")
            and _NAME.fullmatch(name)
            and "output" not in name
        ):
            rules.lost.add(tr("The page's settings are left out"), name)
        if (
            rule.listed
            and not rule.options
            and not any(each.startswith(f"{name}.") for each in reader.used)
        ):
            rules.lost.add(tr("These lists have nothing that can be rolled here"), name)
    return rules if any(rule.options for rule in rules.by_name.values()) else None


def _outline(text: str) -> _Node:
    path = [_Node("")]
    for written in split_lines(text):
        line = _COMMENT.sub("", written).rstrip()
        if words := line.lstrip():
            indent = len(line[: -len(words)].expandtabs(2))
            while path[-1].indent >= indent or len(path) > _DEEPEST:
                path.pop()
            path[-1].children.append(node := _Node(words, indent))
            path.append(node)
    return path[0]


def _looks_like_lists(top: list[_Node], text: str) -> bool:
    def fits(node: _Node) -> bool:
        heads = node.children and _NAME.fullmatch(node.text) and not die_in(node.text)
        return not node.indent and bool(
            heads or _SETTING.match(node.text) or _FUNCTION.match(node.text)
        )

    items = [item.text for node in top for item in node.children]
    plain = 2 * sum(bool(_LISTED.match(item)) for item in items) <= len(items)
    own_marks = re.search(r"^(?://|\$?output\b)|\[[a-z]|\^[0-9]", text, re.MULTILINE)
    return bool(items) and all(map(fits, top)) and bool(plain or own_marks)


def _declare(node: _Node, within: str, rules: Rules, reader: TextReader) -> None:
    """A list within another is named with a dot, as Perchance calls it."""
    if _FUNCTION.match(node.text):
        rules.lost.add(tr("JavaScript is left out"), node.text)
        return
    setting = _SETTING.fullmatch(node.text)
    own = setting[1] if setting else with_weight(node.text, Losses())[0]
    name = f"{within}.{own}" if within else own
    rules.by_name[name] = Rule(name.replace(".", " ").lstrip("$"), listed=not (setting or within))
    if setting:
        reader.add(name, setting[2], Fraction(1))
    for child in node.children:
        special = (
            _SETTING.fullmatch(child.text) or _FUNCTION.match(child.text) or child.text[0] == "$"
        )
        if child.text.startswith("$"):
            rules.lost.add(tr("A list's special properties are left out"), child.text)
        elif child.children or special:
            _declare(child, name, rules, reader)
        if not special:
            reader.add(name, *with_weight(child.text, rules.lost))

"""Reads a row of a table of values, and fits text to it."""

import re
from collections.abc import Container
from dataclasses import replace
from typing import Literal

from hexmark.base.errors import Refusal
from hexmark.base.language import tr
from hexmark.base.wording import key_of, one_of
from hexmark.blocks.items import as_item
from hexmark.blocks.limits import MAX_BOXES, MAX_ITEMS, MAX_TICKS
from hexmark.blocks.lookups import is_first_cell
from hexmark.blocks.names import Scope, name_and_marks, suggestion
from hexmark.blocks.reading.texts import (
    outermost,
    read_expression,
    read_items,
    read_step_text,
    split_on_commas,
)
from hexmark.blocks.syntax.expressions import Constant, Name, Operation
from hexmark.blocks.syntax.settings import MAXIMUM, Setting, ValueKind
from hexmark.blocks.values import EMPTY, NO, YES, Value, in_english, list_of
from hexmark.tables.library import Library
from hexmark.tables.model import Table, slug

MAX_SEGMENTS = 48
_OF = re.compile(r"(clock|deck|one|pool|list) of\s(.*)", re.IGNORECASE)
_OF_A_TABLE: dict[str, ValueKind] = {"deck": "deck", "one": "choice", "list": "list"}
_COUNTED = re.compile(r"(.{1,200}?) (box(?:es)?|slots?)(?: of (.*))?", re.IGNORECASE)
_SIMPLE: dict[str, tuple[ValueKind, Literal["", "long"]]] = {
    "text": ("text", ""),
    "long text": ("text", "long"),
    "yes or no": ("switch", ""),
    "list": ("list", ""),
}
_ZERO = Constant(Value("0"))
_TO = re.compile(r"\sto\s", re.IGNORECASE)
_SWITCH = {"yes": YES, "true": YES, "on": YES, "no": NO, "false": NO, "off": NO, "": NO}


def deck_table(can_be: str) -> str:
    of = _OF.fullmatch(can_be)
    return _table_name(of[2]) if of and of[1].lower() == "deck" else ""


def _table_name(written: str) -> str:
    return written.strip("[]` ")


def names_in(cell: str, allowed: Container[str]) -> list[tuple[str, frozenset[str]]]:
    """Marks after the last name are the whole row's, but only one value can be the order."""
    named = [name_and_marks(each, allowed) for each in split_on_commas(cell)]
    return [(name, marks | (named[-1][1] - {"order"})) for name, marks in named]


def is_pool(can_be: str) -> bool:
    return key_of(can_be).startswith("pool of ") and len(split_on_commas(can_be)) == 1


def read_settings(
    line: int, name: str, marks: frozenset[str], cells: list[str], scope: Scope
) -> list[Setting]:
    """A pool is two: its maximum, which takes the start, and itself."""
    _, can_be, starts = cells
    setting = _can_be(can_be, Setting(line, key_of(name), name, "text", marks=marks), scope)
    if setting.kind == "deck" and starts:
        raise Refusal("A deck starts whole, so leave its Starts empty.")
    if "order" in marks and setting.kind not in ("number", "clock"):
        raise Refusal("Only a number can put the copies in (order).")
    if key_of(starts) in map(key_of, setting.options):
        setting = replace(setting, start=Constant(Value(starts)))
    elif starts:
        read = read_items if setting.kind == "list" else read_step_text
        setting = replace(setting, start=read(starts, scope))
    if setting.look != "pool":
        return [setting]
    top = Name(MAXIMUM + setting.key)
    return [
        replace(setting, start=top, limits=(_ZERO, top)),
        replace(setting, key=top.key, name=f"Max {name}", look="maximum", marks=marks - {"order"}),
    ]


def _can_be(text: str, bare: Setting, scope: Scope) -> Setting:
    if simple := _SIMPLE.get(key_of(text)):
        return replace(bare, kind=simple[0], look=simple[1])
    of = _OF.fullmatch(text)
    word, rest = (of[1].lower(), of[2]) if of else ("", text)
    options = split_on_commas(rest)
    if word == "clock" or is_pool(text):
        limits = (_ZERO, read_expression(rest, scope))
        if word == "clock":
            return replace(bare, kind="clock", limits=limits)
        return replace(bare, kind="number", limits=limits, look="pool")
    if word == "deck" or (word and len(options) == 1):
        return replace(bare, kind=_OF_A_TABLE[word], table=_table_name(rest))
    if len(options) > 1:
        options = options if word == "one" else split_on_commas(text)
        return replace(
            bare, kind="choice", options=tuple(dict.fromkeys(filter(None, options))) or ("",)
        )
    to, counted = _TO.search(outermost(text)), _COUNTED.fullmatch(text)
    if counted and not (to and to.start() < counted.end(1)):
        return _boxes_or_slots(counted, bare, scope)
    if to:
        ends = (text[: to.start()], text[to.end() :])
        return replace(bare, kind="number", limits=tuple(read_expression(e, scope) for e in ends))
    raise Refusal(
        f"A value cannot be “{text[:40]}”. Write 1 to 5, a list with commas, one of TABLE, "
        "yes or no, clock of 8, pool of 18, 6 boxes, text, long text, list, 6 slots, "
        "or deck of TABLE."
    )


def _boxes_or_slots(counted: re.Match[str], bare: Setting, scope: Scope) -> Setting:
    count, of = read_expression(counted[1], scope), counted[3] or ""
    is_boxes = counted[2].lower().startswith("box")
    most = MAX_BOXES if is_boxes else MAX_ITEMS
    if isinstance(count, Constant) and not 1 <= count.value.least <= most:
        raise Refusal(f"A value has from 1 to {most} {'boxes' if is_boxes else 'slots'}.")
    if not is_boxes:
        return replace(bare, kind="list", room=count, table=_table_name(of))
    if not 1 <= (ticks := int(of or 1) if re.fullmatch("[0-9]{0,3}", of) else 0) <= MAX_TICKS:
        raise Refusal(f"A box holds from 1 to {MAX_TICKS} ticks, as in “10 boxes of 4”.")
    top = Operation("*", (count, Constant(Value(str(ticks)))))
    return replace(bare, kind="number", limits=(_ZERO, top), look="boxes", ticks_a_box=ticks)


def table_named(name: str, book: Library) -> Table | None:
    return book.find(name) or book.find(slug(name))


def table_of(name: str, book: Library) -> Table:
    if table := table_named(name, book):
        return table
    mend = suggestion(slug(name), (*book.own, *book.tables, *book.own_blocks, *book.blocks))
    if not mend and re.search(r"\w[+]|[+]\w|\w-[0-9]+$", name):
        mend = " An operator needs its spaces: [[table + 1]]."
    raise Refusal(tr("There is no table called {name}.", name=name[:60]) + mend)


def options_of(setting: Setting, book: Library) -> list[str]:
    if not setting.table:
        return list(setting.options)
    return list(dict.fromkeys(row.cells[0] for row in table_of(setting.table, book).rows))


def fitted(setting: Setting, value: Value, book: Library) -> Value:
    """The value as this setting holds it, whatever its limits. Empty gives its first choice."""
    key = key_of(value.text)
    if setting.kind == "text":
        return value
    if setting.kind == "list":
        return _listed(setting, value, book)
    if setting.kind == "deck":
        if value.items is None and key not in ("", "shuffle"):
            raise Refusal(f"{setting.name} is a deck. Draw with [[{setting.name}]], or shuffle it.")
        return EMPTY if value.items is None else value
    if setting.kind == "switch":
        if (key := in_english(key)) not in _SWITCH:
            raise Refusal(
                tr(
                    "{name} can be yes or no, not “{text}”.",
                    name=setting.name,
                    text=value.text[:40],
                )
            )
        return _SWITCH[key]
    if setting.kind == "choice":
        return _chosen(setting, value, book)
    if value.text and not value.is_number and value.amount is None:
        raise Refusal(
            tr(
                "{name} takes a whole number, not “{text}”.",
                name=setting.name,
                text=value.text[:40],
            )
        )
    return Value(str(value.least), or_more=value.or_more)


def _listed(setting: Setting, value: Value, book: Library) -> Value:
    """Commas and lines part plain words, but not a row's."""
    table = table_named(setting.table, book) if setting.table else None
    items = value.each
    if value.items is None and not (value.table or (table and table.named_row(value.text))):
        words = (each for line in value.text.split("\n") for each in split_on_commas(line))
        items = tuple(Value(each, secret=value.secret) for each in words)
    return list_of([as_item(each, table, book) for each in items if each.text])


def _chosen(setting: Setting, value: Value, book: Library) -> Value:
    key = key_of(value.text)
    if setting.table:
        table = table_of(setting.table, book)
        row = table.rows[value.row] if is_first_cell(value, table) else None
        if row := row or (table.named_row(value.text) if key else table.rows[0]):
            return Value(row.cells[0], table.id, table.rows.index(row), f"{setting.key}/chosen")
    options = options_of(setting, book)
    for option in options:
        if key in ("", key_of(option)):
            return Value(option)
    some = one_of([*options[:8], tr("others")] if options[8:] else options)
    raise Refusal(
        tr(
            "{name} can be {choices}, not “{text}”.",
            name=setting.name,
            choices=some,
            text=value.text[:40],
        )
    )

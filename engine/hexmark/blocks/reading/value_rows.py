"""Reads a row of a table of values, and fits text to it."""

import re

from hexmark.base.errors import Refusal
from hexmark.base.wording import listed
from hexmark.blocks.names import Scope, key_of, suggestion
from hexmark.blocks.reading.texts import outermost, read_expression, read_step_text, split_on_commas
from hexmark.blocks.running.lookups import is_first_cell
from hexmark.blocks.syntax import Constant, Node, Setting, ValueKind
from hexmark.blocks.values import EMPTY, NO, YES, Value, in_english
from hexmark.tables.library import Library
from hexmark.tables.model import Table, slug

MAX_SEGMENTS = 48
_OF = re.compile(r"(clock|deck|one) of\s(.*)", re.IGNORECASE)
_TO = re.compile(r"\sto\s", re.IGNORECASE)
_SWITCH = {"yes": YES, "true": YES, "on": YES, "no": NO, "false": NO, "off": NO, "": NO}


def deck_table(can_be: str) -> str:
    of = _OF.fullmatch(can_be)
    return _table_name(of[2]) if of and of[1].lower() == "deck" else ""


def _table_name(written: str) -> str:
    return written.strip("[]` ")


def read_setting(
    line: int, name: str, marks: frozenset[str], cells: list[str], scope: Scope
) -> Setting:
    _, can_be, starts = cells
    kind, limits, options, table = _can_be(can_be, scope)
    if kind == "deck" and starts:
        raise Refusal("A deck starts whole, so leave its Starts empty.")
    if "order" in marks and kind not in ("number", "clock"):
        raise Refusal("Only a number can put the copies in (order).")
    start = read_step_text(starts, scope) if starts else None
    if key_of(starts) in map(key_of, options):
        start = Constant(Value(starts))
    return Setting(line, key_of(name), name, kind, start, limits, options, table, marks)


def _can_be(text: str, scope: Scope) -> tuple[ValueKind, tuple[Node, ...], tuple[str, ...], str]:
    if key_of(text) in ("text", "yes or no"):
        return "text" if key_of(text) == "text" else "switch", (), (), ""
    of = _OF.fullmatch(text)
    word, rest = (of[1].lower(), of[2]) if of else ("", text)
    if word == "clock":
        return "clock", (Constant(Value("0")), read_expression(rest, scope)), (), ""
    options = split_on_commas(rest)
    if word == "deck" or (word and len(options) == 1):
        return "deck" if word == "deck" else "choice", (), (), _table_name(rest)
    if len(options) > 1:
        return "choice", (), tuple(dict.fromkeys(filter(None, options))) or ("",), ""
    if to := _TO.search(outermost(text)):
        ends = (text[: to.start()], text[to.end() :])
        return "number", tuple(read_expression(end, scope) for end in ends), (), ""
    raise Refusal(
        f"A value cannot be “{text[:40]}”. Write 1 to 5, a list with commas, one of TABLE, "
        "yes or no, clock of 8, text, or deck of TABLE."
    )


def table_named(name: str, book: Library) -> Table | None:
    return book.find(name) or book.find(slug(name))


def table_of(name: str, book: Library) -> Table:
    if table := table_named(name, book):
        return table
    mend = suggestion(slug(name), (*book.own, *book.tables, *book.own_blocks, *book.blocks))
    if not mend and re.search(r"\w[+]|[+]\w|\w-[0-9]+$", name):
        mend = " An operator needs its spaces: [[table + 1]]."
    raise Refusal(f"There is no table called {name[:60]}.{mend}")


def options_of(setting: Setting, book: Library) -> list[str]:
    if not setting.table:
        return list(setting.options)
    return list(dict.fromkeys(row.cells[0] for row in table_of(setting.table, book).rows))


def fitted(setting: Setting, value: Value, book: Library) -> Value:
    """The value as this setting holds it, whatever its limits. Empty gives its first choice."""
    key = key_of(value.text)
    if setting.kind == "text":
        return value
    if setting.kind == "deck":
        if value.items is None and key not in ("", "shuffle"):
            raise Refusal(f"{setting.name} is a deck. Draw with [[{setting.name}]], or shuffle it.")
        return EMPTY if value.items is None else value
    if setting.kind == "switch":
        if (key := in_english(key)) not in _SWITCH:
            raise Refusal(f"{setting.name} can be yes or no, not “{value.text[:40]}”.")
        return _SWITCH[key]
    if setting.kind == "choice":
        return _chosen(setting, value, book)
    if value.text and not value.is_number:
        raise Refusal(f"{setting.name} takes a whole number, not “{value.text[:40]}”.")
    return Value(str(value.least), or_more=value.or_more)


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
    some = listed([*options[:8], "others"] if options[8:] else options, "or")
    raise Refusal(f"{setting.name} can be {some}, not “{value.text[:40]}”.")

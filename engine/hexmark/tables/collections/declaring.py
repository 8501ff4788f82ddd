"""What a `collection` block says, and the table that its entries make."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from hexmark.base.errors import Refusal
from hexmark.base.wording import key_of
from hexmark.dice.notation import is_dice
from hexmark.tables.block_source import BlockSource
from hexmark.tables.cell_text import pieces_of
from hexmark.tables.collections.entries import FoundEntry, HeadedText, with_all_under
from hexmark.tables.collections.fields import Field
from hexmark.tables.model import MAX_ROWS, EntrySource, Row, Span, Table, slug

MAX_FIELDS = 20
MAX_NAME = 80
_OPTION = re.compile(r"[ \t]*+(from|fields):(.*)", re.IGNORECASE)
_FIELD = re.compile(r"\s*+([^(),]++)(?:\(([^()]*+)\))?\s*+(?:,|$)")
_LINK = re.compile(r"\[\[([^\[\]|]*+)[^\[\]]*+\]\]|\[[^\[\]]*+\]\(<?(.*?)>?\)|<(.*)>")
_EXAMPLE = "“fields: HP (Hit Points), Armour”"


@dataclass(frozen=True)
class Declared:
    # A link's target, or nothing for the section that the block stands in.
    source: str
    fields: tuple[Field, ...]


def declared_in(block: BlockSource) -> Declared:
    lines = filter(None, map(_OPTION.fullmatch, block.text.split("\n")))
    options = {each[1].lower(): each[2].strip() for each in lines}
    source = options.get("from", "")
    link = _LINK.fullmatch(source)
    return Declared(link[link.lastindex or 0] if link else source, _fields(options.get("fields")))


def _fields(written: str | None) -> tuple[Field, ...]:
    if not written or _FIELD.sub("", written):
        raise Refusal(f"Say what each entry gives, on an indented line such as {_EXAMPLE}.")
    fields = [
        Field(name.strip(), tuple(filter(None, map(str.strip, others.split(",")))))
        for name, others in _FIELD.findall(written)
        if slug(name) not in ("", "name")
    ]
    names = [key_of(each.name) for each in fields]
    if not fields:
        raise Refusal(f"Every entry has a Name already. Give it a field, as in {_EXAMPLE}.")
    if len(fields) > MAX_FIELDS:
        raise Refusal(f"A collection may have at most {MAX_FIELDS} fields.")
    if twice := next((each for each in fields if names.count(key_of(each.name)) > 1), None):
        raise Refusal(f"The field {twice.name} is named twice.")
    return tuple(fields)


def section_around(sections: Sequence[HeadedText], line: int) -> Sequence[HeadedText]:
    return with_all_under(sections, max(at for at, e in enumerate(sections) if e.line < line))


def section_called(sections: Sequence[HeadedText], place: str) -> Sequence[HeadedText]:
    """However the anchor is spelt. Nothing, if there is none."""
    wanted = slug(place).replace("-", "")
    names = [(slug(e.id).replace("-", ""), slug(e.name).replace("-", "")) for e in sections]
    at = next((at for at in (*range(1, len(names)), 0) if wanted in names[at]), None)
    return () if at is None else with_all_under(sections, at)


def table_from(
    block: BlockSource, fields: Sequence[Field], entries: Sequence[tuple[FoundEntry, EntrySource]]
) -> Table:
    if not entries:
        first = fields[0].name
        raise Refusal(
            f"No entry gives {first}, which is the first field. Write it as “**{first}:** 5” "
            f"or “{first} 5”, or give its other names in brackets."
        )
    if len(entries) > MAX_ROWS:
        raise Refusal(
            f"A collection may have at most {MAX_ROWS:,} entries, and this has {len(entries):,}."
        )
    rows = (
        Row(tuple(map(_as_cell, (found.name[:MAX_NAME], *found.cells))), (Span(at, at),))
        for at, (found, _) in enumerate(entries, 1)
    )
    chance = f"1/{len(entries)}" if entries[1:] else "1"
    return Table(
        block.id,
        block.title,
        f"d{len(entries)}",
        ("Name", *(each.name for each in fields)),
        tuple(replace(row, chance=chance, line=block.line) for row in rows),
        block.file,
        block.line,
        tuple(entry for _, entry in entries),
    )


def _as_cell(text: str) -> str:
    """The entry was not written to be rolled, so what cannot be is kept as words."""
    sound = all(kind != "dice" or is_dice(words) for kind, words in pieces_of(text))
    return text if sound else f"`{text}`"


def census(table: Table) -> str:
    """For its author."""

    def gap(field: str, names: list[str]) -> str:
        some = ", ".join(names[:3]) + ", …" * bool(names[3:])
        return f"{len(names):,} {'lack' if names[1:] else 'lacks'} {field} ({some})"

    lacking = (
        (name, [row.cells[0] for row in table.rows if not row.cells[at]])
        for at, name in enumerate(table.columns)
    )
    gaps = ", ".join(gap(field, names) for field, names in lacking if names)
    count = f"{len(table.rows):,} {'entries' if table.rows[1:] else 'entry'}"
    return f"The collection {table.title} has {count}: {gaps or 'none lacks a field'}."

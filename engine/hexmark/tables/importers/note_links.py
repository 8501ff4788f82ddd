"""Obsidian's links and `dice:` spans in a table's cells, as our calls or else as their words."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from hexmark.dice.notation import is_dice
from hexmark.tables.cell_text import names_called, with_calls_renamed
from hexmark.tables.model import Table, slug

# The id of the table that has this name or block id, if one does.
IdOf = Callable[[str], str | None]

_PART = re.compile(
    r"`dice(?:-mod|[-+])?:(?P<roll>[^`]*+)`|`[^`]*+`|!?\[\[(?P<link>[^\[\]]++)\]\]", re.IGNORECASE
)
_TABLE_ROLL = re.compile(r"([^\[\]]*+)\[\[([^\[\]]++)\]\](.*)")
_FLAG = re.compile(r"(?:no)?(?:dice|render|form|paren)|avg|none|text\(.*\)|round|floor|ceil|line")
_PIPE = re.compile(r"\\?\|")


def with_links_read(table: Table, id_of: IdOf) -> tuple[Table, list[str]]:
    """Also gives the names that led to no table. Their calls stay, since one may yet be kept."""
    if not any("[[" in cell or "`" in cell for row in table.rows for cell in row.cells):
        return table, []
    reader = _Reader(id_of)
    rows = (
        replace(row, cells=tuple(_PART.sub(reader.part, cell) for cell in row.cells))
        for row in table.rows
    )
    return replace(table, rows=tuple(rows)), list(reader.unknown)


@dataclass
class _Reader:
    id_of: IdOf
    unknown: dict[str, None] = field(default_factory=dict)

    def part(self, match: re.Match[str]) -> str:
        if match["roll"] is not None:
            return self.roll(match["roll"].strip())
        return match[0] if match["link"] is None else self.link(match["link"].strip())

    def link(self, written: str) -> str:
        target, *words = _PIPE.split(written, maxsplit=1)
        call = f"[[{written}]]"
        ours = written.lower().startswith("one of ") or "{{" in written
        if ours or (
            not (words or re.search("[#^]", target)) and any(map(self.id_of, names_called(call)))
        ):
            return with_calls_renamed(call, self.call_name)
        if is_dice(written):
            return written
        if not words and not re.search("[#^/]", target):
            return self.lost(written, call)
        name = _name_in(target)
        if words and "^" not in target:
            return words[0].strip() or name
        return f"[[{self.id_of(name) or self.lost(name, name)}]]"

    def call_name(self, name: str) -> str:
        found = self.id_of(name)
        return found if found and found != slug(name) else name

    def roll(self, written: str) -> str:
        call = _TABLE_ROLL.fullmatch(written)
        if not call:
            dice = _PIPE.split(written)[0].strip()
            return dice if is_dice(dice) else self.lost(written, f"`{written}`")
        count, target = call[1].strip(), _PIPE.split(call[2])[0]
        name = _name_in(target)
        found = self.id_of(name) or self.lost(name, name)
        options = [each.strip() for each in _PIPE.split(call[3]) if each.strip()]
        column = next((f": {each}" for each in options if not _FLAG.fullmatch(each)), "")
        # A closing d, as in 2d[[Note^id]], only says that it is rolled.
        count = count.removesuffix("d")
        return f"[[{f'{count} x ' if count not in ('', '1') else ''}{found}{column}]]"

    def lost(self, name: str, words: str) -> str:
        self.unknown[name] = None
        return words


def _name_in(target: str) -> str:
    """The block, the heading or the note that a link ends at."""
    return re.split("[#^/]", target.strip().rstrip("#^/"))[-1].strip().removesuffix(".md")

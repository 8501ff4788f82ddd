"""Brings the tables of a link onto a shelf. It overwrites none, and repeats none."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from hexmark.book.rulebook import Rulebook
from hexmark.tables.model import Table
from hexmark.tables.renaming import redirected
from hexmark.tools.tables.shelf import Shelf, renamed, with_tables


@dataclass(frozen=True)
class Joined:
    shelf: Shelf
    added: list[Table]
    # The link's stand-ins that the shelf lacks, by the ids that their tables now have.
    stand_ins: Mapping[str, str]


def _contents(table: Table, book: Rulebook) -> list[object]:
    """What it says, with all that it calls, whatever ids they have been given."""
    order, contents = [table], list[object]()

    def place(name: str) -> str | None:
        if (called := book.find(name)) is None:
            return None
        if not any(called is each for each in order):
            order.append(called)
        return f"#{next(at for at, each in enumerate(order) if each is called)}"

    for each in order:
        rows = [(row.spans, row.cells) for row in redirected(each, place).rows]
        contents.append((each.title, each.die, each.columns, rows))
    return contents


def joined(mine: Shelf, theirs: Shelf) -> Joined:
    held, offered = (Rulebook({}, own=shelf.tables) for shelf in (mine, theirs))
    ids: dict[str, str] = {}
    for table in offered.own.values():
        alike = (each for each in held.own.values() if each.title == table.title)
        if twin := next(
            (e for e in alike if _contents(e, held) == _contents(table, offered)), None
        ):
            ids[table.id] = twin.id
    fresh = [table for table in offered.own.values() if table.id not in ids]
    added = renamed(fresh, mine.names, ids)
    ids |= {table.id: new.id for table, new in zip(fresh, added, strict=True)}
    shelf = with_tables(mine, added) if added else mine
    if theirs.last and theirs.last.table in ids:
        last = replace(theirs.last, table=ids[theirs.last.table])
        shelf = replace(shelf, chosen=last.table, last=last, row=theirs.row)
    elif added and theirs.chosen in ids:
        shelf = replace(shelf, chosen=ids[theirs.chosen])
    wanted = {
        house: ids[own] for house, own in theirs.stand_ins.items() if house not in shelf.tables
    }
    lacking = {house: own for house, own in wanted.items() if mine.stand_ins.get(house) != own}
    return Joined(shelf, added, lacking)


def join(mine: Shelf, theirs: Shelf) -> Shelf:
    """Adds a link's tables, without its stand-ins."""
    return joined(mine, theirs).shelf

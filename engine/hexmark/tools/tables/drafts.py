"""What the table editor makes of its text, and what keeping that would do."""

from binascii import crc32
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from hexmark.base.codec import to_data, to_json
from hexmark.base.errors import Fault, Refusal
from hexmark.base.language import cached_by_language, tr
from hexmark.base.wording import one_of
from hexmark.book.needs import Need, unmet
from hexmark.book.rulebook import Rulebook
from hexmark.tables.assembly import Found
from hexmark.tables.calls import call_faults
from hexmark.tables.cell_text import ids_called
from hexmark.tables.importers import UNTITLED, read_tables
from hexmark.tables.importers.linking import linked
from hexmark.tables.model import Table, slug
from hexmark.tables.table_set import portable
from hexmark.tools.tables.shelf import MAX_TITLE, Shelf, renamed, retitled, with_tables

# Gives what the tools require. It loads them all, so it is called only for stand-ins.
Needs = Callable[[], Iterable[Need]]


@dataclass(frozen=True)
class KeepPlan:
    """The shelf as it would be, if there are no faults."""

    shelf: Shelf
    tables: Sequence[Table]
    faults: Sequence[Fault]


@cached_by_language(1)
def _read(text: str, lookup: bool, readings: str) -> list[Found]:
    return read_tables(text, lookup=lookup, asked=readings.split())


def tables_in(
    text: str, model: Table | None, readings: str = "", book: Rulebook | None = None
) -> list[Found]:
    """`model` is the table being edited or replaced, which says whether the new one rolls.

    A call to nothing in `book` gets a note.
    """
    found = _read(text, model is not None and not model.die, readings)
    return linked(found, book.answers_to) if book else found


def version_mark(table: Table) -> str:
    """By which an editor knows that the table has been changed under it."""
    return f"{table.id}:{crc32(to_json(to_data(portable({'': table}))).encode()):x}"


def begun_from(began: str, table_id: str) -> str:
    """Of the marks of the edits that are under way, this table's."""
    return next((each for each in began.split() if each.rpartition(":")[0] == table_id), "")


def is_overtaken(began: str, table: Table) -> bool:
    return begun_from(began, table.id) not in ("", version_mark(table))


def model_for(shelf: Shelf, book: Rulebook, editing: str, replacing: str) -> Table | None:
    return shelf.tables.get(editing) or book.tables.get(replacing)


def chapter_of(book: Rulebook, house: str) -> str:
    return book.anchors.get(house, "").partition("#")[0].partition("/")[0].replace("-", " ")


def house_title(book: Rulebook, house: str) -> str:
    """With its chapter, since several have a table called "The numbers"."""
    if (house := book.house_id(house)) not in book.tables:
        return house
    chapter = chapter_of(book, house)
    return f"{book.tables[house].title} ({chapter})" if chapter else book.tables[house].title


def lacking(table: Table, printed: Table) -> str:
    """A warning about columns that the tools can do without, but would have used."""
    names = [name for name in printed.columns[1:] if name and table.column(name) is None]
    warning = tr("It has no column for {names}, so the tools go without.", names=one_of(names))
    return warning if names else ""


def _faults(shelf: Shelf, book: Rulebook, needs: Needs | None) -> list[Fault]:
    book = book.with_own(shelf.in_force())
    if not (needs and shelf.stand_ins):
        return list(call_faults(replace(book, tables=book.reachable(book.own), own={})))
    unrolled = [
        Fault("", 0, f"{printed.title} is rolled, so the table that replaces it needs a die.")
        for house in shelf.stand_ins
        if (printed := book.tables.get(house)) and printed.die and not book.own[house].die
    ]
    return unrolled or [*unmet(needs(), book), *call_faults(book)]


def new_faults(before: Shelf, after: Shelf, book: Rulebook, needs: Needs) -> list[Fault]:
    """Old faults do not count, so that two of them can be mended one at a time."""
    # Adding a table cannot upset a tool, so it need not wait for them all to load.
    only_added = after.stand_ins == before.stand_ins and after.own[: len(before.own)] == before.own
    to_meet = None if only_added else needs
    faults = _faults(after, book, to_meet)
    old = {fault.cause for fault in _faults(before, book, to_meet)} if faults else set()
    # A place in the site's Markdown means nothing to a reader.
    return [
        Fault("", 0, each.cause) if each.file else each for each in faults if each.cause not in old
    ]


def _wanted(found: Sequence[Found], pick: int) -> list[Found]:
    """The one picked, and the others of the same text that it calls."""
    if pick >= len(found):
        raise Refusal(tr("The text has changed. Choose the table again."))
    named = {slug(each.id or each.title): each for each in reversed(found)}
    wanted = [found[pick]]
    for each in wanted:
        calls = ids_called(each.table) if each.table else []
        wanted += [named.pop(call) for call in calls if named.get(call, wanted[0]) is not wanted[0]]
    return wanted


def plan(
    shelf: Shelf,
    book: Rulebook,
    needs: Needs,
    found: Sequence[Found],
    *,
    pick: int | None,
    name: str,
    editing: str,
    replacing: str,
) -> KeepPlan:
    """`pick` is the place of the one table wanted, or None for all."""
    wanted = list(found) if pick is None else _wanted(found, pick)
    if faults := [fault for each in wanted for fault in each.faults]:
        return KeepPlan(shelf, (), faults)
    tables = [_titled(each.table, each.title) for each in wanted if each.table]
    if name.strip() and pick is not None:
        tables[0] = _titled(tables[0], name)
    if editing:
        tables[0] = replace(tables[0], id=shelf.table(editing).id)
    tables = renamed(tables, {*book.tables, *book.aliases, *shelf.names} - {editing})
    after = with_tables(retitled(shelf, tables[0]) if editing else shelf, tables)
    if replacing:
        after = standing_in(after, book, tables[0].id, replacing)
    return KeepPlan(after, tables, new_faults(shelf, after, book, needs))


def _titled(table: Table, name: str) -> Table:
    return replace(table, title=" ".join(name.split())[:MAX_TITLE] or tr(UNTITLED))


def standing_in(shelf: Shelf, book: Rulebook, table: str, house: str) -> Shelf:
    if house not in book.tables:
        raise Refusal(tr("Choose a house table."), "house")
    others = {
        name: mine
        for name, mine in shelf.stand_ins.items()
        if name == house or book.house_id(name) != house
    }
    return replace(shelf, stand_ins=others | {house: shelf.table(table).id})

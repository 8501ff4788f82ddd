"""Joins up the tables of one text, and says which of their links lead nowhere."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from hexmark.base.language import tr
from hexmark.base.wording import one_of
from hexmark.tables.assembly import Found
from hexmark.tables.importers.note_links import with_links_read
from hexmark.tables.model import Table, slug
from hexmark.tables.renaming import without_calls_to_nothing

_NAMED_IN_A_NOTE = 20


def linked(
    tables: Sequence[Found], elsewhere: Callable[[str], object] | None = None
) -> list[Found]:
    """`elsewhere` says whether some other table has an id. Without it, any call may yet be good."""
    ids = {slug(found.title): slug(found.id or found.title) for found in reversed(tables)}
    ids |= {slug(found.id): slug(found.id) for found in tables}

    def id_of(name: str) -> str | None:
        key = slug(name)
        return ids.get(key) or (key if elsewhere and key and elsewhere(key) else None)

    def link(found: Found) -> Found:
        if not found.table or not found.table.die:
            return found
        table, unknown = with_links_read(found.table, id_of)
        notes = (*found.notes, _lost(unknown)) if unknown and elsewhere else found.notes
        return replace(found, table=table, notes=notes)

    return list(map(link, tables))


def named(tables: Sequence[Found]) -> dict[str, Found]:
    """By their ids or titles. One with neither, or with a name that is taken, goes by its place."""
    by_name: dict[str, Found] = {}
    for at, found in enumerate(tables, 1):
        name = slug(found.id or found.title)
        by_name[name if name and name not in by_name else f"table-{at}"] = found
    return by_name


def with_words_for_lost_calls(
    tables: Mapping[str, Found], elsewhere: Callable[[str], bool]
) -> dict[str, Found]:
    """For a roll that is made at once, and so cannot wait for a table to be kept."""

    def worded(table: Table) -> Table:
        return without_calls_to_nothing(table, lambda name: name in tables or elsewhere(name))

    return {name: replace(e, table=e.table and worded(e.table)) for name, e in tables.items()}


def _lost(names: Sequence[str]) -> str:
    shown = [f"“{name[:60]}”" for name in names[:_NAMED_IN_A_NOTE]]
    more = [tr("{count} more", count=len(names) - len(shown))] if names[len(shown) :] else []
    lacking = one_of([*shown, *more])
    return tr(
        "No table is called {names}. Until one is, a roll gives only the words.", names=lacking
    )

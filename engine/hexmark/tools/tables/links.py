"""Links to a GM's own tables, and keeping them."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from hexmark.base.errors import Refusal
from hexmark.base.language import tr, trn
from hexmark.base.wording import all_of
from hexmark.book.rulebook import Rulebook
from hexmark.book.table_roll import RowIndex, TableRoll
from hexmark.book.turn import Turn
from hexmark.host.catalogue import catalogue_of
from hexmark.host.contract import Keeping, LinkKind, Opened, Share
from hexmark.tools.tables.drafts import new_faults
from hexmark.tools.tables.joining import join, joined
from hexmark.tools.tables.shelf import OwnTables, Shelf, TableId, renamed, with_tables
from hexmark.tools.tables.view import TablesScene, shown_table

_NAMED = 3


@dataclass(frozen=True)
class TablesLink:
    own: OwnTables
    # A roll on the first of them, and the row that it hit.
    last: TableRoll | None = None
    row: RowIndex | None = None
    # The house tables that some of them replace.
    stand_ins: Mapping[TableId, TableId] = field(default_factory=dict)


def broken_stand_ins(shelf: Shelf, book: Rulebook) -> dict[str, str]:
    """The house tables whose stand-ins would break a tool, and why."""
    needs, bare = catalogue_of(book).needs, replace(shelf, stand_ins={})
    if not shelf.stand_ins or not (together := new_faults(bare, shelf, book, needs)):
        return {}
    alone = {
        house: faults[0].cause
        for house, mine in shelf.stand_ins.items()
        if (faults := new_faults(bare, replace(shelf, stand_ins={house: mine}), book, needs))
    }
    rest = {house: mine for house, mine in shelf.stand_ins.items() if house not in alone}
    if alone and not new_faults(bare, replace(shelf, stand_ins=rest), book, needs):
        return alone
    return dict.fromkeys(rest, together[0].cause) | alone


def _open(link: TablesLink, turn: Turn) -> Opened[Shelf]:
    if not link.own:
        raise Refusal(tr("This link holds no table."))
    # No link may take the id of a house table, which would replace that unchecked.
    book = turn.book
    tables = renamed([each.table for each in link.own], {*book.tables, *book.aliases})
    ids = {each.table.id: table.id for each, table in zip(link.own, tables, strict=True)}
    stand_ins = {
        book.house_id(house): ids[own]
        for house, own in link.stand_ins.items()
        if book.house_id(house) in book.tables and own in ids
    }
    shelf = replace(with_tables(Shelf(), tables), stand_ins=stand_ins)
    for cause in broken_stand_ins(shelf, book).values():
        raise Refusal(
            tr("This link replaces a house table with one that will not do. {cause}", cause=cause)
        )
    if link.last:
        turn.entries.append(link.last.entry)
        last = replace(link.last, table=ids.get(link.last.table, link.last.table))
        shelf = replace(shelf, last=last, row=link.row)
    return Opened(shelf)


def shares(scene: TablesScene) -> list[Share[Shelf]]:
    shelf, table = scene.state, shown_table(scene)
    if table is None:
        return []
    reached = scene.book.with_own(shelf.in_force()).reachable([table.id]).values()
    used = {each.id for each in reached}
    stand_ins = {
        house: mine
        for house, mine in shelf.stand_ins.items()
        if not used.isdisjoint((house, scene.book.house_id(house)))
    }
    wanted = (each for each in shelf.own if each.table.id in (*used, *stand_ins.values()))
    own = tuple(sorted(wanted, key=lambda each: each.table.id != table.id))
    link = TablesLink(own, stand_ins=stand_ins)
    calls = tr("{title}, with the tables of yours that it calls.", title=table.title)
    found: list[Share[Shelf]] = [
        Share(tr("This table"), link, calls if own[1:] else f"{table.title}.")
    ]
    if shelf.last and shelf.last.table == table.id:
        rolled = replace(link, last=shelf.last, row=shelf.row)
        found.append(
            Share(tr("The last roll"), rolled, tr("The table, and the result as it came up."))
        )
    if len(shelf.own) > len(own) or shelf.stand_ins != stand_ins:
        hint = trn("{n} table", "{n} tables", len(shelf.own))
        hint = (
            tr("{tables}, with your house rules.", tables=hint) if shelf.stand_ins else f"{hint}."
        )
        found.append(
            Share(tr("All my tables"), TablesLink(shelf.own, stand_ins=shelf.stand_ins), hint)
        )
    return found


def keeps(mine: Shelf, theirs: Shelf, _kind: str) -> list[Keeping[Shelf]]:
    both = joined(mine, theirs)
    titles = [table.title for table in both.added]
    tables = (
        all_of(titles) if len(titles) <= _NAMED else trn("{n} table", "{n} tables", len(titles))
    )
    takes = tables if titles else tr("the roll") if both.shelf != mine else ""
    if not both.stand_ins:
        return [Keeping(tr("Keep it"), both.shelf, takes)]
    ruled = replace(both.shelf, stand_ins={**mine.stand_ins, **both.stand_ins})
    rules = trn("{n} stand-in", "{n} stand-ins", len(both.stand_ins))
    houses = all_of(
        tr("your {title}, as a stand-in", title=mine.tables[mine.stand_ins[house]].title)
        if house in mine.stand_ins
        else tr("the house table {title}", title=house.replace("-", " "))
        for house in both.stand_ins
    )
    return [
        Keeping(tr("Keep with its stand-ins"), ruled, all_of(filter(None, (takes, rules))), houses),
        Keeping(
            tr("Keep only the tables"),
            both.shelf,
            takes,
            leaves=tr("its {stand_ins}", stand_ins=rules),
        ),
    ]


LINK = LinkKind("tables", TablesLink, (_open,), packed=True, uses_tables=False, keep=join)

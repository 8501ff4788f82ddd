"""The tables tool: keep, roll, share and export a GM's own tables, and house-rule with them."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Annotated, Literal

from hexmark.core.errors import Faults, Refusal
from hexmark.core.shapes import Between, Length
from hexmark.core.tables.imports import MAX_CHARACTERS
from hexmark.core.turn import Turn
from hexmark.kit.drafts import (
    house_title,
    lacking,
    model_for,
    new_faults,
    plan,
    standing_in,
    tables_in,
)
from hexmark.kit.sample_tables import sample_shelf
from hexmark.kit.shelf import MAX_TITLE, OwnTables, Shelf, join, renamed, with_tables
from hexmark.kit.table_roll import Modifier, RowIndex, TableRoll, roll_on
from hexmark.tools.registry import all_needs
from hexmark.tools.spec import LinkKind, Opened, Share, Slice, Tool
from hexmark.views import table_files
from hexmark.views.pictures import file_stem
from hexmark.views.scene import Download
from hexmark.views.tables import TablesScene, TablesView, context, shown_table

_FORMATS = {
    "markdown": (table_files.as_markdown, "md", "text/markdown"),
    "csv": (table_files.as_csv, "csv", "text/csv"),
    "foundry": (table_files.as_foundry, "json", "application/json"),
}


def keep(
    state: Shelf,
    turn: Turn,
    *,
    text: Annotated[str, Length(1, MAX_CHARACTERS)],
    name: Annotated[str, Length(0, MAX_TITLE)] = "",
    pick: Annotated[int, Between(0, MAX_CHARACTERS)] = 0,
    every: bool = False,
    editing: str = "",
    replacing: str = "",
) -> Shelf:
    try:
        found = tables_in(text, model_for(state, turn.book, editing, replacing))
    except Refusal as refusal:
        raise Refusal(refusal.reason, "text") from None
    target = {"name": name, "editing": editing, "replacing": replacing}
    planned = plan(state, turn.book, all_needs, found, pick=None if every else pick, **target)
    if planned.faults:
        raise Faults(planned.faults[:5])
    for table in planned.tables:
        turn.log(f"{'Changed' if table.id == editing else 'Kept'} the table {table.title}.")
    if replacing:
        _log_stand_in(planned.shelf, turn, replacing)
    return planned.shelf


def roll(state: Shelf, turn: Turn, *, table: str, modifier: Modifier | None = None) -> Shelf:
    book = turn.book.with_own(state.in_force())
    rolled, row = roll_on(state.table(table), book, turn, modifier or 0)
    return replace(state, chosen=table, last=rolled, row=row)


def delete(state: Shelf, turn: Turn, *, table: str) -> Shelf:
    title = state.table(table).title
    others = tuple(each for each in state.own if each.table.id != table)
    if callers := [each.table.title for each in others if table in each.table.calls()]:
        raise Refusal(f"{title} is called by {', '.join(callers)}. Edit or delete that first.")
    stand_ins = {house: mine for house, mine in state.stand_ins.items() if mine != table}
    back = " The house table is back in use." if stand_ins != state.stand_ins else ""
    turn.log(f"Deleted the table {title}.{back}")
    return _checked(state, Shelf(others, stand_ins), turn)


def stand_in(state: Shelf, turn: Turn, *, table: str, house: str) -> Shelf:
    after = _checked(state, standing_in(state, turn.book, table, house), turn)
    _log_stand_in(after, turn, house)
    return after


def go_back(state: Shelf, turn: Turn, *, house: str) -> Shelf:
    if house not in state.stand_ins:
        raise Refusal("That house table is already in use.")
    stand_ins = {each: mine for each, mine in state.stand_ins.items() if each != house}
    turn.log(f"The house table {house_title(turn.book, house)} is back in use.", house)
    return _checked(state, replace(state, stand_ins=stand_ins), turn)


def _checked(before: Shelf, after: Shelf, turn: Turn) -> Shelf:
    if faults := new_faults(before, after, turn.book, all_needs):
        # The lines are those of a text that is no longer on show.
        raise Faults(dict.fromkeys(replace(fault, line=0) for fault in faults[:5]))
    return after


def _log_stand_in(state: Shelf, turn: Turn, house: str) -> None:
    mine, printed = state.table(state.stand_ins[house]), turn.book.tables[house]
    said = f"{mine.title} now stands in for the house table {house_title(turn.book, house)}."
    turn.log(f"{said} {lacking(mine, printed)}".strip(), house)


def export(
    scene: TablesScene, *, table: str, form: Literal["markdown", "csv", "foundry"]
) -> Download:
    chosen = scene.state.table(table)
    if form == "foundry" and not chosen.die:
        raise Refusal("Only a table with a die can be a Foundry RollTable.")
    write, ending, media_type = _FORMATS[form]
    return Download(f"{file_stem(chosen.title)}.{ending}", media_type, write(chosen))


@dataclass(frozen=True)
class TablesLink:
    own: OwnTables
    # A roll on the first of them, and the row that it hit.
    last: TableRoll | None = None
    row: RowIndex | None = None


def _open(link: TablesLink, turn: Turn) -> Opened[Shelf]:
    if not link.own:
        raise Refusal("This link holds no table.")
    # No link may take the id of a house table, which would replace that unchecked.
    tables = renamed([each.table for each in link.own], turn.book.tables)
    shelf = with_tables(Shelf(), tables)
    if link.last:
        turn.entries.append(link.last.entry)
        shelf = replace(shelf, last=link.last, row=link.row)
    return Opened(shelf)


def _shares(scene: TablesScene) -> list[Share[Shelf]]:
    shelf, table = scene.state, shown_table(scene)
    if table is None:
        return []
    own = shelf.with_callees(table.id)
    calls = ", with the tables of yours that it calls" if len(own) > 1 else ""
    shares: list[Share[Shelf]] = [Share("This table", TablesLink(own), f"{table.title}{calls}.")]
    if shelf.last and shelf.last.table == table.id:
        rolled = TablesLink(own, shelf.last, shelf.row)
        shares.append(Share("The last roll", rolled, "The table, and the result as it came up."))
    if len(shelf.own) > len(own):
        shares.append(Share("All my tables", TablesLink(shelf.own), f"{len(shelf.own)} tables."))
    return shares


TOOL = Tool(
    name="tables",
    title="Tables",
    slice=Slice("tables", Shelf, sample_shelf),
    view_type=TablesView,
    actions={
        "keep": keep,
        "roll": roll,
        "delete": delete,
        "stand_in": stand_in,
        "go_back": go_back,
    },
    context=partial(context, needs=all_needs),
    links=(LinkKind("tables", TablesLink, (_open,), packed=True, uses_tables=False, keep=join),),
    shares=_shares,
    exports={"table": export},
)

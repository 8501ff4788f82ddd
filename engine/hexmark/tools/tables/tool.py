"""The tables tool: keep, roll, share and export a GM's own tables, and house-rule with them."""

from dataclasses import replace
from typing import Annotated, Literal

from hexmark.base.errors import Faults, Refusal
from hexmark.base.language import tr, tr_later, trn
from hexmark.base.shapes import Between, Length
from hexmark.book.table_roll import ColumnIndex, Modifier, roll_again, roll_on
from hexmark.book.turn import Turn
from hexmark.campaign.slices import Overlay, Slice
from hexmark.host.catalogue import catalogue_of
from hexmark.host.contract import Tool
from hexmark.host.drawing.pictures import file_stem
from hexmark.host.drawing.scene import Download
from hexmark.tables.cell_text import ids_called
from hexmark.tables.exporters import table_files
from hexmark.tables.importers.other_tools import MAX_JSON
from hexmark.tables.model import slug
from hexmark.tools.tables.drafts import (
    house_title,
    is_overtaken,
    lacking,
    model_for,
    new_faults,
    plan,
    standing_in,
    tables_in,
)
from hexmark.tools.tables.links import LINK, keeps, shares
from hexmark.tools.tables.sample_tables import sample_shelf
from hexmark.tools.tables.shelf import MAX_TITLE, Shelf
from hexmark.tools.tables.view import TablesScene, TablesView, context

_FORMATS = {
    "markdown": (table_files.as_markdown, "md", "text/markdown"),
    "csv": (table_files.as_csv, "csv", "text/csv"),
    "foundry": (table_files.as_foundry, "json", "application/json"),
}


def keep(
    state: Shelf,
    turn: Turn,
    *,
    text: Annotated[str, Length(1, MAX_JSON)],
    name: Annotated[str, Length(0, MAX_TITLE)] = "",
    pick: Annotated[int, Between(0, MAX_JSON)] = 0,
    every: bool = False,
    editing: str = "",
    replacing: str = "",
    readings: str = "",
    began: str = "",
    anyway: Literal["", "replace", "beside"] = "",
) -> Shelf:
    if anyway == "beside":
        editing = ""
    elif editing and not anyway and is_overtaken(began, table := state.table(editing)):
        raise Refusal(
            tr("{title} has been changed since you began. Choose which to keep.", title=table.title)
        )
    book = turn.book.with_own(state.in_force())
    try:
        found = tables_in(text, model_for(state, book, editing, replacing), readings, book)
    except Refusal as refusal:
        raise Refusal(refusal.reason, "text") from None
    target = {"name": name, "editing": editing, "replacing": replacing}
    planned = plan(
        state, book, catalogue_of(book).needs, found, pick=None if every else pick, **target
    )
    if planned.faults:
        raise Faults(planned.faults[:5])
    first, *others = planned.tables
    more = trn("{title}, and {n} other", "{title}, and {n} others", len(others), title=first.title)
    done = (
        tr_later("Changed the table {title}.")
        if first.id == editing
        else tr_later("Kept the table {title}.")
    )
    turn.log(tr(done, title=more if others else first.title))
    if replacing:
        _log_stand_in(planned.shelf, turn, replacing)
    return planned.shelf


def roll(
    state: Shelf, turn: Turn, *, table: str, modifier: Modifier | None = None, apart: bool = False
) -> Shelf:
    book = turn.book.with_own(state.in_force())
    rolled, row = roll_on(book.table(state.table(table).id), book, turn, modifier or 0, apart=apart)
    return replace(state, chosen=table, last=rolled, row=row)


def roll_column(state: Shelf, turn: Turn, *, table: str, column: ColumnIndex) -> Shelf:
    book = turn.book.with_own(state.in_force())
    rolled = book.table(state.table(table).id)
    return replace(state, last=roll_again(rolled, book, turn, state.last, column))


def delete(state: Shelf, turn: Turn, *, table: str) -> Shelf:
    title = state.table(table).title
    others = tuple(each for each in state.own if each.table.id != table)
    book = turn.book.with_own(state.in_force())
    names = {name for name in (table, slug(title)) if book.find(name) == book.find(table)}
    if callers := [each.table.title for each in others if names & {*ids_called(each.table)}]:
        raise Refusal(
            tr(
                "{title} is called by {others}. Edit or delete that first.",
                title=title,
                others=", ".join(callers),
            )
        )
    stand_ins = {house: mine for house, mine in state.stand_ins.items() if mine != table}
    back = " " + tr("The house table is back in use.") if stand_ins != state.stand_ins else ""
    turn.log(tr("Deleted the table {title}.", title=title) + back)
    return _checked(state, Shelf(others, stand_ins), turn)


def stand_in(state: Shelf, turn: Turn, *, table: str, house: str) -> Shelf:
    after = _checked(state, standing_in(state, turn.book, table, house), turn)
    _log_stand_in(after, turn, house)
    return after


def go_back(state: Shelf, turn: Turn, *, house: str) -> Shelf:
    if house not in state.stand_ins:
        raise Refusal(tr("That house table is already in use."))
    stand_ins = {each: mine for each, mine in state.stand_ins.items() if each != house}
    turn.log(
        tr("The house table {house} is back in use.", house=house_title(turn.book, house)), house
    )
    return _checked(state, replace(state, stand_ins=stand_ins), turn)


def _checked(before: Shelf, after: Shelf, turn: Turn) -> Shelf:
    if faults := new_faults(before, after, turn.book, catalogue_of(turn.book).needs):
        # The lines are those of a text that is no longer on show.
        raise Faults(dict.fromkeys(replace(fault, line=0) for fault in faults[:5]))
    return after


def _log_stand_in(state: Shelf, turn: Turn, house: str) -> None:
    mine, printed = state.table(state.stand_ins[house]), turn.book.tables[house]
    said = tr(
        "{title} now stands in for the house table {house}.",
        title=mine.title,
        house=house_title(turn.book, house),
    )
    turn.log(f"{said} {lacking(mine, printed)}".strip(), house)


def export(
    scene: TablesScene, *, table: str, form: Literal["markdown", "csv", "foundry"]
) -> Download:
    chosen = scene.state.table(table)
    if form == "foundry" and not chosen.die:
        raise Refusal(tr("Only a table with a die can be a Foundry RollTable."))
    write, ending, media_type = _FORMATS[form]
    return Download(f"{file_stem(chosen.title)}.{ending}", media_type, write(chosen))


def _context(scene: TablesScene) -> dict[str, object]:
    if scene.view.tab == "edit":
        from hexmark.tools.tables.editor import editor_context

        return editor_context(scene, catalogue_of(scene.book).needs)
    return context(scene)


TOOL = Tool(
    name="tables",
    title=tr_later("Tables"),
    slice=Slice(
        "tables",
        Shelf,
        sample_shelf,
        apart=("own",),
        overlay=Overlay(
            lambda shelf, book: book.with_own(shelf.in_force()),
            lambda shelf: (shelf.own, shelf.stand_ins),
        ),
    ),
    view_type=TablesView,
    actions={
        "keep": keep,
        "roll": roll,
        "roll_column": roll_column,
        "delete": delete,
        "stand_in": stand_in,
        "go_back": go_back,
    },
    context=_context,
    links=(LINK,),
    shares=shares,
    exports={"table": export},
    keeps=keeps,
    # An edit that was walked away from must not take the next paste. Its text stays as a draft.
    passing=("tab", "source", "text", "file", "name", "editing", "replacing", "copy", "page"),
)

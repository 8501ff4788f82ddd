"""A tracker of many, as it is drawn: a row for each copy, one of which may be open."""

from dataclasses import dataclass, replace

from hexmark.blocks.musters import HEALTH, sources_of
from hexmark.blocks.values import EMPTY
from hexmark.book.turn import OtherTools
from hexmark.tables.block_source import BlockSource
from hexmark.tables.model import EntrySource
from hexmark.tools.blocks.fights.adding import row_of
from hexmark.tools.blocks.fights.joining import in_common, sheet_of
from hexmark.tools.blocks.playing.copies import NAME, CopyRun
from hexmark.tools.blocks.playing.loading import Loaded
from hexmark.tools.blocks.playing.saved import BlockState
from hexmark.tools.blocks.playing.turns import acting_keys
from hexmark.tools.blocks.views.controls import Control, ItemView, control_for
from hexmark.tools.blocks.views.tracker_view import gone_from

_FEW = 2
_DOWN = "Down"


@dataclass(frozen=True)
class TrackerRow:
    id: int
    name: str
    order: str
    # The number that matters most, and a few words on the rest.
    figure: Control | None
    note: str
    acting: bool
    down: bool
    # The name of the switch that says so, where a tap on the row may well be wanted to set it.
    down_switch: str
    # Whether there is a notice to read inside.
    warns: bool
    # Where it came from, to be read when it is open.
    entry: EntrySource | None
    cells: list[tuple[str, str]]
    sheet: str
    # What − and + on its figure do.
    nudge: str = "nudge"


def is_ordered(block: Loaded) -> bool:
    return any("order" in each.marks for each in block.definition.settings.values())


def has_rows(block: Loaded, copies: int) -> bool:
    if block.kind != "tracker" or block.definition.sheet:
        return False
    return copies > _FEW or bool(sources_of(block.definition.source, block.book))


def _figure_key(run: CopyRun) -> str:
    settings = run.definition.settings
    numbers = [k for k, e in settings.items() if e.limits and k in run.own and k != run.order_key]
    health = run.definition.key_for(HEALTH)
    if health in numbers:
        return "" if health in run.lacks else health
    return next(iter(numbers), "")


def _note(run: CopyRun, figure: str) -> str:
    """Its words, and those of its other numbers that are not 0."""
    said, definition = list[str](), run.definition
    unsaid = {definition.key_for(NAME), figure, run.order_key, *run.lacks}
    for key, setting in definition.settings.items():
        value = run.names.get(key, EMPTY)
        if key in run.own - unsaid and value.holds:
            if setting.kind == "text":
                said.insert(0, value.text)
            elif setting.limits:
                said.append(f"{setting.name} {value.text}")
    return " · ".join(said)[:200]


def row_for(run: CopyRun, *, is_open: bool) -> TrackerRow:
    return run.drawn_once(("row", is_open), lambda: _row(run, is_open))


def _row(run: CopyRun, is_open: bool) -> TrackerRow:
    key, origin = _figure_key(run), run.copy.origin
    table = run.book.find(origin.source) if origin and is_open else None
    at = row_of(table, origin.name, origin.row) if table and origin else None
    entry, cells = None, []
    if table and at is not None:
        entry = table.entry_of(at)
        pairs = zip(table.columns[1:], table.rows[at].cells[1:], strict=True)
        cells = [] if entry else [each for each in pairs if each[1]]
    down_key = run.definition.key_for(_DOWN)
    down, switch = run.names.get(down_key, EMPTY).holds, run.definition.settings.get(down_key)
    is_spent = bool(key) and run.names.get(key, EMPTY).least <= 0
    return TrackerRow(
        run.copy.id,
        run.name,
        run.names.get(run.order_key, EMPTY).text,
        control_for(run.definition.settings[key], run) if key else None,
        _note(run, key),
        bool(acting_keys(run.copy)),
        down,
        switch.name if switch and switch.kind == "switch" and (down or is_spent) else "",
        bool(run.problems or gone_from(run)),
        entry,
        cells,
        origin.source if origin and origin.character else "",
    )


@dataclass(frozen=True)
class Joined:
    """What a character brings to a fight, in place of a stat block."""

    sheet: BlockSource
    # Its pools, boxes and clocks that the tracker lacks, which are changed from there all the same.
    pools: list[Control]
    values: list[tuple[str, str]]


def joined_view(
    state: BlockState, opened: int, block: Loaded, campaign: OtherTools | None
) -> Joined | None:
    copy = next((each for each in state.copies if each.id == opened), None)
    if not copy or not (sheet := sheet_of(copy, block, campaign)):
        return None
    unsaid = {*in_common(block.definition, sheet), *sheet.unsent}
    controls = [
        control_for(each, sheet)
        for key, each in sheet.definition.settings.items()
        if (each.limits or each.kind == "list") and each.look != "maximum" and key not in unsaid
    ]
    pools = [e for e in controls if e.look == "pool" or e.kind in ("boxes", "clock")]
    # An item's own words may have a comma.
    values = (
        (each.name, " · ".join(map(_with_its_dice, each.items)) or each.text)
        for each in controls
        if each not in pools and each.text
    )
    return Joined(sheet.definition.source, pools, [*values])


def with_sheets_figure(
    row: TrackerRow, state: BlockState, block: Loaded, campaign: OtherTools | None
) -> TrackerRow:
    """A character with no HP has the first of their sheet's pools, boxes and clocks instead."""
    joined = joined_view(state, row.id, block, campaign) if row.sheet and not row.figure else None
    if not (joined and joined.pools):
        return row
    return replace(row, figure=joined.pools[0], nudge="nudge_on_sheet")


def _with_its_dice(item: ItemView) -> str:
    """A weapon's damage is often in another column of its row."""
    dice = ", ".join(each for each in item.dice if each not in item.words)
    return f"{item.words} ({dice})" if dice else item.words

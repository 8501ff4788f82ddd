"""Adds copies to a tracker from what its `from:` lists."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from itertools import count as numbers
from typing import Annotated

from hexmark.base.errors import Refusal
from hexmark.base.language import tr
from hexmark.base.shapes import Length
from hexmark.base.wording import all_of, key_of
from hexmark.blocks.musters import MusterGroup, Source, check_count, groups_in, sources_of
from hexmark.blocks.running.chance import SeededChance
from hexmark.blocks.running.recruiting import recruits
from hexmark.book.turn import Turn
from hexmark.dice.seeds import fresh_seed
from hexmark.dice.source import Dice
from hexmark.dice.streams import Stream
from hexmark.tables.model import Table
from hexmark.tools.blocks import SAVED_AS
from hexmark.tools.blocks.by_reference import character
from hexmark.tools.blocks.fights.joining import up_to_date
from hexmark.tools.blocks.playing.copies import NAME
from hexmark.tools.blocks.playing.loading import Loaded, log
from hexmark.tools.blocks.playing.saved import BlockState, Origin
from hexmark.tools.blocks.playing.tracker_actions import with_copies, with_new_copy


def _source(block: Loaded, source_id: str) -> Source:
    for each in sources_of(block.definition.source, block.book):
        if each.id == source_id:
            return each
    raise Refusal(
        tr("{title} no longer takes from {name}.", title=block.title, name=source_id[:80])
    )


def row_of(table: Table, name: str, row: int) -> int | None:
    """By its place, since two may have one name, or after an edit by that name."""
    if 0 <= row < len(table.rows) and key_of(table.rows[row].cells[0].strip("`")) == key_of(name):
        return row
    return table.rows.index(found) if (found := table.named_row(name)) else None


def _without_sample(state: BlockState, turn: Turn, block: Loaded) -> BlockState:
    """A Fight that takes only from the workshop shows a sample foe, until it is played."""
    is_printed = block.id in turn.book.blocks and not block.definition.sheet
    if not (is_printed and turn.campaign) or turn.campaign.has_played(f"{SAVED_AS}.{block.id}"):
        return state
    # What a link shows has not been played either.
    sample = with_new_copy(BlockState(), block, SeededChance(Dice(Stream()), "sample"))
    return BlockState() if [e.name for e in state.copies] == [sample.copies[0].name] else state


def _with_groups(
    state: BlockState, turn: Turn, block: Loaded, groups: Iterable[MusterGroup]
) -> BlockState:
    seeds, added = (fresh_seed(turn.dice.stream) for _ in numbers()), Counter[str]()
    state = _without_sample(state, turn, block)
    for each in recruits(groups, block.definition, block.book, turn.dice, seeds):
        state = with_new_copy(state, block, each.chance, each.name, filled=each.filled)
        new, table = state.copies[-1], block.book.find(each.source)
        first = table.rows[each.row].cells[0][:80] if table and each.row is not None else ""
        origin = Origin(each.source, first, each.row or 0)
        tainted = (*new.tainted, *[block.definition.key_for(NAME)] * each.has_secret_name)
        state = with_copies(state, replace(new, origin=origin, tainted=tainted))
        added[each.name] += 1
    names = [name if count == 1 else f"{count} × {name}" for name, count in added.items()]
    if names:
        log(turn, tr("{title}: added {names}.", title=block.title, names=all_of(names)))
    else:
        log(turn, tr("{title}: nobody comes.", title=block.title))
    return replace(state, handout=None)


def muster(
    state: BlockState, turn: Turn, block: Loaded, *, who: Annotated[str, Length(0, 500)]
) -> BlockState:
    """`who` is as in "3 Bog Hound, d4 Heron"."""
    return _with_groups(state, turn, block, groups_in(who, block.definition.source, block.book))


def bring(
    state: BlockState,
    turn: Turn,
    block: Loaded,
    *,
    source: str,
    name: str = "",
    row: int = 0,
    count: Annotated[str, Length(1, 40)] = "1",
) -> BlockState:
    """The row of that name, or with no name a roll on the table or a generator's card."""
    found = _source(block, source)
    at = row_of(found, name, row) if name and isinstance(found, Table) else None
    if (name and at is None) or not (isinstance(found, Table) or found.kind == "generator"):
        raise Refusal(tr("{title} has no “{name}” to add.", title=found.title, name=name[:80]))
    return _with_groups(state, turn, block, [MusterGroup(check_count(count), found, at)])


def has_joined(state: BlockState, uid: str) -> bool:
    return any(each.stands_for == uid for each in state.copies)


def bring_characters(
    state: BlockState, turn: Turn, block: Loaded, *, source: str, uids: tuple[str, ...]
) -> BlockState:
    state, names = _without_sample(state, turn, block), []
    for uid in uids:
        if not (sheet := character(turn.campaign, block.book, _source(block, source).id, uid)):
            raise Refusal(tr("That character is no longer here."))
        if has_joined(state, uid):
            raise Refusal(tr("{name} has joined already.", name=sheet.name))
        secrets, unsaid = sheet.secrets, {block.definition.key_for(NAME), *sheet.unsent}
        filled = {
            k: v._replace(secret=k in secrets) for k, v in sheet.names.items() if k not in unsaid
        }
        chance = SeededChance(turn.dice, fresh_seed(turn.dice.stream))
        state = with_new_copy(state, block, chance, sheet.name, filled=filled)
        state = with_copies(state, replace(state.copies[-1], origin=Origin(source, character=uid)))
        names.append(sheet.name)
    log(turn, tr("{title}: added {names}.", title=block.title, names=all_of(names)))
    return replace(up_to_date(state, block, turn.campaign), handout=None)

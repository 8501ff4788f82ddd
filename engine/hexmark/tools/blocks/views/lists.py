"""The item that is in hand and where it can go, or what can be added to a list."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from hexmark.base.wording import key_of
from hexmark.blocks.reading.definitions import definition_of
from hexmark.blocks.reading.kin import sheets_of
from hexmark.blocks.reading.value_rows import table_named
from hexmark.blocks.syntax.definition import Definition
from hexmark.book.turn import OtherTools
from hexmark.tools.blocks.by_reference import party
from hexmark.tools.blocks.party.withheld import out_of_reach
from hexmark.tools.blocks.playing.characters import present
from hexmark.tools.blocks.playing.item_actions import Spot
from hexmark.tools.blocks.playing.loading import Loaded
from hexmark.tools.blocks.playing.saved import BlockState, Copy

_MOST_PLACES = 30


@dataclass(frozen=True)
class Picked:
    spot: Spot
    # The other lists, each with what to call it.
    places: list[tuple[str, Spot]]
    # The rows of the list's table.
    choices: list[str]

    def is_in(self, spot: dict[str, object]) -> bool:
        return all(getattr(self.spot, name) == value for name, value in spot.items())


def _lists(definition: Definition, owner: Copy) -> list[str]:
    """An item would not be seen again in a secret list that was not sent."""
    unsent = out_of_reach(owner, definition)
    return [e.name for e in definition.main.settings if e.kind == "list" and e.key not in unsent]


def _receiving(definition: Definition, owner: Copy, item: Spot) -> list[str]:
    """Someone else's list of the same name, or else their last with slots, or their last."""
    lists = _lists(definition, owner)
    slotted = [each for each in lists if definition.settings[key_of(each)].room]
    return [item.name] if item.name in lists else (slotted or lists)[-1:]


def _places(state: BlockState, block: Loaded, item: Spot) -> Iterator[tuple[str, Spot]]:
    """Those of the character in play, then of its trackers, then one of each other copy."""
    home = block.home
    owner = present(state) if block.relative(item.block).definition.sheet else None
    own = owner.id if owner else item.copy
    for character in (each for each in (state.common, *state.copies) if each.id == own):
        yield from ((e, Spot(e, home.id, copy=own)) for e in _lists(home.definition, character))
        for tracker in home.trackers:
            for copy in (each for each in character.belongings.get(tracker.id, ()) if each.id):
                for name in _lists(tracker.definition, character):
                    yield f"{copy.name}: {name}", Spot(name, tracker.id, character.uid, copy.id)
    for other in (each for each in state.copies if each.id != own):
        for name in _receiving(home.definition, other, item):
            yield other.name, Spot(name, home.id, copy=other.id)


def _on_other_sheets(
    block: Loaded, item: Spot, campaign: OtherTools | None
) -> Iterator[tuple[str, Spot]]:
    others = (each for each in sheets_of(block.book) if each.id != block.home.id)
    for sheet in others if block.home.kind == "sheet" else ():
        for each in party(campaign, block.book, sheet.id):
            for name in _receiving(definition_of(sheet, block.book), each, item):
                yield each.name, Spot(name, sheet.id, each.uid)


def picked(
    state: BlockState, block: Loaded, item: Spot | None, campaign: OtherTools | None
) -> Picked | None:
    holder = block.relative(item.block) if item else block
    if not item or not (setting := holder.definition.settings.get(key_of(item.name))):
        return None
    if item.at is None:
        table = table_named(setting.table, block.book) if setting.table else None
        return Picked(item, [], [*dict.fromkeys(e.cells[0] for e in (table.rows if table else ()))])
    here = replace(item, at=None, words="")
    places = [each for each in _places(state, block, item) if each[1] != here]
    places += _on_other_sheets(block, item, campaign)
    return Picked(item, places[:_MOST_PLACES], [])

"""The item that is in hand and where it can go, or what can be added to a list."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from hexmark.base.wording import key_of
from hexmark.blocks.reading.value_rows import table_named
from hexmark.tools.blocks.playing.characters import present
from hexmark.tools.blocks.playing.item_actions import Spot
from hexmark.tools.blocks.playing.loading import Loaded
from hexmark.tools.blocks.playing.saved import BlockState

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


def _lists(block: Loaded) -> list[str]:
    return [each.name for each in block.definition.main.settings if each.kind == "list"]


def _places(state: BlockState, block: Loaded, item: Spot) -> Iterator[tuple[str, Spot]]:
    """Those of the character in play, then of its trackers, then one of each other copy."""
    home, lists = block.home, _lists(block.home)
    owner = present(state) if block.relative(item.block).definition.sheet else None
    own = owner.id if owner else item.copy
    yield from ((name, Spot(name, home.id, copy=own)) for name in lists)
    for character in (each for each in state.copies if each.id == own):
        for tracker in home.trackers:
            for copy in (each for each in character.belongings.get(tracker.id, ()) if each.id):
                for name in _lists(tracker):
                    yield f"{copy.name}: {name}", Spot(name, tracker.id, character.uid, copy.id)
    for name in [item.name] if item.name in lists else lists[-1:]:
        others = (each for each in state.copies if each.id != own)
        yield from ((each.name, Spot(name, home.id, copy=each.id)) for each in others)


def picked(state: BlockState, block: Loaded, item: Spot | None) -> Picked | None:
    holder = block.relative(item.block) if item else block
    if not item or not (setting := holder.definition.settings.get(key_of(item.name))):
        return None
    if item.at is None:
        table = table_named(setting.table, block.book) if setting.table else None
        return Picked(item, [], [*dict.fromkeys(e.cells[0] for e in (table.rows if table else ()))])
    here = replace(item, at=None, words="")
    places = [each for each in _places(state, block, item) if each[1] != here]
    return Picked(item, places[:_MOST_PLACES], [])

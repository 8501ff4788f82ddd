"""Moves an item to another list, which may be that of a character of another sheet."""

from dataclasses import replace

from hexmark.base.codec import to_data
from hexmark.base.errors import Refusal
from hexmark.base.language import tr
from hexmark.blocks.values import Value
from hexmark.book.turn import Errand, Turn
from hexmark.tables.block_source import BLOCK_TOOL
from hexmark.tools.blocks.by_reference import saved_play
from hexmark.tools.blocks.playing.characters import character_in
from hexmark.tools.blocks.playing.item_actions import Spot, place_of, with_list_altered
from hexmark.tools.blocks.playing.loading import Loaded, log
from hexmark.tools.blocks.playing.saved import BlockState, Held, flattened, restored


def move_item(state: BlockState, turn: Turn, block: Loaded, *, item: Spot, to: Spot) -> BlockState:
    """To the place that `to` names, or else to the end of its list."""
    carried: list[Value] = []

    def take(items: list[Value]) -> str:
        carried.append(items.pop(place_of(items, item)))
        return ""

    def put(items: list[Value]) -> str:
        items.insert(len(items) if to.at is None else max(to.at, 0), carried[0])
        return tr("{item} is in {name}.", item=item.words, name=to.name)

    state = with_list_altered(state, turn, block, item, take)
    turn.entries.pop()
    if not to.block or block.relative(to.block).id == to.block:
        return with_list_altered(state, turn, block, to, put)
    # The other sheet is asked first, so that an item that it will not take stays here.
    other, sheet = saved_play(turn.campaign, turn.book, to.block)
    held = tuple(flattened("", carried[0], block.book))
    take_item(other, trial := replace(turn, entries=[]), sheet, to=to, item=held, back=False)
    log(turn, trial.entries[-1].text)
    given = {"to": to.data, "item": [*map(to_data, held)]}
    do, undo = ({**given, "back": each} for each in (False, True))
    turn.errands.append(Errand(BLOCK_TOOL + to.block, "take_item", do, undo))
    return state


def take_item(
    state: BlockState, turn: Turn, block: Loaded, *, to: Spot, item: tuple[Held, ...], back: bool
) -> BlockState:
    """From a character of another sheet, whose Undo takes it `back`."""
    if not (given := restored(item, block.book).get("")):
        raise Refusal(tr("Say what the item is."))
    character = character_in(state, to.character)

    def alter(items: list[Value]) -> str:
        if not back:
            items.append(given)
            return tr("{item} is in {name}.", item=given.text, name=to.name)
        if not (places := [at for at, each in enumerate(items) if each.text == given.text]):
            raise Refusal(
                tr(
                    "{item} is no longer in {name}.",
                    item=given.text,
                    name=f"{character.name}: {to.name}",
                )
            )
        del items[places[-1]]
        return tr("{item} is out of {name}.", item=given.text, name=to.name)

    return with_list_altered(state, turn, block, replace(to, copy=character.id), alter)

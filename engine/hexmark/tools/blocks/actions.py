"""A block's actions, fitted to where its state is kept: in its own slice, or in the workshop."""

import inspect
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import wraps
from typing import Any, Protocol

from hexmark.base.errors import Refusal
from hexmark.blocks.running.steps import runnable
from hexmark.book.notes import Note
from hexmark.book.rulebook import Rulebook
from hexmark.book.turn import Turn
from hexmark.tables.block_source import BLOCK_TOOL
from hexmark.tools.blocks.playing import card_actions, tracker_actions, value_actions
from hexmark.tools.blocks.playing.loading import Loaded, loaded, log
from hexmark.tools.blocks.playing.saved import BlockState
from hexmark.tools.blocks.playing.secrets import as_marked_today
from hexmark.tools.blocks.strays import decline
from hexmark.tools.blocks.views.block_view import BlockView, cards_on_show, markdown_of

Action = Callable[..., BlockState]


class Holder(Protocol):
    """A state that keeps the play of several blocks, as the workshop's does."""

    def opened(self, block_id: str, book: Rulebook) -> tuple[BlockState, Loaded]: ...

    def with_play(self, block_id: str, play: BlockState) -> "Holder": ...


def opened(state: BlockState | Holder, block_id: str, book: Rulebook) -> tuple[BlockState, Loaded]:
    if isinstance(state, BlockState):
        return state, loaded(block_id, book)
    return state.opened(block_id, book)


def keep_card(state: BlockState, turn: Turn, block: Loaded, *, card: str = "") -> BlockState:
    """Puts what is on show in the campaign's notebook."""
    view = BlockView(card=card)
    if not (text := markdown_of(state, view, block, for_players=False)):
        raise Refusal("There is nothing to keep yet. Roll it first.")
    cards, source = cards_on_show(state, view), block.definition.source
    parts = [each for each in cards[0].parts if not each.depth] if len(cards) == 1 else []
    name = next(
        (each.text for each in parts if each.name.casefold() == "name" and not each.secret), ""
    )
    is_own = source.id not in turn.book.blocks and not block.retired
    turn.notes.append(
        Note(
            (name or block.title)[:200],
            text,
            "card",
            "workshop" if is_own else BLOCK_TOOL + source.id,
            block.title,
            {"tab": "use", "block": source.id} if is_own else {},
            markdown_of(state, view, block, for_players=True),
        )
    )
    log(turn, f"Kept in the notebook: {name or block.title}.")
    return state


def texts_in(state: BlockState, place: Note) -> Iterator[Note]:
    """Each card and copy, for Search. `place` has the block's title and the way to it."""
    held = [*(("", e.parts) for e in state.cards), *((e.name, e.values) for e in state.copies)]
    for name, parts in held:
        words = (e.text for e in parts if e.text and not e.depth and e.role != "hidden")
        yield replace(place, title=name or place.title, text=" · ".join(words)[:100_000])


def close_handout(state: BlockState, turn: Turn, block: Loaded) -> BlockState:
    log(turn, f"{block.title}: the players' card is put away.", working=True)
    return replace(state, handout=None)


_FOR_CARDS = (card_actions.roll, card_actions.lock, card_actions.reroll, card_actions.rewrite)
_FOR_TRACKERS = (
    *(tracker_actions.add, tracker_actions.duplicate, tracker_actions.rename),
    *(tracker_actions.remove, tracker_actions.remove_all, tracker_actions.press),
)
_FOR_ALL = (
    *(value_actions.set_text, value_actions.set_number, value_actions.set_switch),
    *(value_actions.nudge, value_actions.forget, keep_card, close_handout, decline),
)


def _fitted(action: Action, own_id: str) -> Callable[..., Any]:
    """It gains the argument `block`, which a tool for one block fills in itself."""

    @wraps(action)
    def act(state: BlockState | Holder, turn: Turn, **arguments: Any) -> BlockState | Holder:
        asked = arguments.pop("block", "")
        play, block = opened(state, block_id := own_id or asked, turn.book)
        runnable(block.definition.source, block.book)
        if action in (_FOR_CARDS if block.kind == "tracker" else _FOR_TRACKERS):
            raise Refusal(f"{block.title} is a {block.kind}, which cannot do that.")
        play = action(as_marked_today(play, block), turn, block, **arguments)
        return play if isinstance(state, BlockState) else state.with_play(block_id, play)

    parameters = inspect.signature(action).parameters.values()
    block = inspect.Parameter("block", inspect.Parameter.KEYWORD_ONLY, default="")
    keywords = [each for each in parameters if each.kind is each.KEYWORD_ONLY]
    act.__dict__["__signature__"] = inspect.Signature([*keywords, block])
    act.__annotations__ = {**action.__annotations__, "block": str}
    return act


def actions_for(block_id: str = "") -> dict[str, Callable[..., Any]]:
    actions: tuple[Action, ...] = (*_FOR_CARDS, *_FOR_TRACKERS, *_FOR_ALL)
    return {each.__name__: _fitted(each, block_id) for each in actions}

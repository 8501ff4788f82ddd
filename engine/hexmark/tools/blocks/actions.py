"""A block's actions, fitted to where its state is kept: in its own slice, or in the workshop."""

import inspect
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import wraps
from itertools import chain
from typing import Any

from hexmark.base.errors import Refusal
from hexmark.base.language import tr
from hexmark.base.wording import keys_for
from hexmark.blocks.running.steps import runnable
from hexmark.book.notes import Note
from hexmark.book.turn import Turn
from hexmark.tables.block_source import BLOCK_TOOL
from hexmark.tools.blocks.fights import adding
from hexmark.tools.blocks.fights.joining import nudge_on_sheet, tell_the_sheets, up_to_date
from hexmark.tools.blocks.moving_items import move_item, take_item
from hexmark.tools.blocks.party.withheld import check_press
from hexmark.tools.blocks.playing import (
    card_actions,
    item_actions,
    sheet_actions,
    tracker_actions,
    value_actions,
)
from hexmark.tools.blocks.playing.characters import (
    character_in,
    characters,
    identified,
    on_belongings,
)
from hexmark.tools.blocks.playing.loading import Holder, Loaded, log, opened
from hexmark.tools.blocks.playing.saved import BlockState, Copy
from hexmark.tools.blocks.playing.secrets import as_marked_today
from hexmark.tools.blocks.playing.turns import with_one_acting
from hexmark.tools.blocks.strays import decline
from hexmark.tools.blocks.typed_adding import add_typed
from hexmark.tools.blocks.views.block_view import cards_on_show, markdown_of
from hexmark.tools.blocks.views.view import BlockView

Action = Callable[..., BlockState]


def keep_card(state: BlockState, turn: Turn, block: Loaded, *, card: str = "") -> BlockState:
    """Puts what is on show in the campaign's notebook."""
    view = BlockView(card=card)
    if not (text := markdown_of(state, view, block, for_players=False)):
        raise Refusal(tr("There is nothing to keep yet. Roll it first."))
    cards, source = cards_on_show(state, view), block.definition.source
    parts = [each for each in cards[0].parts if not each.depth] if len(cards) == 1 else []
    name = next(
        (
            each.text
            for each in parts
            if each.name.casefold() in keys_for("Name") and not each.secret
        ),
        "",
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
    log(turn, tr("Kept in the notebook: {title}.", title=name or block.title))
    return state


def _is_found_elsewhere(copy: Copy) -> bool:
    """A character is on their sheet, and a foe who has no name of their own is in the book."""
    entry = copy.origin.name if copy.origin else ""
    return bool(copy.stands_for or (entry and copy.name.rstrip(" 0123456789") == entry))


def texts_in(state: BlockState, place: Note) -> Iterator[Note]:
    """Each card and copy, for Search. `place` has the block's title and the way to it."""
    copies = [
        each
        for copy in characters(state)
        if not _is_found_elsewhere(copy)
        for each in (copy, *chain.from_iterable(copy.belongings.values()))
    ]
    held = [*(("", e.parts) for e in state.cards), *((e.name, e.values) for e in copies)]
    for name, parts in held:
        words = (e.text for e in parts if e.text and not e.depth and e.role != "hidden")
        yield replace(place, title=name or place.title, text=" · ".join(words)[:100_000])


def close_handout(state: BlockState, turn: Turn, block: Loaded) -> BlockState:
    log(turn, tr("{title}: the players' card is put away.", title=block.title), working=True)
    return replace(state, handout=None)


_FOR_CARDS = (card_actions.roll, card_actions.lock, card_actions.reroll, card_actions.rewrite)
_FOR_TRACKERS = (
    *(tracker_actions.add, tracker_actions.duplicate, tracker_actions.rename),
    *(tracker_actions.remove, tracker_actions.remove_all, tracker_actions.press),
    *(adding.muster, adding.bring, adding.bring_characters, add_typed, nudge_on_sheet),
)
_FOR_SHEETS = (
    *(sheet_actions.play, sheet_actions.choose, sheet_actions.take_values),
    *(sheet_actions.try_move, sheet_actions.rehome),
)
# Each of these is told where its list is, which may be on a character or on one of its trackers.
_FOR_ITEMS = (
    *(item_actions.add_item, item_actions.edit_item, item_actions.use_item),
    *(item_actions.remove_item, move_item, take_item),
)
_FOR_ALL = (
    *(value_actions.set_text, value_actions.set_number, value_actions.set_switch),
    *(value_actions.nudge, value_actions.forget, value_actions.carry_over),
    *(keep_card, close_handout, decline),
)


def _on_a_sheet(
    action: Action, state: BlockState, turn: Turn, block: Loaded, uid: str, /, **arguments: Any
) -> BlockState:
    """`block` is the sheet, or a tracker for it. Playing the example makes it the reader's own."""
    if action in (sheet_actions.try_move, decline, keep_card, close_handout):
        return action(state, turn, block, **arguments)
    if block.definition.sheet:
        if action is tracker_actions.press:
            check_press(character_in(state, uid), block, arguments["button"])
        after = on_belongings(state, block, uid, lambda own: action(own, turn, block, **arguments))
        return identified(after, turn.dice.stream)
    if action is tracker_actions.press:
        check_press(
            tracker_actions.copy_in(state, arguments.get("copy", 0)), block, arguments["button"]
        )
    makes_one = action in (tracker_actions.add, sheet_actions.play)
    state = replace(state, copies=()) if makes_one and state.example else state
    state = identified(state, turn.dice.stream)
    after = identified(action(state, turn, block, **arguments), turn.dice.stream)
    return replace(after, playing=after.copies[-1].uid) if makes_one else after


def _fitted(action: Action, own_id: str) -> Callable[..., Any]:
    """It gains `block`, which a tool for one block fills in itself, and a tracker's `character`."""

    @wraps(action)
    def act(state: BlockState | Holder, turn: Turn, **arguments: Any) -> BlockState | Holder:
        asked, uid = arguments.pop("block", ""), arguments.pop("character", "")
        play, block = opened(state, own_id or asked, turn.book)
        block = block.relative(asked)
        runnable(block.definition.source, block.book)
        block = (
            block.home if block.kind == "move" or action in (*_FOR_ITEMS, *_FOR_SHEETS) else block
        )
        unfit = _FOR_CARDS if block.keeps_copies else _FOR_TRACKERS
        if action in unfit or (action in _FOR_SHEETS and block.kind != "sheet"):
            raise Refusal(tr("{title} cannot do that.", title=block.title))
        if block.home.kind == "sheet":
            play = _on_a_sheet(action, play, turn, block, uid, **arguments)
        else:
            before = up_to_date(as_marked_today(play, block), block, turn.campaign)
            play = action(before, turn, block, **arguments)
            play = with_one_acting(play, block, arguments.get("copy", 0))
            tell_the_sheets(before, play, block, turn)
        return play if isinstance(state, BlockState) else state.with_play(block.home.id, play)

    parameters = inspect.signature(action).parameters.values()
    keywords = [each for each in parameters if each.kind is each.KEYWORD_ONLY]
    gained = {"block": str, "character": str}
    keywords += [inspect.Parameter(e, inspect.Parameter.KEYWORD_ONLY, default="") for e in gained]
    act.__dict__["__signature__"] = inspect.Signature(keywords)
    act.__annotations__ = {**action.__annotations__, **gained}
    return act


def actions_for(block_id: str = "") -> dict[str, Callable[..., Any]]:
    actions: tuple[Action, ...] = (
        *_FOR_CARDS,
        *_FOR_TRACKERS,
        *_FOR_SHEETS,
        *_FOR_ITEMS,
        *_FOR_ALL,
    )
    return {each.__name__: _fitted(each, block_id) for each in actions}

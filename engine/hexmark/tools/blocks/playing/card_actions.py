"""What a reader can do with a generator or a calculator."""

from collections.abc import Collection
from dataclasses import replace
from typing import Annotated

from hexmark.base.errors import Refusal
from hexmark.base.language import tr, tr_later
from hexmark.base.shapes import Between, Length
from hexmark.base.wording import key_of
from hexmark.blocks.checking.row_sources import RowSources
from hexmark.blocks.limits import MAX_TEXT
from hexmark.blocks.reading.value_rows import fitted
from hexmark.blocks.running.chance import owner_of
from hexmark.blocks.running.dependencies import feeds_itself, with_dependents, with_own_working
from hexmark.blocks.running.inputs import numbered_seeds
from hexmark.blocks.syntax.expressions import Name
from hexmark.blocks.values import EMPTY, Value, list_of
from hexmark.book.turn import Turn
from hexmark.dice.seeds import fresh_seed
from hexmark.tables.model import Table
from hexmark.tools.blocks.playing.card_text import log_card
from hexmark.tools.blocks.playing.cards import (
    beyond_its_dice,
    cards_named,
    keeping,
    make_card,
    values_for_a_card,
    values_set,
    with_trail,
)
from hexmark.tools.blocks.playing.holding import Keep
from hexmark.tools.blocks.playing.loading import Loaded, log
from hexmark.tools.blocks.playing.saved import MAX_CARDS, BlockState, Card, restored

CardCount = Annotated[int, Between(1, MAX_CARDS)]


def card_in(state: BlockState, seed: str) -> Card:
    for card in state.cards:
        if card.seed == seed:
            return card
    raise Refusal(tr("That card is no longer here."))


def _with(state: BlockState, old: Card, new: Card) -> BlockState:
    return replace(state, cards=tuple(new if each is old else each for each in state.cards))


def roll(
    state: BlockState, turn: Turn, block: Loaded, *, count: CardCount = 1, card: str = ""
) -> BlockState:
    """New cards, which all have the locked parts of the one named."""
    keep, values = Keep(), values_for_a_card(state, block)
    if old := next((each for each in state.cards if each.seed == card and each.locked), None):
        locked = old.locked
        keep = keeping(
            with_trail(old, block, values), block, locked, lambda at: owner_of(at) in locked
        )
    cards = []
    for seed in numbered_seeds(fresh_seed(turn.dice.stream), count):
        cards.append(made := make_card(block, turn.dice, seed, values, keep))
        # One that chance refused is an outcome. Any other would be refused every time.
        if made.refused and made.throws == keep.throws:
            raise Refusal(made.refused)
        log_card(turn, block, made)
    return replace(state, cards=tuple(cards), handout=None)


def _part(block: Loaded, part: str) -> tuple[str, str]:
    if (key := key_of(part)) not in block.definition.names:
        raise Refusal(
            tr(
                "{title} no longer has a part called {part}. Roll a new card.",
                title=block.title,
                part=part[:60],
            )
        )
    return key, block.definition.names[key]


def lock(
    state: BlockState, turn: Turn, block: Loaded, *, card: str, part: str, on: bool
) -> BlockState:
    old = card_in(state, card)
    key, name = _part(block, part)
    said = tr_later("{name} is locked.") if on else tr_later("{name} is unlocked.")
    log(turn, tr(said, name=name), working=True)
    locked = {*old.locked, key} if on else {*old.locked} - {key}
    return _with(state, old, replace(old, locked=tuple(sorted(locked))))


def unchanged_by(
    state: BlockState,
    card: Card,
    block: Loaded,
    changed: Collection[str],
    dropped: Collection[str] = (),
) -> Keep:
    """All of a card's dice but the places dropped, and the parts that dice alone would not keep."""
    values = values_for_a_card(state, block)
    card, parts = with_trail(card, block, values), restored(card.parts, block.book)
    stale = beyond_its_dice(card, block, values) & parts.keys()
    held = {*card.locked} - {*changed} | stale - with_dependents(block.definition, changed)

    def stays(place: str) -> bool:
        return not any(place == at or place.startswith((f"{at}/", f"{at}#")) for at in dropped)

    return keeping(card, block, held, stays)


def _for_item(state: BlockState, card: Card, block: Loaded, key: str, item: int) -> Keep:
    items = dict(enumerate(restored(card.parts, block.book).get(key, EMPTY).items or ()))
    if items.pop(item, None) is None:
        raise Refusal(tr("{name} no longer has that item.", name=block.definition.names[key]))
    keep = unchanged_by(state, card, block, [key], [f"{key}#{item}"])
    # Where other steps shape the list as it grows, its items can only follow from their dice.
    grows = feeds_itself(block.definition, key) or any(e.key == key for e in keep.trail.earlier)
    if grows and key not in beyond_its_dice(keep.card, block, values_for_a_card(state, block)):
        return keep
    return replace(keep, items={key: items})


def _reworked(state: BlockState, turn: Turn, block: Loaded, old: Card, keep: Keep) -> Card:
    new = make_card(
        block, turn.dice, fresh_seed(turn.dice.stream), values_for_a_card(state, block), keep
    )
    return replace(new, seed=old.seed)


def reroll(
    state: BlockState, turn: Turn, block: Loaded, *, card: str, part: str, item: int | None = None
) -> BlockState:
    old = card_in(state, card)
    key, name = _part(block, part)
    if key in old.locked:
        raise Refusal(tr("{name} is locked. Unlock it to roll it again.", name=name))
    if item is None:
        redrawn = with_own_working(block.definition, key)
        keep = unchanged_by(state, old, block, redrawn, redrawn)
    else:
        keep = _for_item(state, old, block, key, item)
    new = _reworked(state, turn, block, old, keep)
    text = new.refused or restored(new.parts, block.book).get(key, EMPTY).text
    log(
        turn,
        tr(
            "{title}, {name} again: {text}",
            title=block.title,
            name=name,
            text=Value(text).shown or tr("nothing"),
        ),
    )
    return _with(state, old, new)


def rewrite(
    state: BlockState,
    turn: Turn,
    block: Loaded,
    *,
    card: str,
    part: str,
    text: Annotated[str, Length(0, MAX_TEXT)],
) -> BlockState:
    """What is written over is locked, so that a new card does not lose it."""
    old = card_in(state, card)
    key, name = _part(block, part)
    was = restored(old.parts, block.book).get(key, EMPTY)
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    if was.items is None:
        value = _written(" ".join(lines), [was], key, block, 0)
    else:
        value = list_of(
            [_written(line, was.items, key, block, at) for at, line in enumerate(lines)]
        )
    if setting := block.definition.settings.get(key):
        value = fitted(setting, value, block.book)
    keep = unchanged_by(state, old, block, [key])
    drawn = [each for each in keep.trail.drawn if owner_of(each.place) != key]
    locked = tuple(sorted({*old.locked, key}))
    keep = replace(
        keep,
        parts={**keep.parts, key: value},
        held=keep.held | {key},
        card=replace(keep.card, locked=locked),
        trail=replace(keep.trail, drawn=(*drawn, *cards_named(key, value, block))),
    )
    new = _reworked(state, turn, block, old, keep)
    if new.refused:
        raise Refusal(new.refused, "text")
    log(
        turn,
        tr(
            "{title}, {name} written over: {text}",
            title=block.title,
            name=name,
            text=value.shown or tr("nothing"),
        ),
    )
    return _with(state, old, new)


def _written(text: str, before: Collection[Value], key: str, block: Loaded, at: int) -> Value:
    """Text that names a row of the part's table brings that row, so its columns follow."""
    if same := next((each for each in before if each.text == text), None):
        return same
    for source in RowSources(block.definition, block.book).of(Name(key)):
        if isinstance(source, Table) and (row := source.named_row(text)):
            return Value(text, source.id, source.rows.index(row), f"{key}/written-{at}")
    return Value(text)


def after_setting(
    before: BlockState, state: BlockState, turn: Turn, block: Loaded, key: str
) -> BlockState:
    """A generator's cards keep their dice, and follow the new value. A calculator's roll goes."""
    if block.kind != "generator":
        return replace(state, cards=())
    values = values_set(state, block)
    cards = (
        make_card(block, turn.dice, card.seed, values, unchanged_by(before, card, block, [key]))
        for card in state.cards
    )
    return replace(state, cards=tuple(cards))

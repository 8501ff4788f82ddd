"""Makes a generator's card or a calculator's roll, and works a card out again in part."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from functools import lru_cache

from hexmark.base.errors import Refusal
from hexmark.base.wording import key_of
from hexmark.blocks.reading.value_rows import table_named
from hexmark.blocks.running.chance import SeededChance, owner_of
from hexmark.blocks.running.dependencies import decks_drawn, with_dependents
from hexmark.blocks.running.script import starting, whole_run
from hexmark.blocks.running.steps import Run
from hexmark.blocks.syntax.definition import Definition
from hexmark.blocks.syntax.expressions import Call, OneOf
from hexmark.blocks.syntax.expressions import Dice as DiceNode
from hexmark.blocks.syntax.steps import Start, all_steps, nodes_of
from hexmark.blocks.values import Value
from hexmark.dice.source import Dice
from hexmark.dice.streams import Stream
from hexmark.tools.blocks.playing.holding import CardRun, Keep
from hexmark.tools.blocks.playing.loading import Loaded, card_from
from hexmark.tools.blocks.playing.saved import (
    BlockState,
    Card,
    Drawn,
    Role,
    Trail,
    grouped,
    restored,
)


@lru_cache(maxsize=64)
def rolled_values(definition: Definition) -> frozenset[str]:
    """A generator's values that start by chance. They are parts of its card, not controls."""
    keys = [
        key
        for key, each in definition.settings.items()
        if each.start and definition.source.kind == "generator"
        if any(
            isinstance(n, DiceNode | OneOf) or (isinstance(n, Call) and not n.at)
            for n in each.start.within
        )
    ]
    return frozenset(
        with_dependents(definition, keys) & {k for k, v in definition.settings.items() if v.start}
    )


def values_set(state: BlockState, block: Loaded) -> dict[str, Value]:
    """Those that the reader has set, and that the block still has."""
    settings = block.definition.settings.keys() - rolled_values(block.definition)
    return {k: v for k, v in restored(state.common.values, block.book).items() if k in settings}


def values_on_show(state: BlockState, block: Loaded) -> Run:
    """A run that has got as far as its values. A start that is rolled is the same each time."""
    run = Run(block.definition, block.book, SeededChance(Dice(Stream()), "start"))
    run.names = values_set(state, block)
    run.perform(starting(block.definition))
    return run


def values_for_a_card(state: BlockState, block: Loaded) -> dict[str, Value]:
    """A generator starts its other values afresh for each card. A calculator's are on show."""
    if block.kind == "generator":
        return values_set(state, block)
    return values_on_show(state, block).names


def keeping(
    card: Card, block: Loaded, keys: Collection[str], places: Callable[[str], bool]
) -> Keep:
    """Holds these names, and keeps the dice and the drawn cards of the places that pass."""
    settings = block.definition.settings
    # A deck is never held: it is what the draws leave of it.
    held = frozenset(keys) & block.definition.names.keys()
    held -= {key for key, each in settings.items() if each.kind == "deck"}
    parts = restored(card.parts, block.book)
    tainted = tuple(key for key in card.tainted if key in held)
    # Any other that was secret has a called generator's secret in its own text.
    known = with_dependents(block.definition, {*block.definition.secret, *tainted})
    kept = {
        key: each._replace(secret=each.secret and key not in known)
        for key, each in parts.items()
        if key in held
    }
    throws = {place: each for place, each in card.throws.items() if places(place)}
    trail = card.trail or Trail()
    trail = replace(trail, drawn=tuple(each for each in trail.drawn if places(each.place)))
    return Keep(kept, held, {}, throws, replace(card, tainted=tainted), trail)


def replayed(card: Card, block: Loaded, values: Mapping[str, Value], held: Collection[str]) -> Card:
    """What today's block gives on this card's dice. The reader is asked for none."""
    keep = keeping(card, block, held, lambda _place: True)
    return make_card(block, Dice(Stream()), card.seed, values, keep)


def _differing(card: Card, again: Card) -> set[str]:
    """The parts of a card that came out otherwise, or took other dice."""
    now = {key_of(group[0].name): group for group in grouped(again.parts)}
    rolled = (owner_of(at) for at, each in again.throws.items() if card.throws.get(at) != each)
    parts = {key_of(group[0].name): group for group in grouped(card.parts)}
    return {key for key, group in parts.items() if now.get(key) != group} | {*rolled}


def with_trail(card: Card, block: Loaded, values: Mapping[str, Value]) -> Card:
    """One from before an edit, or from release 1.1.0, has its trail found again by its dice."""
    if card.trail and card.version in (block.version, ""):
        return card
    again = replayed(replace(card, trail=None), block, values, ())
    lost, trail = _differing(card, again), again.trail or Trail()
    drawn = [each for each in trail.drawn if owner_of(each.place) not in lost]
    for key, value in restored(card.parts, block.book).items():
        drawn += cards_named(key, value, block) if key in lost else ()
    earlier = tuple(each for each in trail.earlier if each.key not in lost)
    return replace(card, trail=Trail(earlier, tuple(drawn)))


def cards_named(key: str, value: Value, block: Loaded) -> list[Drawn]:
    """The cards that a part must have drawn, to judge by the rows that it names."""
    definition = block.definition
    steps = all_steps((*map(Start, definition.main.settings), *definition.main.steps))
    lines = {
        deck: -1 if isinstance(step, Start) else line
        for step in steps
        if (step.setting.key if isinstance(step, Start) else getattr(step, "key", "")) == key
        for line, node in nodes_of(step)
        for deck in decks_drawn(node)
    }
    return [
        Drawn(key, line, deck, each.row)
        for deck, line in lines.items()
        if (table := table_named(definition.settings[deck].table, block.book))
        for each in value.each
        if each.table == table.id
    ]


def beyond_its_dice(card: Card, block: Loaded, values: Mapping[str, Value]) -> set[str]:
    """The parts that its dice no longer give: once written over, or from before an edit."""
    return with_dependents(
        block.definition, _differing(card, replayed(card, block, values, card.locked))
    )


def make_card(
    block: Loaded,
    dice: Dice,
    seed: str,
    values: Mapping[str, Value],
    keep: Keep | None = None,
    given: Mapping[str, str] | None = None,
) -> Card:
    """A card that was refused says why, and has only the parts that were to be kept."""
    definition, keep = block.definition, keep or Keep()
    chance = SeededChance(dice, seed, keep.throws)
    run = CardRun(block, chance, values, keep)
    run.given = given or {}
    rolled = rolled_values(definition)
    roles: dict[str, Role] = {
        key: "shown" if key in rolled else "value" for key in definition.settings
    }
    try:
        run.perform(whole_run(definition))
        run.finish()
        card = replace(card_from(run, block, definition.main, roles), trail=run.trail)
    except Refusal as refusal:
        if refusal.field in ("dice", "value"):
            raise
        locked = (g for g in grouped(keep.card.parts) if key_of(g[0].name) in keep.card.locked)
        parts = tuple(each for group in locked for each in group)
        card = Card(parts=parts, refused=refusal.reason, trail=keep.trail)
    earlier = keep.card.taken if keep.card.version == card.version else {}
    # A step that was held keeps the dice that it showed before.
    taken = {line: throws or earlier.get(line, ()) for line, throws in card.taken.items()}
    return replace(
        card,
        seed=seed,
        locked=keep.card.locked,
        taken=taken,
        throws={**keep.throws, **chance.throws},
    )

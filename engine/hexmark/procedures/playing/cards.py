"""Makes a generator's card or a calculator's roll, and works a card out again in part."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache

from hexmark.core.dice import Dice
from hexmark.core.errors import Refusal
from hexmark.core.streams import Stream
from hexmark.procedures.names import key_of
from hexmark.procedures.playing.loading import Loaded, card_from
from hexmark.procedures.playing.saved import BlockState, Card, Role, grouped, restored
from hexmark.procedures.running.chance import SeededChance, Throws
from hexmark.procedures.running.dependencies import with_dependents
from hexmark.procedures.running.script import starting, whole_run
from hexmark.procedures.running.steps import Run
from hexmark.procedures.syntax import Call, Definition, OneOf
from hexmark.procedures.syntax import Dice as DiceNode
from hexmark.procedures.values import Value


def owner_of(place: str) -> str:
    """The name, or the condition, whose stream this is."""
    return re.split("[#/]", place, maxsplit=1)[0]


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


@dataclass(frozen=True)
class Keep:
    """What a run takes over from an earlier card."""

    parts: Mapping[str, Value] = field(default_factory=dict)
    # The names whose steps are not taken again, even if they were never reached.
    held: frozenset[str] = frozenset()
    items: Mapping[str, Mapping[int, Value]] = field(default_factory=dict)
    throws: Mapping[str, Throws] = field(default_factory=dict)
    card: Card = field(default_factory=Card)


def keeping(card: Card, block: Loaded, keys: Collection[str], throws: Mapping[str, Throws]) -> Keep:
    held = frozenset(keys) & block.definition.names.keys()
    parts = restored(card.parts, block.book)
    tainted = tuple(key for key in card.tainted if key in held)
    # Any other that was secret has a called generator's secret in its own text.
    known = with_dependents(block.definition, {*block.definition.secret, *tainted})
    kept = {
        key: each._replace(secret=each.secret and key not in known)
        for key, each in parts.items()
        if key in held
    }
    return Keep(kept, held, {}, throws, replace(card, tainted=tainted))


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
    run = Run(definition, block.book, chance)
    run.names, run.given = {**values, **keep.parts}, given or {}
    run.held_keys, run.held_items, run.tainted = keep.held, keep.items, set(keep.card.tainted)
    rolled = rolled_values(definition)
    roles: dict[str, Role] = {
        key: "shown" if key in rolled else "value" for key in definition.settings
    }
    try:
        run.perform(whole_run(definition))
        card = card_from(run, block, definition.main, roles)
    except Refusal as refusal:
        if refusal.field in ("dice", "value"):
            raise
        locked = (g for g in grouped(keep.card.parts) if key_of(g[0].name) in keep.card.locked)
        card = Card(parts=tuple(each for group in locked for each in group), refused=refusal.reason)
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

"""Judges what was rolled earlier by the marks that the block, and all that it calls, has today."""

from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

from hexmark.base.errors import Refusal
from hexmark.base.wording import key_of
from hexmark.blocks.checking.reach import Reach
from hexmark.blocks.musters import sources_of
from hexmark.blocks.reading.definitions import definition_of
from hexmark.blocks.running.chance import SeededChance
from hexmark.blocks.running.dependencies import with_dependents
from hexmark.blocks.running.script import whole_run
from hexmark.blocks.running.steps import Run
from hexmark.dice.source import Dice
from hexmark.dice.streams import Stream
from hexmark.tools.blocks.playing.cards import replayed
from hexmark.tools.blocks.playing.loading import Loaded
from hexmark.tools.blocks.playing.saved import BlockState, Card, restored


@lru_cache(maxsize=64)
def calls_secrets(block: Loaded) -> bool:
    own = block.definition.source.id
    called = (each for key, each in block.book.reach([own])[1].items() if key != own)
    return any(definition_of(each, block.book).secret for each in called)


@lru_cache(maxsize=64)
def holds_secrets(tracker: Loaded) -> bool:
    """Whether a character's tracker has any of its own, whatever else is on the sheet."""
    definition, sheet = tracker.definition, tracker.home
    if with_dependents(definition, definition.secret) & definition.settings.keys():
        return True
    reach = Reach(tracker.book, blocks={sheet.id: sheet.definition.source})
    sources = (each.id for each in sources_of(definition.source, tracker.book))
    called = reach.follow([tracker.id, *sources]).blocks.values()
    cards = (each for each in called if each.kind == "generator")
    return any(definition_of(each, tracker.book).secret for each in cards)


def has_secrets(state: BlockState, block: Loaded) -> bool:
    held = (*(card.parts for card in state.cards), *(copy.values for copy in state.copies))
    return (
        bool(block.definition.secret)
        or calls_secrets(block)
        or any(each.secret for parts in held for each in parts)
    )


@lru_cache(maxsize=64)
def taken_from_secrets(block: Loaded) -> frozenset[str]:
    """A tracker's values that a called generator's secret goes into, in a trial of each button."""
    definition, found = block.definition, set[str]()
    if card := definition.generator:
        found |= with_dependents(card, card.secret)
    for presses in ((), *([each] for each in definition.buttons)) if calls_secrets(block) else ():
        run = Run(definition, block.book, SeededChance(Dice(Stream()), "trial"))
        with suppress(Refusal):
            run.perform(whole_run(definition, presses))
        found |= run.tainted | {key for key, each in run.names.items() if each.secret}
    return frozenset(found & definition.settings.keys())


def _lines_withheld(card: Card) -> int:
    gm, players = ([*filter(None, e.split("\n"))] for e in (card.quote, card.quote_for_players))
    return len(gm) - len(players)


def _as_marked_today(card: Card, block: Loaded) -> Card:
    definition = block.definition
    if not (calls_secrets(block) or (definition.secret and card.version != block.version)):
        return card
    parts = {key_of(each.name): each for each in card.parts if not each.depth}
    values = {k: v for k, v in restored(card.parts, block.book).items() if parts[k].role == "value"}
    today = replayed(replace(card, tainted=()), block, values, ())
    secrets = {
        *with_dependents(definition, definition.secret),
        *(key_of(each.name) for each in today.parts if each.secret and not each.depth),
        # One that has gone may have become a secret under another name.
        *(parts.keys() - definition.names.keys()),
    }
    new = {key for key, each in parts.items() if key in secrets and not each.secret}
    if not new and _lines_withheld(today) <= _lines_withheld(card):
        return card
    safe = {"", *today.quote_for_players.split("\n")}
    lines = (line for line in card.quote_for_players.split("\n") if line in safe)
    marked = (
        replace(each, secret=True) if not each.depth and key_of(each.name) in new else each
        for each in card.parts
    )
    return replace(card, parts=tuple(marked), quote_for_players="\n".join(lines).strip())


def as_marked_today(state: BlockState, block: Loaded) -> BlockState:
    """What was secret when it was rolled stays so."""
    if block.keeps_copies or not state.cards:
        return state
    return replace(state, cards=tuple(_as_marked_today(each, block) for each in state.cards))

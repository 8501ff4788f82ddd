"""A printed block's links: a seed, its results as they stand, and the players' version."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Any, TypeVar

from hexmark.base.language import tr, trn
from hexmark.base.lineage import Postmark
from hexmark.base.shapes import Length
from hexmark.blocks.running.emphasis import plain
from hexmark.blocks.running.inputs import given_values
from hexmark.blocks.running.script import button_named
from hexmark.blocks.running.steps import runnable
from hexmark.book.turn import Turn
from hexmark.dice.seeds import Seed
from hexmark.host.contract import Keeping, LinkKind, Opened, Share
from hexmark.tools.blocks.party.sending import (
    as_play,
    character_kind,
    character_shares,
    ways_to_keep_characters,
)
from hexmark.tools.blocks.playing.card_actions import CardCount
from hexmark.tools.blocks.playing.cards import values_for_a_card
from hexmark.tools.blocks.playing.loading import Loaded, loaded
from hexmark.tools.blocks.playing.saved import MAX_COPIES, BlockState, Card, Handout, grouped
from hexmark.tools.blocks.playing.secrets import has_secrets
from hexmark.tools.blocks.playing.seeding import from_seed
from hexmark.tools.blocks.playing.strays import with_copies_of
from hexmark.tools.blocks.views.block_view import cards_on_show, handout_of
from hexmark.tools.blocks.views.view import BlockView

S = TypeVar("S")

_MOST_PRESSES = 20


@dataclass(frozen=True)
class SeedLink:
    """The arguments of `hexmark run`. Several values, or several buttons, are parted by ";"."""

    seed: Seed | None = None
    count: CardCount | None = None
    set: Annotated[str, Length(0, 2000)] | None = None
    press: Annotated[str, Length(0, 500)] | None = None


def players_link(state_type: Callable[..., S]) -> LinkKind[S]:
    """For a tool whose state has a `handout`."""

    def open_handout(sent: Handout, _turn: Turn) -> Opened[S]:
        return Opened(state_type(handout=sent))

    return LinkKind(
        "players", Handout, (open_handout,) * 2, packed=True, uses_tables=False, only_text=True
    )


def links_for(block_id: str) -> list[LinkKind[BlockState]]:
    def open_seed(link: SeedLink, turn: Turn) -> Opened[BlockState]:
        block = loaded(block_id, turn.book)
        definition = runnable(block.definition.source, block.book)
        given = given_values(definition, filter(None, (link.set or "").split(";")))
        names = [*filter(None, (link.press or "").split(";"))][:_MOST_PRESSES]
        state = from_seed(
            block,
            turn,
            link.seed,
            link.count or 1,
            given,
            [button_named(definition, n) for n in names],
        )
        return Opened(state, figures=_figures(state))

    return [
        LinkKind("seed", SeedLink, (open_seed,)),
        LinkKind("results", BlockState, (lambda state, _turn: Opened(state),), packed=True),
        players_link(BlockState),
        character_kind(lambda link, _turn: Opened(as_play(link))),
    ]


def _figures(state: BlockState) -> dict[str, str]:
    copies = (state.common, *state.copies[:1])
    cards = [*filter(None, (each.outcome for each in copies)), *state.cards[:1]]
    held = [
        *(h for each in copies for h in each.values),
        *(h for each in cards for h in each.parts),
    ]
    quote = {"text": plain(cards[-1].quote) if cards else ""}
    return quote | {group[0].name: group[0].text for group in grouped(held)}


def for_players(state: BlockState, view: BlockView, block: Loaded) -> list[Share[Any]]:
    handout = handout_of(state, view, block)
    share: Share[Any] = Share(
        tr("The players’ version"),
        handout,
        tr("Only its text, with no secret and no dice."),
        audience="players",
    )
    return [share] if handout.text or has_secrets(state, block) else []


def as_text(players: Sequence[Share[Any]]) -> list[Share[Any]]:
    """Beside a link that players may have too."""
    return [replace(each, label=tr("Only its text"), audience="") for each in players]


def shares_of(
    state: BlockState, view: BlockView, block: Loaded, mark: Postmark
) -> Sequence[Share[Any]]:
    players = for_players(state, view, block)
    if state.handout or view.players:
        return players
    if party := character_shares(state, block.home, mark, view.sending, view.party):
        return party if view.sending else [*party, *as_text(players)]
    state = replace(state, moved_from=(), declined=())
    if block.keeps_copies:
        whole: Share[Any] = Share(
            tr("This tracker"), replace(state, cards=()), tr("Every copy, as it stands.")
        )
    else:
        whole = _cards_share(replace(state, cards=cards_on_show(state, view), copies=()), block)
    # With nothing to hide, the link that can be played on comes first.
    if not has_secrets(state, block):
        return [whole, *as_text(players)]
    return [*players, replace(whole, audience="gm")]


def _cards_share(state: BlockState, block: Loaded) -> Share[Any]:
    cards = state.cards
    values = values_for_a_card(state, block)
    pairs = ";".join(
        f"{key}={each.text}" for key, each in values.items() if key in block.definition.settings
    )
    label = (
        tr("These {count} cards", count=len(cards))
        if cards[1:]
        else tr("This card")
        if block.kind == "generator"
        else tr("This roll")
        if cards
        else tr("These values")
    )
    hint = tr("With its dice, so that it can be played on.")
    if len(pairs) > 2000 or any(len(each.seed) > 60 for each in cards):
        return Share(label, state, hint)
    link = SeedLink(
        cards[0].seed if cards else None, len(cards) if cards[1:] else None, pairs or None
    )

    def seen(card: Card) -> object:
        return card.parts, card.quote, card.locked, card.refused

    def same(opened: BlockState) -> bool:
        return [*map(seen, opened.cards)] == [*map(seen, cards)]

    return Share(label, link, hint, same, state)


def ways_to_keep(mine: BlockState, theirs: BlockState, _kind: str) -> list[Keeping[BlockState]]:
    if theirs.handout:
        return [Keeping(tr("Keep it"), replace(mine, handout=theirs.handout), tr("this card"))]
    if theirs.copies and (theirs.example or any(e.uid for e in (*mine.copies, *theirs.copies))):
        return ways_to_keep_characters(mine, theirs)
    if not theirs.copies:
        kept = replace(mine, cards=theirs.cards, common=theirs.common, handout=None)
        return [
            Keeping(
                tr("Keep it"),
                kept,
                tr("what this link shows"),
                tr("your own card") if mine.cards else "",
            )
        ]
    theirs = replace(theirs, moved_from=mine.moved_from, declined=mine.declined)
    takes = trn("its {n} copy", "its {n} copies", len(theirs.copies))
    mine_are = trn("your {n} copy", "your {n} copies", len(mine.copies))
    ways = [
        Keeping(
            tr("Use these instead"),
            theirs,
            takes,
            mine_are if mine.copies else "",
        )
    ]
    if mine.copies and len(mine.copies) + len(theirs.copies) <= MAX_COPIES:
        ways.append(
            Keeping(
                tr("Add them to mine"),
                with_copies_of(mine, theirs),
                takes,
                leaves=tr("what they share") if theirs.common.values else "",
            )
        )
    return ways

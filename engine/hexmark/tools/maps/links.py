"""A map's links: its seed, its play as it stands, and what players may see."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from hexmark.base.errors import Refusal
from hexmark.base.language import tr
from hexmark.book.turn import Turn
from hexmark.dice.seeds import Seed
from hexmark.host.contract import LinkKind, Opened, Share
from hexmark.tools.maps.playing.land import OpenMap
from hexmark.tools.maps.playing.saved import MapPlay
from hexmark.tools.maps.seen import SeenMap


@dataclass(frozen=True)
class SeedLink:
    seed: Seed


def _open_seen(seen: SeenMap, turn: Turn) -> Opened[MapPlay]:
    """It can point only at a picture that this book publishes."""
    if (picture := seen.sheet.picture) and picture.address not in turn.book.pictures:
        raise Refusal(tr("The picture of this map is no longer in the book."))
    return Opened(MapPlay(sent=seen))


def _open_play(play: MapPlay, turn: Turn) -> Opened[MapPlay]:
    return _open_seen(play.sent, turn) if play.sent else Opened(replace(play, picture=""))


LINKS: list[LinkKind[MapPlay]] = [
    LinkKind("seed", SeedLink, (lambda link, _turn: Opened(MapPlay(link.seed)),)),
    LinkKind("play", MapPlay, (_open_play,), packed=True),
    LinkKind(
        "players",
        SeenMap,
        (_open_seen,),
        packed=True,
        uses_tables=False,
        keep=lambda mine, theirs: replace(mine, sent=theirs.sent, kept=True),
    ),
]


def shares_of(on: OpenMap, *, for_players: bool) -> Sequence[Share[Any]]:
    seen, play = on.seen(), on.play
    hint = tr("Only what is revealed.")
    if seen.sheet.picture:
        hint = tr("Only what is revealed is shown, but the book’s own picture is public.")
    shares: list[Share[Any]] = [Share(tr("The players’ map"), seen, hint, audience="players")]
    if any(each.text for each in seen.places):
        places = tuple(replace(each, text="") for each in seen.places)
        bare = replace(seen, places=places, party=seen.party and replace(seen.party, text=""))
        hint = tr("A shorter link, with only names and terrain.")
        shares.append(Share(tr("The players’ map alone"), bare, hint, audience="players"))
    if for_players or play.sent:
        return shares
    if on.plan.fill and play.seed:
        hint = tr("As its seed first rolls it, with none of your changes.")
        shares.append(Share(tr("This land"), SeedLink(play.seed), hint, audience="gm"))
    hint = tr("With what is revealed, your notes and your changes.")
    return [*shares, Share(tr("This map as it stands"), play, hint, audience="gm")]

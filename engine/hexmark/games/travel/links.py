"""The travel tool's links: a world, the party, the journey and a player's map."""

from dataclasses import asdict, dataclass, field, fields, replace

from hexmark.book.turn import Turn
from hexmark.dice.chances import percent
from hexmark.dice.seeds import Seed
from hexmark.games.travel.calculators import CALCULATORS, backdrop, calculator_share
from hexmark.games.travel.rules.chances import outlooks
from hexmark.games.travel.rules.journey import HOURS_A_DAY, Journey, Options
from hexmark.games.travel.rules.known import KnownMap
from hexmark.games.travel.rules.numbers import ApUse, number
from hexmark.games.travel.rules.party import Party
from hexmark.games.travel.rules.start import SAMPLE_PARTY, set_out
from hexmark.games.travel.views.view import TravelScene, for_players
from hexmark.host.contract import LinkKind, Opened, Share
from hexmark.host.drawing.later import finish


@dataclass(frozen=True, kw_only=True)
class WorldLink(Options):
    seed: Seed


def _open_world(link: WorldLink, turn: Turn) -> Opened[Journey]:
    options = Options(**{each.name: getattr(link, each.name) for each in fields(Options)})
    state, book = set_out(turn, link.seed, SAMPLE_PARTY, options), turn.book
    moves = state.ap // ApUse.MOVE.cost(book)
    dusk = (state.hour + state.ap * number(book, "Hours per AP")) % HOURS_A_DAY
    figures = {
        "start": state.known.here.name or state.terrain.phrase,
        "ap": state.ap,
        "hexes": moves,
        "miles": moves * number(book, "Miles per hex"),
        "dawn": f"{state.hour:02}:00",
        "dusk": f"{dusk:02}:00",
    }
    return Opened(state, figures=figures)


@dataclass(frozen=True)
class ChancesLink:
    """The chance of an encounter, and of a good one, for each action."""


def _open_chances(_link: ChancesLink, turn: Turn) -> Opened[Journey]:
    figures = {}
    for outlook in finish(outlooks(turn.book)):
        name = outlook.occasion.lower().replace(" ", "_")
        figures[name] = percent(outlook.encounter)
        figures[f"{name}_good"] = "unknown" if outlook.good is None else percent(outlook.good)
    return Opened(backdrop(turn), {"tab": "setup", "chances": True}, figures)


@dataclass(frozen=True)
class PartyLink:
    party: Party
    options: Options = field(default_factory=Options)


def _open_party(link: PartyLink, turn: Turn) -> Opened[Journey]:
    state = replace(backdrop(turn, link.party), options=link.options)
    state.validate()
    return Opened(state, {"tab": "party"})


def _open_journey(state: Journey, _turn: Turn) -> Opened[Journey]:
    return Opened(state)


def _open_players_map(known: KnownMap, turn: Turn) -> Opened[Journey]:
    return Opened(replace(backdrop(turn), handout=known, only_a_map=True), {"whole_map": True})


# The second version of a packed kind is the abridged one.
LINKS: tuple[LinkKind[Journey], ...] = (
    LinkKind("world", WorldLink, [_open_world]),
    *CALCULATORS,
    LinkKind("chances", ChancesLink, [_open_chances]),
    LinkKind("party", PartyLink, [_open_party], packed=True),
    LinkKind("journey", Journey, [_open_journey] * 2, packed=True, abridged=True),
    LinkKind("map", KnownMap, [_open_players_map], packed=True, uses_tables=False),
)


def shares(scene: TravelScene) -> list[Share[Journey]]:
    state = scene.state
    players_map: Share[Journey] = Share(
        "The players' map",
        state.handout or state.known,
        "Only what they have seen, and no seed.",
        audience="players",
    )
    if for_players(state, scene.view):
        return [players_map]
    world = WorldLink(seed=state.world.seed, **asdict(state.options))
    party = PartyLink(state.party, state.options)
    return [
        *calculator_share(state),
        players_map,
        Share("The party", party, "Their sheets, as they stand.", audience="players"),
        Share(
            "This world", world, "A fresh journey. Whoever has it can lift the fog.", audience="gm"
        ),
        Share("The journey so far", state, "Everything, with the seed and notes.", audience="gm"),
    ]

"""The city's links: a deal, a game, a party, a players' map, and a worked example's play."""

from dataclasses import asdict, dataclass, field, replace
from typing import Annotated

from hexmark.base.errors import Refusal
from hexmark.base.shapes import Length
from hexmark.book.turn import Turn
from hexmark.dice.seeds import Seed
from hexmark.games.city.rules.deck import Layout
from hexmark.games.city.rules.founding import first_morning, new_city
from hexmark.games.city.rules.moves import move
from hexmark.games.city.rules.nights import end_day, sleep
from hexmark.games.city.rules.places import PLACES, Place
from hexmark.games.city.rules.players import PlayerMap
from hexmark.games.city.rules.routes import paid_routes, price
from hexmark.games.city.rules.state import City, Members, Options
from hexmark.games.city.rules.streets import faces_of, player_map, streets_of
from hexmark.games.city.views.directions import stops_of
from hexmark.games.city.views.faces import drawn_faces
from hexmark.games.city.views.view import CityView, dungeon_for_players, for_players
from hexmark.games.dungeon.links import NUMBERED, RETRACED
from hexmark.games.dungeon.rules import sketch
from hexmark.host.contract import LinkKind, Opened, Share, with_repeats
from hexmark.host.drawing.scene import Scene

# The board that stands behind a link which brings none of its own.
_STAND_IN = "everlight"


@dataclass(frozen=True)
class Deal:
    seed: Seed
    home_by_centre: bool = False
    wilderness: bool = False
    resources: bool = False


@dataclass(frozen=True)
class DealtCards:
    """A deal that today's deck would no longer give."""

    seed: Seed
    layout: Layout
    options: Options


@dataclass(frozen=True)
class Party:
    members: Members
    options: Options = field(default_factory=Options)


@dataclass(frozen=True)
class Play:
    seed: Seed
    # With commas between: a place, free-home, free-work, end, late (declining a route) or sleep.
    steps: Annotated[str, Length(0, 500)] = ""
    # A card to show the route to.
    to: Place | None = None


def _open_deal(deal: Deal, turn: Turn) -> Opened[City]:
    options = Options(deal.home_by_centre, deal.wilderness, deal.resources)
    return Opened(replace(new_city(turn, deal.seed), options=options))


def _open_cards(dealt: DealtCards, turn: Turn) -> Opened[City]:
    return Opened(first_morning(turn.book, dealt.seed, dealt.layout, dealt.options))


def _open_game(game: City, _turn: Turn) -> Opened[City]:
    return Opened(game)


def _open_party(party: Party, turn: Turn) -> Opened[City]:
    city = replace(new_city(turn, _STAND_IN), members=party.members, options=party.options)
    return Opened(city, {"tab": "party"})


def _open_map(seen: PlayerMap, turn: Turn) -> Opened[City]:
    return Opened(replace(new_city(turn, _STAND_IN), handout=seen, only_a_map=True))


def _open_dungeon_map(seen: sketch.PlayerMap, turn: Turn) -> Opened[City]:
    return Opened(replace(new_city(turn, _STAND_IN), dungeon_handout=seen, only_a_map=True))


def _take_step(city: City, turn: Turn, step: str) -> City:
    if step == "sleep":
        return sleep(city, turn)
    if step in ("end", "late"):
        return end_day(city, turn, decline_route=step == "late")
    for place in PLACES:
        if step in (place, f"free-{place}"):
            return move(city, turn, to=place, free=step != place)
    raise Refusal(f"“{step}” is not a step that the party can take.", "steps")


def _open_play(play: Play, turn: Turn) -> Opened[City]:
    city, turn = new_city(turn, play.seed), turn.seeded(play.seed, "city", "play")
    figures: dict[str, object] = {}
    for count, step in enumerate(play.steps.lower().replace(",", " ").split(), 1):
        before, city = city, _take_step(city, turn, step)
        face = next(
            each for each in drawn_faces(faces_of(city, turn.book)) if each.place == city.at
        )
        figures |= {
            f"cost_{count}": before.shifts - city.shifts,
            f"shifts_{count}": city.shifts,
            f"district_{count}": face.name,
            f"district_cost_{count}": face.cost,
        }
    interrupted = " and ".join(who.name for who in city.members if who.interrupted)
    figures |= {"day": city.day, "shifts": city.shifts, "interrupted": interrupted or "nobody"}
    if play.to and (route := paid_routes(city, streets_of(city, turn.book)).get(play.to)):
        figures |= {"route": stops_of(route), "route_cost": price(route)}
    return Opened(city, {"target": play.to}, figures)


# The second version of a packed kind is the abridged one.
LINKS: tuple[LinkKind[City], ...] = (
    LinkKind("deal", Deal, [_open_deal]),
    LinkKind("cards", DealtCards, [_open_cards], packed=True),
    LinkKind("game", City, [_open_game] * 2, packed=True, abridged=True, short_form=RETRACED),
    LinkKind("party", Party, [_open_party], packed=True),
    LinkKind("map", PlayerMap, [_open_map], packed=True, uses_tables=False),
    LinkKind(
        "dungeon-map",
        sketch.PlayerMap,
        [_open_dungeon_map] * 2,
        packed=True,
        abridged=True,
        short_form=NUMBERED,
        uses_tables=False,
    ),
    LinkKind("play", Play, [with_repeats(_open_play), _open_play]),
)


def shares(scene: Scene[City, CityView]) -> list[Share[City]]:
    city = scene.state
    players: list[Share[City]] = []
    if below := dungeon_for_players(city, scene.view):
        players.append(
            Share(
                "Players' map of the dungeon",
                below,
                "Only what they have seen.",
                audience="players",
            )
        )
    if not city.dungeon_handout:
        seen = city.handout or player_map(city, scene.book)
        players.append(
            Share(
                "Players' map",
                seen,
                "Only the face-up cards, and not the seed.",
                audience="players",
            )
        )
    if for_players(city, scene.view):
        return players
    deal: Share[City] = Share(
        "This city",
        Deal(city.seed, **asdict(city.options)),
        "The same deal on its first morning. Whoever has it can turn every card.",
        shows_the_same=lambda opened: opened.layout == city.layout,
        results=DealtCards(city.seed, city.layout, city.options),
        audience="gm",
    )
    return [
        *players,
        Share("The party", Party(city.members, city.options), audience="players"),
        deal,
        Share("The game so far", city, "It holds your notes and every card.", audience="gm"),
    ]

"""Starting a game."""

from dataclasses import replace

from hexmark.base.errors import Refusal
from hexmark.book.rulebook import Rulebook
from hexmark.book.turn import Turn
from hexmark.dice.seeds import Seed, fresh_seed
from hexmark.games.city.rules.deck import Layout, deal
from hexmark.games.city.rules.nights import morning_shifts
from hexmark.games.city.rules.numbers import number
from hexmark.games.city.rules.party import recruit
from hexmark.games.city.rules.state import City, Members, Options

_SAMPLE_PARTY = ("Juno", "Marek", "Odile")


def first_morning(book: Rulebook, seed: str, layout: Layout, options: Options) -> City:
    """C-a: a day starts at Home."""
    return City(
        seed,
        layout,
        tuple(recruit(book, name) for name in _SAMPLE_PARTY),
        morning_shifts(book, late=False),
        number(book, "Free trips Home"),
        number(book, "Free trips to Work"),
        options,
    )


def new_city(turn: Turn, seed: str) -> City:
    return first_morning(turn.book, seed, deal(turn.book, seed), Options())


def rested(members: Members) -> Members:
    """The same people, as they would arrive in another city."""
    return tuple(replace(who, interrupted=False, downtime=()) for who in members)


def deal_city(city: City, turn: Turn, *, seed: Seed | None = None) -> City:
    """Start again on a new board, with the same party and options."""
    seed = seed.strip() if seed else fresh_seed(turn.dice.stream)
    turn.log(f"A new city is dealt from the seed {seed}.", "C-h")
    return replace(new_city(turn, seed), members=rested(city.members), options=city.options)


def put_away_handout(city: City, turn: Turn) -> City:
    if city.only_a_map:
        raise Refusal("This is the players' map alone, with no city behind it.")
    turn.log("The players' map is put away.", "C-h")
    return replace(city, handout=None, dungeon_handout=None)

"""The twelve uses of a Travel Die, and the effects that they leave."""

from dataclasses import dataclass
from enum import StrEnum

from hexmark.games.travel import SYMBOLS, Symbol
from hexmark.games.travel.rules.checks import Peril, Text
from hexmark.games.travel.rules.party import Positive


class Ability(StrEnum):
    """T12: two to a face, in the order of the faces."""

    INITIATIVE = "initiative"
    AGGRESSIVE_ROUTE = "aggressive-route"
    DEFENSIBLE_ROUTE = "defensible-route"
    EASIER_PERIL = "easier-peril"
    HIGH_GROUND = "high-ground"
    GOOD_WEATHER = "good-weather"
    LIE_LOW = "lie-low"
    DUSK_MAGIC = "dusk-magic"
    FREE_MOVE = "free-move"
    DRAW_CARDS = "draw-cards"
    PLAY_PERIL = "play-peril"
    ROT_WARD = "rot-ward"

    @property
    def face(self) -> Symbol:
        return SYMBOLS[ABILITIES.index(self) // 2]

    @property
    def label(self) -> str:
        return _WORDS[self][0]

    def promise(self, amount: int) -> str:
        return _WORDS[self][1].format(amount)


ABILITIES = tuple(Ability)
_WORDS = {
    Ability.INITIATIVE: ("Initiative", "the party acts first in the next combat"),
    Ability.AGGRESSIVE_ROUTE: ("Aggressive route", "+{} Sword until turn two of the next combat"),
    Ability.DEFENSIBLE_ROUTE: ("Defensible route", "+{} Shield until turn two of the next combat"),
    Ability.EASIER_PERIL: ("Easier Peril", "the next Peril has {} less difficulty"),
    Ability.HIGH_GROUND: ("High ground", "Scout for the next {} AP"),
    Ability.GOOD_WEATHER: ("Good weather", "the weather grows milder"),
    Ability.LIE_LOW: ("Lie low", "Stealth for the next {} AP"),
    Ability.DUSK_MAGIC: ("Magic at dusk", "{} temporary Magic each at dusk"),
    Ability.FREE_MOVE: ("Free Move", "the next Move costs no AP"),
    Ability.DRAW_CARDS: ("Draw cards", "everyone draws a card, for a ritual or for combat"),
    Ability.PLAY_PERIL: ("Play a Peril", "a Peril falls on a creature or a hex"),
    Ability.ROT_WARD: ("Rot ward", "no Rot day damage for the rest of today"),
}
# The row of the numbers table that gives an ability its size.
AMOUNTS = {
    Ability.AGGRESSIVE_ROUTE: "Route bonus",
    Ability.DEFENSIBLE_ROUTE: "Route bonus",
    Ability.EASIER_PERIL: "Peril eased by",
    Ability.HIGH_GROUND: "High ground AP",
    Ability.LIE_LOW: "Lie low AP",
    Ability.DUSK_MAGIC: "Dusk Magic",
}

FOR_BATTLE = (Ability.INITIATIVE, Ability.AGGRESSIVE_ROUTE, Ability.DEFENSIBLE_ROUTE)
# These are used up as AP is spent.
CONDITIONS = (Ability.HIGH_GROUND, Ability.LIE_LOW)
# These do not outlast a long rest.
FOR_TODAY = (*CONDITIONS, Ability.FREE_MOVE, Ability.ROT_WARD)


@dataclass(frozen=True)
class Effect:
    """An ability that stands until it is used or lapses."""

    ability: Ability
    amount: Positive = 1
    # For a played Peril: what it is, and the creature or hex on which it falls.
    peril: Peril | None = None
    target: Text = ""

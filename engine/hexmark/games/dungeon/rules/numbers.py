"""The chapter's figures and dice, read from the rulebook, and all else that it needs of it."""

import re
from dataclasses import dataclass

from hexmark.base.errors import Refusal
from hexmark.base.last_answer import last_answer
from hexmark.book.needs import Need, number_from
from hexmark.book.rulebook import Rulebook
from hexmark.dice.notation import parse
from hexmark.dice.source import Die
from hexmark.games.dungeon.rules.grid import LONGEST_WALL

HIGHEST_LEVEL = 99

_NUMBERS = "dungeon-numbers"


def _sides(text: str) -> int:
    die = re.fullmatch(r"1?d([0-9]{1,2})", text.strip().lower())
    if die is None or not 1 <= int(die[1]) <= LONGEST_WALL:
        raise Refusal(f"“{text}” is not one die of up to {LONGEST_WALL} sides, such as d6.")
    return int(die[1])


@dataclass(frozen=True)
class Numbers:
    size_dice: tuple[Die, Die]
    count_roll: str
    exits_roll: str
    level_roll: str
    boss_side: int
    boss_level: int


@last_answer
def numbers_in(book: Rulebook) -> Numbers:
    sides = _sides(book.value(_NUMBERS, "Room size die"))
    return Numbers(
        size_dice=(Die(sides, tag="X"), Die(sides, tag="Y")),
        count_roll=book.value(_NUMBERS, "Room count"),
        exits_roll=book.value(_NUMBERS, "Room exits"),
        level_roll=book.value(_NUMBERS, "Dungeon level"),
        boss_side=book.number(_NUMBERS, "Boss room side"),
        boss_level=book.number(_NUMBERS, "Boss level"),
    )


NEEDS = (
    Need(
        _NUMBERS,
        rolls=False,
        rows={
            "Room size die": _sides,
            "Room count": parse,
            "Room exits": parse,
            "Dungeon level": parse,
            "Boss room side": number_from(1, LONGEST_WALL),
            "Boss level": number_from(0, HIGHEST_LEVEL),
        },
    ),
    *(
        Need(f"dungeon-{name}")
        for name in ("theme", "rooms", "doors", "contents", "secrets", "bosses")
    ),
)

"""A whole dungeon at once: a crawl in which the seed picks the exits."""

from dataclasses import dataclass, replace

from hexmark.book.rulebook import Rulebook
from hexmark.book.turn import Turn
from hexmark.dice.seeds import Seed
from hexmark.dice.source import Dice
from hexmark.dice.streams import Stream
from hexmark.games.dungeon.rules.crawl import begin, roll_the_rest
from hexmark.games.dungeon.rules.digging import Dig
from hexmark.games.dungeon.rules.picking import dig_the_rest
from hexmark.games.dungeon.rules.plan import Count, Plan
from hexmark.games.dungeon.rules.state import Dungeon, DungeonOptions, Level, ThemeRoll


@dataclass(frozen=True)
class Recipe:
    """All that decides a dungeon. These are the parameters of its link."""

    seed: Seed
    rooms: Count | None = None
    level: Level | None = None
    theme: ThemeRoll = "mixed"
    every_door: bool = False


def recipe_of(dungeon: Dungeon) -> Recipe:
    return Recipe(
        dungeon.seed,
        dungeon.plan.count,
        dungeon.level,
        dungeon.theme_roll,
        dungeon.options.every_door,
    )


def begin_from(recipe: Recipe, turn: Turn) -> Dungeon:
    return begin(
        turn,
        recipe.seed,
        level=recipe.level,
        rooms=recipe.rooms,
        theme=recipe.theme,
        options=DungeonOptions(recipe.every_door),
    )


def generate(recipe: Recipe, turn: Turn) -> Dungeon:
    """D1-D6 from start to finish."""
    return replace(roll_the_rest(begin_from(recipe, turn), turn), untried=())


def lay_out(book: Rulebook, seed: str, rooms: int) -> Plan:
    """The plan that `generate` makes from this seed, without its key."""
    dig = Dig.start(Turn(book, Dice(Stream(seed))), seed, rooms)
    dig_the_rest(dig, every_door=False)
    return dig.plan()

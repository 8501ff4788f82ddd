"""The generator's one job: to pick the exits that a party would pick in a crawl."""

from hexmark.dice.streams import Stream
from hexmark.games.dungeon.rules.digging import Dig
from hexmark.games.dungeon.rules.plan import RoomKind

# The more exits are weighed at once, the tighter the map and the more of them collapse.
_WEIGHED = 2


def dig_the_rest(dig: Dig, *, every_door: bool) -> None:
    while kind := dig.next_kind(every_door=every_door):
        dig.open(_pick(dig, kind), kind)


def _pick(dig: Dig, kind: RoomKind) -> int:
    if kind == "boss":
        return _deepest(dig)
    stream = Stream(dig.seed, "pick", len(dig.rooms), len(dig.unexplored))
    starter = dig.rooms[0]

    def distance(at: int) -> int:
        x, y = dig.exits[at].beyond
        return (2 * x - starter.w) ** 2 + (2 * y - starter.h) ** 2

    return min([stream.choice(dig.unexplored) for _ in range(_WEIGHED)], key=distance)


def _deepest(dig: Dig) -> int:
    """The exit with the most doors between it and the starter room."""
    depths = {0: 0}
    # Exits are listed by the age of their rooms, but for hidden ones.
    for way in sorted(dig.exits, key=lambda way: way.room):
        if way.to is not None:
            depths[way.to] = depths[way.room] + 1
    return max(dig.unexplored, key=lambda at: depths[dig.exits[at].room])

"""Draws rooms and exits by D1-D5. No table is read here, so editing one moves no wall."""

from collections.abc import Sequence
from dataclasses import replace

from hexmark.base.errors import Refusal
from hexmark.book.turn import Turn
from hexmark.dice.streams import Stream
from hexmark.games.dungeon.rules.grid import OPPOSITE, SIDES, Side, Size, Square
from hexmark.games.dungeon.rules.ground import Ground
from hexmark.games.dungeon.rules.numbers import numbers_in
from hexmark.games.dungeon.rules.plan import Exit, Plan, Room, RoomKind, next_kind

# Free ground this deep beyond a wall is as good as any.
_ROOMY = 3
# Every wall's length divides it, so each place for the way in is as likely as the next.
_LEANS = 232_792_560


class Dig:
    """A plan while it is being added to: by one room in a crawl, or by all in the generator."""

    def __init__(self, turn: Turn, seed: str, count: int) -> None:
        self.seed = seed
        self.count = count
        self.rooms: list[Room] = []
        self.exits: list[Exit] = []
        # Places in `exits`.
        self.unexplored: list[int] = []
        self._turn = turn
        self._numbers = numbers_in(turn.book)
        self._ground = Ground()
        self._kept_size: Size | None = None

    @classmethod
    def start(cls, turn: Turn, seed: str, count: int, size: Size | None = None) -> "Dig":
        """D2: the starter room, with an exit on each side."""
        dig = cls(turn, seed, count)
        rolling = turn.seeded(seed, "layout", 0)
        # Rolled even if it is given, as the exits are placed by what follows in the stream.
        rolled = dig._roll_size(rolling)
        dig._add_room(Room(0, 0, *(size or rolled), "start"))
        dig._cut_exits(SIDES, len(SIDES), rolling.dice.stream)
        return dig

    @classmethod
    def resume(cls, turn: Turn, seed: str, plan: Plan) -> "Dig":
        dig = cls(turn, seed, plan.count)
        dig._kept_size = plan.kept_size
        for room in plan.rooms:
            dig._add_room(room)
        for way in plan.exits:
            dig._add_exit(way)
        return dig

    def plan(self) -> Plan:
        return Plan(self.count, tuple(self.rooms), tuple(self.exits), self._kept_size)

    def open(
        self, at: int, kind: RoomKind, size: Size | None = None, exits: int | None = None
    ) -> None:
        """D3-D5, D-d: draw a room behind an unexplored exit, or find that it has collapsed.

        Its `size` and number of `exits` are rolled, unless they are given.
        """
        way, number = self.exits[at], len(self.rooms)
        rolling = self._turn.seeded(self.seed, "layout", number)
        if kind == "boss":
            size = size or (self._numbers.boss_side, self._numbers.boss_side)
        else:
            size = size or self._kept_size or self._roll_size(rolling)
        walls = Stream(self.seed, "walls", number)
        self.unexplored.remove(at)
        self._ground.release(way.beyond)
        found = self._ground.find_place(way.beyond, way.side, size, walls.below(_LEANS))
        if kind != "boss":
            self._kept_size = None if found else size
        if found is None:
            self.exits[at] = replace(way, collapsed=True)
            self._ground.take([way.beyond])
        else:
            place, passage = found
            self.exits[at] = Exit(
                way.room, way.side, way.beyond, number, passage, hidden=way.hidden
            )
            self._ground.take(passage)
            self._add_room(room := Room(place.x, place.y, place.w, place.h, kind))
            if kind == "room":
                self._roll_exits(
                    room.facing(passage[-1]) if passage else OPPOSITE[way.side], walls, exits
                )
        self._keep_a_way_on()

    def collapse(self, at: int) -> None:
        """For an exit that is known to have collapsed when it was tried."""
        self.unexplored.remove(at)
        self.exits[at] = replace(self.exits[at], collapsed=True)
        self._keep_a_way_on()

    def _keep_a_way_on(self) -> None:
        if not self.unexplored and self.rooms[-1].kind in ("start", "room"):
            self._find_hidden_door()

    def next_kind(self, *, every_door: bool) -> RoomKind | None:
        return next_kind(self.rooms, self.count, every_door=every_door) if self.unexplored else None

    def _roll_size(self, rolling: Turn) -> Size:
        """D1: one die for X and one for Y."""
        w, h = rolling.dice.roll(f"Size of room {len(self.rooms)}", *self._numbers.size_dice)
        return w, h

    def _roll_exits(self, way_in: Side, walls: Stream, rolled: int | None) -> None:
        """D3, D-b: the newest room's exits, besides the way in."""
        number = len(self.rooms) - 1
        if rolled is None:
            rolling = self._turn.seeded(self.seed, "exits", number)
            rolled = rolling.roll(self._numbers.exits_roll, f"Exits of room {number}")
        if rolled > 0:
            others = [side for side in SIDES if side != way_in]
            self._cut_exits(walls.shuffled(others), rolled, walls)

    def _cut_exits(self, sides: Sequence[Side], wanted: int, walls: Stream) -> None:
        """D-b, D-c: one exit to a wall, on those with the most free ground beyond."""
        number = len(self.rooms) - 1
        spots = {side: self._roomiest(self.rooms[number], side) for side in sides}
        chosen = sorted(sides, key=lambda side: -spots[side][0])[:wanted]
        for side in SIDES:
            if side in chosen:
                clearance, squares = spots[side]
                self._add_exit(Exit(number, side, walls.choice(squares), collapsed=not clearance))

    def _roomiest(self, room: Room, side: Side) -> tuple[int, list[Square]]:
        """The deepest free ground beyond a wall, and the squares where it starts."""
        squares = room.beyond(side)
        depths = [self._ground.clearance(square, side, _ROOMY) for square in squares]
        best = max(depths)
        return best, [square for square, deep in zip(squares, depths, strict=True) if deep == best]

    def _find_hidden_door(self) -> None:
        """D-e: in the outward wall of the room furthest north, east, south or west."""
        stream = Stream(self.seed, "hidden", len(self.exits))
        used = {(way.room, way.side) for way in self.exits if not way.collapsed}
        outermost = {
            side: sorted(enumerate(self.rooms), key=lambda each: -each[1].reach(side))
            for side in stream.shuffled(SIDES)
        }
        # Passages can wrap a wall, and then the next furthest has to serve.
        for rank in range(len(self.rooms)):
            for side, rooms in outermost.items():
                number, room = rooms[rank]
                clearance, squares = self._roomiest(room, side)
                if clearance == _ROOMY and (number, side) not in used:
                    self._add_exit(Exit(number, side, stream.choice(squares), hidden=True))
                    return
        raise Refusal("The map has no room to go on that way. Undo, and take another exit.")

    def _add_room(self, room: Room) -> None:
        self.rooms.append(room)
        self._ground.take(room.squares())

    def _add_exit(self, way: Exit) -> None:
        """D-c: the square beyond a door is kept free."""
        if way.unexplored:
            self.unexplored.append(len(self.exits))
        self.exits.append(way)
        self._ground.take((way.beyond, *way.passage))

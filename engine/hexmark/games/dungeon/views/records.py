"""A dungeon as plain data, for the JSON export and the command line."""

from collections.abc import Sequence

from hexmark.games.dungeon.rules.grid import Rectangle
from hexmark.games.dungeon.rules.sketch import Doorway, Sketch, whole_sketch
from hexmark.games.dungeon.rules.state import Dungeon
from hexmark.games.dungeon.views.key import key_entries


def dungeon_record(dungeon: Dungeon) -> dict[str, object]:
    sketch = whole_sketch(dungeon)
    rooms = [
        {
            **_room(entry.number, entry.room),
            "kind": entry.room.kind,
            "level": entry.level,
            "name": entry.stock.name,
            "detail": entry.stock.detail,
            "contents": entry.stock.contents,
            "contents_kind": entry.stock.kind,
            "facts": dict(entry.stock.facts),
            "secret": entry.stock.secret,
            "note": entry.stock.note,
        }
        for entry in key_entries(dungeon, sketch, range(len(dungeon.key)))
    ]
    exits = [
        {**_exit(way), "door": door.text}
        for way, door in zip(sketch.doorways, dungeon.doors, strict=True)
    ]
    return {
        "seed": dungeon.seed,
        "theme": dungeon.theme,
        "level": dungeon.level,
        "rooms": rooms,
        "links": _links(sketch.doorways),
        "exits": exits,
    }


def sketch_record(sketch: Sketch) -> dict[str, object]:
    return {
        "rooms": [_room(room.number, room) for room in sketch.rooms],
        "links": _links(sketch.doorways),
        "exits": [_exit(way) for way in sketch.doorways],
    }


def _room(number: int, room: Rectangle) -> dict[str, object]:
    return {"id": number, "x": room.x, "y": room.y, "w": room.w, "h": room.h}


def _exit(way: Doorway) -> dict[str, object]:
    return {
        "room": way.room,
        "side": way.side,
        "beyond": way.beyond,
        "state": way.mark,
        "to": way.to,
    }


def _links(doorways: Sequence[Doorway]) -> list[dict[str, object]]:
    return [
        {"a": way.room, "b": way.to, "passage": way.passage}
        for way in doorways
        if way.to is not None
    ]

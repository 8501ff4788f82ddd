"""Universal VTT: the walls and doors that a virtual tabletop needs for line of sight."""

import math

from hexmark.games.dungeon.rules.sketch import Sketch
from hexmark.games.dungeon.views.walls import chained, door_edge, walls_of
from hexmark.host.drawing.pictures import LONGEST_SIDE

_PIXELS_PER_SQUARE = 100


def pixels_per_square(frame: tuple[int, int, int, int]) -> int:
    """A whole number, so that the picture's grid meets the tabletop's."""
    return max(1, min(_PIXELS_PER_SQUARE, LONGEST_SIDE // max(frame[2:])))


def universal_vtt(sketch: Sketch, frame: tuple[int, int, int, int]) -> dict[str, object]:
    """All but the `image`. A door that leads nowhere on this map is left as wall."""
    west, north, width, height = frame

    def point(x: float, y: float) -> dict[str, float]:
        return {"x": x - west, "y": y - north}

    # Importers turn an open portal into a window, so an open doorway is only a gap.
    doors = [door_edge(way) for way in sketch.doorways if way.to is not None and way.mark != "open"]
    return {
        "format": 0.3,
        "resolution": {
            "map_origin": {"x": 0, "y": 0},
            "map_size": {"x": width, "y": height},
            "pixels_per_grid": pixels_per_square(frame),
        },
        "line_of_sight": [
            [point(*corner) for corner in line]
            for line in chained(walls_of(sketch, open_unexplored=False))
        ],
        "objects_line_of_sight": [],
        "portals": [
            {
                "position": point((start[0] + end[0]) / 2, (start[1] + end[1]) / 2),
                "bounds": [point(*start), point(*end)],
                "rotation": math.pi / 2 if start[0] == end[0] else 0,
                "closed": True,
                "freestanding": False,
            }
            for start, end in doors
        ],
        "environment": {"baked_lighting": True, "ambient_light": "ffffffff"},
        "lights": [],
    }

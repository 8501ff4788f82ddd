"""The gaps that revealed places make in the fog over a picture."""

from collections.abc import Iterator, Sequence
from math import ceil, hypot

from hexmark.tools.maps.sheet import WHOLE, Area, Picture

# A point shows the widest of these circles that keeps clear of every other place. They are few,
# so that a circle's size does not say how far off a hidden place is.
_RADII = (800, 600, 400, 300, 200, 100, 50)
# Scaling blurs a pixel into its neighbours, so the fog laps this far past a hidden place. The page
# cuts a picture at no fewer than this many pixels, if it has them: see map-pictures.js.
_BLUR, _CUT_PIXELS = 3, 2048


def _less(area: Area, hole: Area) -> Iterator[Area]:
    left, right = max(area.left, hole.left), min(area.right, hole.right)
    top, bottom = max(area.top, hole.top), min(area.bottom, hole.bottom)
    if left >= right or top >= bottom:
        yield area
        return
    around = (
        area._replace(bottom=top),
        area._replace(top=bottom),
        Area(area.left, top, left, bottom),
        Area(right, top, area.right, bottom),
    )
    yield from (each for each in around if each.size)


def open_boxes(picture: Picture, shown: Sequence[Area], hidden: Sequence[Area]) -> list[Area]:
    """A hidden rectangle covers whatever it overlaps, but for a smaller place that is within it."""
    scale = min(1, _CUT_PIXELS / max(picture.width, picture.height))
    x, y = (ceil(_BLUR * WHOLE / (side * scale)) for side in (picture.width, picture.height))
    found: list[Area] = []
    for area in (each for each in shown if each.size):
        pieces = [area]
        for other in hidden:
            if other.size and not (other.holds(area) and other != area):
                hole = Area(other.left - x, other.top - y, other.right + x, other.bottom + y)
                pieces = [piece for each in pieces for piece in _less(each, hole)]
        found += pieces
    return found


def open_round(picture: Picture, point: Area, others: Sequence[Area]) -> Area | None:
    """A point within a rectangle opens nothing: those pixels are the rectangle's."""
    longer = max(picture.width, picture.height)
    across, down = picture.width / longer, picture.height / longer

    def room(other: Area) -> float:
        x = max(other.left - point.left, point.left - other.right, 0) * across
        y = max(other.top - point.top, point.top - other.bottom, 0) * down
        return 0.9 * hypot(x, y) if other.size else hypot(x, y) / 2

    most = min(map(room, others), default=WHOLE)
    if not (radius := next((each for each in _RADII if each <= most), 0)):
        return None
    x, y = min(WHOLE, int(radius / across)), min(WHOLE, int(radius / down))
    return Area(point.left - x, point.top - y, point.left + x, point.top + y)

"""What players get of a picture.

A revealed place's gap in the fog is the same whatever is hidden, so its shape tells nothing. A
hidden place that lies in a gap is painted over by the page: see retouching.js.
"""

from collections.abc import Iterator, Sequence

from hexmark.tools.maps.sheet import WHOLE, Area, MapPicture

# How far a point reaches, in ten-thousandths of the picture's longer side.
_REVEALED_REACH, _HIDDEN_REACH = 500, 300


def _overlap(one: Area, other: Area) -> bool:
    across = one.left < other.right and other.left < one.right
    return across and one.top < other.bottom and other.top < one.bottom


def _less(area: Area, hole: Area) -> Iterator[Area]:
    if not _overlap(area, hole):
        yield area
        return
    top, bottom = max(area.top, hole.top), min(area.bottom, hole.bottom)
    around = (
        area._replace(bottom=top),
        area._replace(top=bottom),
        Area(area.left, top, max(area.left, hole.left), bottom),
        Area(min(area.right, hole.right), top, area.right, bottom),
    )
    yield from (each for each in around if each.size)


def _without(area: Area, holes: Sequence[Area]) -> list[Area]:
    pieces = [area]
    for hole in holes:
        pieces = [piece for each in pieces for piece in _less(each, hole)]
    return pieces


def between(hidden: Sequence[Area]) -> list[Area]:
    """The whole picture, if the GM shows it, less its hidden rectangles."""
    return _without(Area(0, 0, WHOLE, WHOLE), [each for each in hidden if each.size])


def bounds(picture: MapPicture, place: Area, reach: int = _REVEALED_REACH) -> Area:
    if place.size:
        return place
    longer = max(picture.width, picture.height)
    x, y = (min(WHOLE, reach * longer // side) for side in (picture.width, picture.height))
    return Area(place.left - x, place.top - y, place.left + x, place.top + y)


def painted_over(picture: MapPicture, shown: Sequence[Area], hidden: Sequence[Area]) -> list[Area]:
    """Each hidden place that shows through a gap, less the revealed places that are within it."""
    gaps = [(each, bounds(picture, each)) for each in shown]
    found: list[Area] = []
    for place in hidden:
        area = bounds(picture, place, _HIDDEN_REACH)
        near = [(each, gap) for each, gap in gaps if _overlap(area, gap)]
        within = [gap for each, gap in near if place.holds(each) and place != each]
        found += _without(area, within) if len(near) > len(within) else []
    return found

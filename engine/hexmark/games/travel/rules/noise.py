"""Smooth random fields over the endless grid. Plain arithmetic, so the same everywhere."""

from bisect import bisect
from functools import lru_cache

from hexmark.base.hexes import Hex
from hexmark.dice.streams import Stream

_ROW_HEIGHT = 0.866
# The value below which each twentieth of the blended field falls, to within half a percent or so.
_QUANTILES = (
    *(0.0, 0.220, 0.270, 0.308, 0.341, 0.371, 0.398, 0.425, 0.450, 0.475, 0.5),
    *(0.525, 0.550, 0.575, 0.602, 0.629, 0.659, 0.692, 0.730, 0.780, 1.0),
)


@lru_cache(maxsize=4096)
def _corner(name: str, x: int, y: int) -> float:
    return Stream(name, x, y).fraction()


def _ease(start: float, end: float, part: float) -> float:
    return start + (end - start) * part * part * (3 - 2 * part)


def _smooth(name: str, x: float, y: float) -> float:
    left, top = int(x // 1), int(y // 1)
    upper = _ease(_corner(name, left, top), _corner(name, left + 1, top), x - left)
    lower = _ease(_corner(name, left, top + 1), _corner(name, left + 1, top + 1), x - left)
    return _ease(upper, lower, y - top)


def rank(name: str, at: Hex, breadth: float) -> float:
    """From 0 to 1, every part of that as common as any other, and alike over `breadth` hexes."""
    x, y = (at[0] + at[1] / 2) / breadth, at[1] * _ROW_HEIGHT / breadth
    # The finer layer is turned, so that the lattice leaves no straight edges.
    fine = _smooth(f"{name} fine", 2 * x + 1.5 * y + 0.3, 2 * y - 1.5 * x + 0.6)
    value = 0.75 * _smooth(name, x + 0.4, y + 0.7) + 0.25 * fine
    step = bisect(_QUANTILES, value) - 1
    low, high = _QUANTILES[step : step + 2]
    return (step + (value - low) / (high - low)) / (len(_QUANTILES) - 1)

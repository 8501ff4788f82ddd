"""A tool's keyed regions. Each is drawn when its value changes, and sent when the page lacks it.

A region is one element, drawn by a macro from its arguments alone. In what surrounds it, it stands
as a stub: the same element, empty, with a stamp of its content. No escaped text can look like one.
"""

import re
from collections.abc import Callable, Container, Mapping
from dataclasses import dataclass, field
from hashlib import blake2b
from typing import NamedTuple

from markupsafe import Markup, escape

_STUB = re.compile(r'<\w+ id="[^"]*" data-stub="(\w+)"></\w+>')
_TAG = re.compile(r"<\w+")
# Enough for the largest map, with every other tool. Past it, all are drawn afresh once.
_MOST_KEPT = 2000


class Region(NamedTuple):
    stamp: str
    stub: Markup
    # With stubs for those inside it.
    html: str
    inside: tuple["Region", ...]


# By its key, the last drawing of each region, with the value that it was drawn from.
Kept = dict[str, tuple[object, Region]]


@dataclass
class Canvas:
    """The regions of one drawing of a tool."""

    kept: Kept
    # Those drawn so far inside the region in hand, or else at the top.
    drawn: list[Region] = field(default_factory=list)
    # Set when a macro asks for more than its arguments, so that it must be drawn every time.
    unsteady: bool = False

    def region(self, key: str, value: object, draw: Callable[[], str]) -> Markup:
        last = self.kept.get(key)
        region = last[1] if last and last[0] == value else self._afresh(key, value, draw)
        self.drawn.append(region)
        return region.stub

    def _afresh(self, key: str, value: object, draw: Callable[[], str]) -> Region:
        outer = self.drawn, self.unsteady
        self.drawn, self.unsteady = [], False
        region = _stamped(key, str(draw()).strip(), tuple(self.drawn))
        if len(self.kept) >= _MOST_KEPT:
            self.kept.clear()
        if not self.unsteady:
            self.kept[key] = value, region
        self.drawn, self.unsteady = outer[0], outer[1] or self.unsteady
        return region

    def lacking(self, held: Container[str]) -> dict[str, str]:
        """The HTML of each region by its stamp, but for those held and all that is inside them."""
        found, waiting = {}, [*self.drawn]
        while waiting:
            if (region := waiting.pop()).html and region.stamp not in held:
                found[region.stamp] = region.html
                waiting += region.inside
        return found


def _stamped(key: str, html: str, inside: tuple[Region, ...]) -> Region:
    if not (tag := _TAG.match(html)):
        return Region("", Markup(), "", ())
    opening, rest = f'{tag[0]} id="{escape(key)}"', html[tag.end() :]
    stamp = blake2b((opening + rest).encode(errors="replace"), digest_size=6).hexdigest()
    stub = Markup(f'{opening} data-stub="{stamp}"></{tag[0][1:]}>')
    return Region(stamp, stub, f'{opening} data-region="{stamp}"{rest}', inside)


def filled(html: str, regions: Mapping[str, str]) -> str:
    """With each of these regions in its stub's place."""
    return _STUB.sub(lambda stub: filled(regions[stub[1]], regions), html)

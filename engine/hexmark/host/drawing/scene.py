"""What a view is given, and what an export gives back."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Generic, TypeVar

from hexmark.base.lineage import Postmark
from hexmark.book.rulebook import Rulebook
from hexmark.book.turn import OtherTools
from hexmark.host.drawing.later import Later

S = TypeVar("S")
V = TypeVar("V")

# Renders the template of that name with a context.
Render = Callable[[str, Mapping[str, object]], str]


@dataclass(frozen=True)
class Scene(Generic[S, V]):
    state: S
    # What is on show but is no part of the game: the open tab, the selected room.
    view: V
    book: Rulebook
    later: Later
    render: Render
    campaign: OtherTools | None = None
    # As "2026-03-14T19:30". Links cross time zones.
    utc: str = ""

    @property
    def postmark(self) -> Postmark:
        return Postmark(self.utc, self.campaign.hand if self.campaign else None)


@dataclass(frozen=True)
class Picture:
    """An SVG for the browser to turn into a PNG of this many pixels."""

    svg: str
    width: int
    height: int


@dataclass(frozen=True)
class Download:
    """A file. A `picture` is the whole of a PNG file, or the `image` field of a JSON one."""

    name: str
    media_type: str
    text: str = ""
    picture: Picture | None = None
    # The content of a file that is not text.
    base64: str = ""

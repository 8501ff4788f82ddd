"""What the worker remembers between requests."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar

from hexmark.base.errors import Refusal
from hexmark.base.language import tr
from hexmark.book.fights import fights_in
from hexmark.book.journal import Entry
from hexmark.book.rulebook import Rulebook
from hexmark.campaign.campaign import Campaign
from hexmark.campaign.records import Damaged, Unreadable, Writes
from hexmark.host.catalogue import Catalogue
from hexmark.host.drawing.later import Later
from hexmark.host.drawing.regions import Canvas, Kept
from hexmark.host.drawing.rendering import Renderer, Surroundings
from hexmark.host.drawing.scene import Render
from hexmark.host.links.making import Arrival
from hexmark.host.requests import Request
from hexmark.tables.muster_calls import Muster

V = TypeVar("V")
Reply = dict[str, Any]


@dataclass(frozen=True)
class Scratch:
    """An opened link, played in a campaign of its own that is never saved."""

    campaign: Campaign
    arrival: Arrival


@dataclass
class Session:
    tools: Catalogue
    render: Renderer
    later: Later = field(default_factory=Later)
    regions: Kept = field(default_factory=dict)
    campaign_id: str = ""
    opened: Campaign | Damaged = field(default_factory=lambda: Damaged("No campaign is open."))
    scratches: Mapping[str, Scratch] = field(default_factory=dict)
    warming: Iterator[bool] | None = None
    # Writes to campaigns other than the open one. None erases a whole campaign.
    other_writes: Mapping[str, Writes | None] = field(default_factory=dict)

    @property
    def printed(self) -> Rulebook:
        return self.tools.book

    @property
    def campaign(self) -> Campaign:
        if isinstance(self.opened, Damaged):
            raise self.opened.with_traceback(None)
        return self.opened

    def check_showing(self, request: Request) -> None:
        """A tap meant for one campaign never lands in another."""
        if request.mount.campaign and request.mount.campaign != self.campaign_id:
            raise Refusal(
                tr("That did nothing, since {name} is open now.", name=self.campaign.head.name)
            )

    def damage_report(self, request: Request, title: str, damage: Damaged) -> Reply:
        context = {
            "title": title,
            "reason": damage.reason,
            "unreadable": isinstance(damage, Unreadable),
        }
        return {
            "html": self.html("host/damaged.html", request, context),
            "view": request.mount.view,
        }

    def write(self, campaign_id: str, writes: Writes | None) -> None:
        self.other_writes = {**self.other_writes, campaign_id: writes}

    def html(self, template: str, request: Request, context: Mapping[str, object]) -> str:
        return self.renderer(request)(template, context)

    def renderer(
        self, request: Request, latest: tuple[Entry, ...] = (), canvas: Canvas | None = None
    ) -> Render:
        """For the page that made this request."""
        at = Surroundings(request.mount.root, self.printed.anchors, latest, self._fights, canvas)
        return partial(self.render, at=at)

    def _fights(self, text: str, source_id: str) -> list[Muster]:
        return fights_in(text, source_id, self.campaign.book)


def named(kind: str, choices: Mapping[str, V], name: str) -> V:
    if name not in choices:
        raise Refusal(f"There is no {kind} called {name}.")
    return choices[name]

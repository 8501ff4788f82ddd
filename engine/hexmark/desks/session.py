"""What the worker remembers between requests, and what a request and a reply hold."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

from hexmark.campaign.campaign import Campaign
from hexmark.campaign.links import Arrival
from hexmark.campaign.records import Damaged, Writes
from hexmark.core.codec import from_data
from hexmark.core.errors import Refusal
from hexmark.core.rulebook import Rulebook
from hexmark.views.later import Later
from hexmark.views.rendering import Renderer

V = TypeVar("V")
Reply = dict[str, Any]


class NeedData(Exception):
    """Only the worker can read storage and the network. It supplies this and asks again."""


@dataclass(frozen=True)
class Request:
    op: str
    # What is mounted, where the site's root is from its page, and what it has on show.
    tool: str = ""
    root: str = ""
    view: Mapping[str, object] = field(default_factory=dict)
    real_dice: bool = False
    show_journal: bool = False
    # Whether it is showing an opened link rather than the campaign.
    scratch: bool = False
    # The action or export, and the fields of its form.
    name: str = ""
    args: Mapping[str, Any] = field(default_factory=dict)
    # Faces typed so far (None to have one rolled), and whether to ask for any more.
    typed: list[str | None] = field(default_factory=list)
    ask: bool = False
    # The engine has no clock and no randomness of its own.
    now: str = ""
    entropy: str = ""
    supplied: Mapping[str, Any] = field(default_factory=dict)

    def need(self, name: str) -> Any:
        if name not in self.supplied:
            raise NeedData(name)
        return self.supplied[name]

    def fetch_edition(self, name: str) -> object:
        if (edition := self.need(f"edition/{name}")) is None:
            raise Refusal(
                "The older tables that this link uses did not download. Try again online."
            )
        return edition

    def view_as(self, view_type: type[V]) -> V:
        return from_data(view_type, dict(self.view), typed=True)


@dataclass(frozen=True)
class Scratch:
    """An opened link, played in a campaign of its own that is never saved."""

    campaign: Campaign
    arrival: Arrival


@dataclass
class Session:
    printed: Rulebook
    render: Renderer
    later: Later = field(default_factory=Later)
    campaign_id: str = ""
    opened: Campaign | Damaged = field(default_factory=lambda: Damaged("No campaign is open."))
    scratches: Mapping[str, Scratch] = field(default_factory=dict)
    warming: Iterator[bool] | None = None
    # Writes to campaigns other than the open one. None erases a whole campaign.
    other_writes: Mapping[str, Writes | None] = field(default_factory=dict)

    @property
    def campaign(self) -> Campaign:
        if isinstance(self.opened, Damaged):
            raise Damaged(self.opened.reason)
        return self.opened

    def write(self, campaign_id: str, writes: Writes | None) -> None:
        self.other_writes = {**self.other_writes, campaign_id: writes}

    def html(self, template: str, request: Request, context: Mapping[str, object]) -> str:
        self.render.root = request.root
        self.render.anchors = self.printed.anchors
        return self.render(template, context)


def named(kind: str, choices: Mapping[str, V], name: str) -> V:
    if name not in choices:
        raise Refusal(f"There is no {kind} called {name}.")
    return choices[name]

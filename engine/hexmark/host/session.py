"""What the worker remembers between requests, and what a request and a reply hold."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from hexmark.base.codec import from_data
from hexmark.base.errors import Refusal
from hexmark.book.rulebook import Rulebook
from hexmark.campaign.campaign import Campaign
from hexmark.campaign.records import Damaged, Unreadable, Writes
from hexmark.host.drawing.later import Later
from hexmark.host.drawing.rendering import Renderer
from hexmark.host.links.making import Arrival, Outdated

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
    # Whether it is on the GM's screen, in its short form.
    pinned: bool = False
    # The campaign that it was showing when it was tapped, if the page knows.
    campaign: str = ""
    # Whether to say so if the tool's secrets come from the seed that everyone knows.
    warn_of_seed: bool = False
    # Whether the reader first met it on a built page, whose sample then stays until it is played.
    as_built: bool = False
    # Whether the players' window is open.
    watched: bool = False
    # The action or export, and the fields of its form.
    name: str = ""
    args: Mapping[str, Any] = field(default_factory=dict)
    # Faces typed so far (None to have one rolled), and whether to ask the reader for any more,
    # or for anything else that is in doubt.
    typed: list[str | None] = field(default_factory=list)
    ask: bool = False
    # The engine has no clock and no randomness of its own.
    now: str = ""
    entropy: str = ""
    # The sample that this device was last shown, for as long as it has saved nothing.
    sample_seed: str = ""
    # The campaigns with play that storage has refused.
    unsaved: Sequence[str] = ()
    supplied: Mapping[str, Any] = field(default_factory=dict)

    def redirected(self) -> "Request":
        """An action or export named `tool:name` is that tool's."""
        other, _, name = self.name.rpartition(":")
        return replace(self, tool=other, name=name, view={}, watched=False) if other else self

    def need(self, name: str) -> Any:
        if name not in self.supplied:
            raise NeedData(name)
        return self.supplied[name]

    def stored(self, name: str) -> Any:
        """Something read from storage. A failed read is never taken for an empty one."""
        if (found := self.need(name)) is None:
            raise Unreadable
        return found

    def fetch_edition(self, name: str) -> object:
        """None if the site has no such edition."""
        if (edition := self.need(f"edition/{name}")) is False:
            raise Outdated(
                "This link uses tables that are not on this device. Go online and update to see it."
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
            raise self.opened.with_traceback(None)
        return self.opened

    def check_showing(self, request: Request) -> None:
        """A tap meant for one campaign never lands in another."""
        if request.campaign and request.campaign != self.campaign_id:
            raise Refusal(f"That did nothing, since {self.campaign.head.name} is open now.")

    def damage_report(self, request: Request, title: str, damage: Damaged) -> Reply:
        context = {
            "title": title,
            "reason": damage.reason,
            "unreadable": isinstance(damage, Unreadable),
        }
        return {"html": self.html("host/damaged.html", request, context), "view": request.view}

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

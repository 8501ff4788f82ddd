"""What a page asks of the engine. It is sent as one flat object."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from typing import Any, TypeVar

from hexmark.base.codec import from_data
from hexmark.base.language import tr
from hexmark.campaign.records import Unreadable
from hexmark.host.links.making import Outdated

V = TypeVar("V")


class NeedData(Exception):
    """Only the worker can read storage and the network. It supplies this and asks again."""


@dataclass(frozen=True)
class Mount:
    """A tool as it stands on a page."""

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
    # The stamps of the regions that the page has. With None, it is sent the drawing in one piece.
    held: Sequence[str] | None = None

    def view_as(self, view_type: type[V]) -> V:
        return from_data(view_type, dict(self.view), typed=True)


@dataclass(frozen=True)
class Device:
    """All that comes from outside the engine."""

    # The engine has no clock and no randomness of its own. `now` is the local time.
    now: str = ""
    utc: str = ""
    entropy: str = ""
    # The sample that this device was last shown, for as long as it has saved nothing.
    sample_seed: str = ""
    # The campaigns with play that storage has refused.
    unsaved: Sequence[str] = ()
    supplied: Mapping[str, Any] = field(default_factory=dict)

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
                tr(
                    "This link uses tables that are not on this device. "
                    "Go online and update to see it."
                )
            )
        return edition


@dataclass(frozen=True)
class Request:
    op: str
    mount: Mount = field(default_factory=Mount)
    device: Device = field(default_factory=Device)
    # The action or export, and the fields of its form.
    name: str = ""
    args: Mapping[str, Any] = field(default_factory=dict)
    # Faces typed so far (None to have one rolled), and whether to ask the reader for any more,
    # or for anything else that is in doubt.
    typed: list[str | None] = field(default_factory=list)
    ask: bool = False

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> "Request":
        mount, device = (
            {each.name: data.pop(each.name) for each in fields(part) if each.name in data}
            for part in (Mount, Device)
        )
        return cls(mount=Mount(**mount), device=Device(**device), **data)

    def on(self, **changes: Any) -> "Request":
        """The same request, on a mount that differs so."""
        return replace(self, mount=replace(self.mount, **changes))

    def redirected(self) -> "Request":
        """An action or export named `tool:name` is that tool's, in the open campaign."""
        other, _, name = self.name.rpartition(":")
        if not other:
            return self
        return replace(self, name=name).on(tool=other, view={}, watched=False, scratch=False)

"""Tools that work on whole campaigns. They have no slice, so no undo, dice or links."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from hexmark.base.codec import to_data
from hexmark.base.language import tr
from hexmark.campaign.records import Damaged
from hexmark.host.requests import Request
from hexmark.host.session import Reply, Session, named

Operation = Callable[[Session, Request], Reply]


@dataclass(frozen=True)
class CampaignTool:
    """The `TOOL` of a folder that declares `WHOLE_CAMPAIGNS`. Its fields are as in `Tool`."""

    name: str
    title: str
    view_type: type[Any]
    # It sets `sample` while there is nothing of the reader's own to show.
    context: Callable[[Session, Request], Mapping[str, object]]
    actions: Mapping[str, Operation]
    exports: Mapping[str, Operation]
    passing: tuple[str, ...] = ()
    # Whether its actions, unlike play, are stored or not done at all. It is drawn once they are.
    must_store: bool = False

    def view(self, session: Session, request: Request) -> Reply:
        try:
            context = self.context(session, request)
        except Damaged as damage:
            return session.damage_report(request, tr(self.title), damage)
        on_show = request.mount.view_as(self.view_type)
        return {
            "html": session.html(f"{self.name}/tool.html", request, {"view": on_show, **context}),
            "view": to_data(on_show),
            "passing": self.passing,
            "sample": context["sample"],
        }

    def act(self, session: Session, request: Request) -> Reply:
        reply = named("action", self.actions, request.name)(session, request)
        if self.must_store:
            return reply | {"announce": reply["toast"], "redraw": True, "must_store": True}
        return self.view(session, request) | reply

    def export(self, session: Session, request: Request) -> Reply:
        return named("export", self.exports, request.name)(session, request)

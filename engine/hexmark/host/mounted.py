"""Settles, once for each request, which tool it is for and which campaign that tool is playing."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from hexmark.campaign.campaign import Campaign, Played
from hexmark.host.catalogue import catalogue_of
from hexmark.host.contract import Tool
from hexmark.host.drawing.scene import Scene
from hexmark.host.opening import FIRST_SAMPLE_SEED
from hexmark.host.requests import Request
from hexmark.host.session import Reply, Scratch, Session, named


@dataclass(frozen=True)
class Mounted:
    session: Session
    request: Request
    tool: Tool[Any, Any]
    campaign: Campaign
    # The link that it is showing in place of the open campaign, if any.
    link: Scratch | None

    @classmethod
    def of(cls, session: Session, request: Request) -> "Mounted":
        catalogue = session.tools
        if not catalogue.has_tool(request.mount.tool):
            catalogue = catalogue_of(session.campaign.book)
        tool = catalogue.tool(request.mount.tool)
        link = (
            named("open link", session.scratches, request.mount.tool)
            if request.mount.scratch
            else None
        )
        campaign = link.campaign if link else session.campaign
        if request.mount.as_built and not (
            link or tool.secrets or campaign.has_played(tool.slice.name)
        ):
            built = Campaign.new("Built", "", FIRST_SAMPLE_SEED, session.tools).played(tool.slice)
            campaign = replace(campaign, slices={**campaign.slices, tool.slice.name: built})
        return cls(session, request, tool, campaign, link)

    @property
    def played(self) -> Played:
        return self.campaign.played(self.tool.slice)

    @cached_property
    def scene(self) -> Scene[Any, Any]:
        session, state, view = self.session, self.played.state, self.request.mount.view
        unset = {name: at for name, at in self.tool.focus(state).items() if view.get(name) is None}
        on_show = self.request.on(view={**view, **unset}).mount.view_as(self.tool.view_type)
        return Scene(
            state,
            on_show,
            self.campaign.book,
            session.later,
            session.renderer(self.request),
            self.campaign,
            self.request.device.utc,
        )

    @property
    def for_players(self) -> bool:
        decide = self.tool.for_players
        return bool(decide and decide(self.scene.state, self.scene.view))

    def changed_to(self, campaign: Campaign) -> tuple["Mounted", Reply]:
        """Play goes on from this campaign. The page holds a link's play, to outlive a reload."""
        request, focus = self.request, self.tool.focus(campaign.played(self.tool.slice).state)
        view = {k: v for k, v in request.mount.view.items() if k not in self.tool.until_played}
        moved = focus != self.tool.focus(self.played.state)
        request = request.on(view={**view, **focus} if moved else view)
        if not self.link:
            self.session.check_showing(request)
            self.session.opened = campaign
            return replace(self, request=request, campaign=campaign), {}
        link = replace(self.link, campaign=replace(campaign, writes={}))
        self.session.scratches = {**self.session.scratches, self.request.mount.tool: link}
        after = replace(self, request=request, campaign=link.campaign, link=link)
        return after, {"link_writes": campaign.writes}

    def html(self, template: str, **context: object) -> str:
        return self.session.html(template, self.request, context)

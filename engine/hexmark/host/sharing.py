"""Offers a tool's links, and opens one in a scratch campaign."""

from dataclasses import replace

from hexmark.base.errors import Refusal
from hexmark.base.language import tr
from hexmark.campaign.campaign import Campaign, Played
from hexmark.host import playing
from hexmark.host.catalogue import catalogue_of
from hexmark.host.drawing.qr import qr_code
from hexmark.host.links.making import Outdated, make_link, open_link
from hexmark.host.mounted import Mounted
from hexmark.host.requests import Request
from hexmark.host.session import Reply, Scratch, Session

DISCORD_CHARACTERS = 2000


def share(session: Session, request: Request) -> Reply:
    """`args` has the site's address and, once the reader has picked, which link is wanted."""
    mounted = Mounted.of(session, request)
    tool, scene = mounted.tool, mounted.scene
    # The safe link comes first, so that a hurried Copy gives nothing away.
    shares = sorted(tool.shares(scene), key=lambda each: each.audience != "players")
    chosen = min(int(request.args.get("choice", 0)), len(shares) - 1)
    link, problem = "", "" if shares else tr("There is nothing to share yet. Roll something first.")
    if shares:
        try:
            fragment = make_link(tool, shares[chosen], scene.book, request.device.fetch_edition)
            link = f"{request.args['site']}tools/{tool.name}/#{fragment}"
        except Refusal as refusal:
            problem = refusal.reason
    context = {
        "tool": tool,
        "shares": shares,
        "chosen": chosen,
        "link": link,
        "problem": problem,
        "qr": qr_code(link) if link else None,
        "too_long_for_chat": len(link) > DISCORD_CHARACTERS,
    }
    return {
        "dialog": session.html("host/share.html", request, context),
        "link": link,
        "labels": [each.label for each in shares],
    }


def open_shared(session: Session, request: Request) -> Reply:
    """`args` has the fragment and, to carry on from earlier play in it, that play's records."""
    tool = session.tools.tool(request.mount.tool)
    try:
        fragment = tool.redirect(
            request.args["fragment"], session.printed, request.device.fetch_edition
        )
        own = session.opened if isinstance(session.opened, Campaign) else None
        arrival = open_link(tool, fragment, session.printed, request.device.fetch_edition, own)
    except Refusal as refusal:
        outdated = isinstance(refusal, Outdated)
        context = {"title": tool.title, "reason": refusal.reason, "outdated": outdated}
        html = session.html("host/bad_link.html", request, context)
        said = {"announce": refusal.reason, "bad_link": refusal.reason}
        return {"html": html, "view": {}, "outdated": outdated, **said}
    if records := request.args.get("records"):
        campaign = Campaign.from_records(records, catalogue_of(arrival.book))
    else:
        campaign = Campaign.new(
            "Link", request.device.entropy or "link", "link", catalogue_of(arrival.book)
        )
        campaign.slices[tool.slice.name] = Played(arrival.opened.state, arrival.entries)
    link = Scratch(replace(campaign, is_link=True), arrival)
    session.scratches = {**session.scratches, tool.name: link}
    on_show = request.args.get("view") or arrival.opened.view
    reply = playing.view(session, request.on(scratch=True, view=on_show))
    figures = {name: str(each) for name, each in arrival.opened.figures.items()}
    return reply | {"figures": figures, "outdated": arrival.edition_lost}

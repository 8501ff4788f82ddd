"""Offers a tool's links, opens one in a scratch campaign, and keeps what it showed."""

from dataclasses import replace

from hexmark.campaign.campaign import Campaign, Played
from hexmark.campaign.links import make_link, open_link
from hexmark.core.errors import Refusal
from hexmark.core.journal import Entry
from hexmark.desks import playing
from hexmark.desks.session import Reply, Request, Scratch, Session, named
from hexmark.tools.registry import tool_named
from hexmark.views.qr import qr_code

DISCORD_CHARACTERS = 2000


def share(session: Session, request: Request) -> Reply:
    """`args` has the site's address and, once the reader has picked, which link is wanted."""
    tool, scene = tool_named(request.tool), playing.scene_for(session, request)
    shares = tool.shares(scene)
    chosen = min(int(request.args.get("choice", 0)), len(shares) - 1)
    link, problem = "", "" if shares else "There is nothing to share yet. Roll something first."
    if shares:
        try:
            fragment = make_link(tool, shares[chosen], scene.book, request.fetch_edition)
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
        "dialog": session.html("desks/share.html", request, context),
        "link": link,
        "labels": [each.label for each in shares],
    }


def open_shared(session: Session, request: Request) -> Reply:
    tool = tool_named(request.tool)
    try:
        arrival = open_link(tool, request.args["fragment"], session.printed, request.fetch_edition)
    except Refusal as refusal:
        context = {"title": tool.title, "reason": refusal.reason}
        html = session.html("desks/bad_link.html", request, context)
        return {"html": html, "view": {}, "announce": refusal.reason, "bad_link": refusal.reason}
    campaign = Campaign.new("Link", request.entropy or "link", "link", arrival.book)
    campaign.slices[tool.slice.name] = Played(arrival.opened.state, arrival.entries)
    session.scratches = {**session.scratches, tool.name: Scratch(campaign, arrival)}
    reply = playing.view(session, replace(request, scratch=True, view=arrival.opened.view))
    return reply | {"figures": {name: str(each) for name, each in arrival.opened.figures.items()}}


def keep(session: Session, request: Request) -> Reply:
    of = tool_named(request.tool).slice
    scratch = named("open link", session.scratches, request.tool)
    theirs = scratch.campaign.played(of).state
    kept = scratch.arrival.kind.keep(session.campaign.played(of).state, theirs)
    line = Entry("Kept what a link showed.")
    session.opened = session.campaign.after(of, kept, [line], request.now)
    said = f"Kept in {session.campaign.head.name}. Undo brings back what was there."
    return playing.view(session, replace(request, scratch=False)) | {
        "announce": said,
        "toast": said,
    }

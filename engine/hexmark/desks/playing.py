"""The desk of every rules tool: draw it, act, undo and export."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from itertools import islice
from typing import Any

from hexmark.campaign.campaign import RECENT_LINES, Campaign
from hexmark.campaign.records import Damaged
from hexmark.core.codec import arguments_for, to_data
from hexmark.core.dice import Dice, NeedDice, read_faces
from hexmark.core.errors import Refusal
from hexmark.core.journal import Entry
from hexmark.core.options import set_option
from hexmark.core.turn import Turn
from hexmark.desks.journal import readable_lines
from hexmark.desks.session import Reply, Request, Session, named
from hexmark.tools.registry import tool_named
from hexmark.views.scene import Scene

_JOURNAL_LINES = 15


def campaign_for(session: Session, request: Request) -> Campaign:
    if request.scratch:
        return named("open link", session.scratches, request.tool).campaign
    return session.campaign


def _adopt(session: Session, request: Request, campaign: Campaign) -> None:
    if request.scratch:
        scratch = replace(session.scratches[request.tool], campaign=replace(campaign, writes={}))
        session.scratches = {**session.scratches, request.tool: scratch}
    else:
        session.opened = campaign


def scene_for(session: Session, request: Request) -> Scene[Any, Any]:
    tool, campaign = tool_named(request.tool), campaign_for(session, request)
    state = campaign.played(tool.slice).state
    on_show = request.view_as(tool.view_type)
    return Scene(state, on_show, campaign.book, session.later, session.render)


def view(session: Session, request: Request) -> Reply:
    tool = tool_named(request.tool)
    try:
        scene = scene_for(session, request)
    except Damaged as damage:
        context = {"title": tool.title, "reason": damage.reason}
        return {"html": session.html("desks/damaged.html", request, context), "view": {}}
    campaign = campaign_for(session, request)
    played = campaign.played(tool.slice)
    for_players = bool(tool.for_players and tool.for_players(scene.state, scene.view))
    session.later.begin_view(tool.name)
    session.render.latest = () if for_players else played.latest
    own = {"state": scene.state, "view": scene.view, "book": scene.book}
    body = session.html(f"tools/{tool.name}.html", request, own | dict(tool.context(scene)))
    journal = []
    if request.show_journal and not for_players:
        recent = readable_lines(islice(campaign.journal_newest_first(), RECENT_LINES))
        journal = [
            *islice((each for each in recent if each.slice == tool.slice.name), _JOURNAL_LINES)
        ]
    frame = {
        "tool": tool,
        "body": body,
        "request": request,
        "history": played.history,
        "journal": journal,
        "for_players": for_players,
        "arrival": session.scratches[tool.name].arrival if request.scratch else None,
    }
    return {
        "html": session.html("desks/frame.html", request, frame),
        "view": to_data(scene.view),
        "pending": session.later.pending(tool.name),
        "for_players": for_players,
        "sample": not request.scratch and not campaign.has_played(tool.slice.name),
    }


def work(session: Session, request: Request) -> Reply:
    """One short step of whatever the tool's view is waiting for."""
    finished = session.later.step(request.tool)
    return {"finished": finished, "pending": session.later.pending(request.tool)}


def _face(text: str | None) -> int | None:
    if text is None:
        return None
    faces = read_faces(text)
    if len(faces) != 1:
        raise Refusal("Give one face for each die.", "dice")
    return faces[0]


def _play(session: Session, request: Request) -> Sequence[Entry]:
    tool, campaign = tool_named(request.tool), campaign_for(session, request)
    state = campaign.played(tool.slice).state
    shared = {"set_option": set_option} if hasattr(state, "options") else {}
    action = named("action", {**shared, **tool.actions}, request.name)
    dice = Dice(campaign.next_stream(), [*map(_face, request.typed)], ask=request.ask)
    turn = Turn(campaign.book, dice)
    after = action(state, turn, **arguments_for(action, request.args))
    if request.ask:
        dice.finish()
    _adopt(session, request, campaign.after(tool.slice, after, turn.entries, request.now))
    return turn.entries


def _asking(session: Session, request: Request, need: NeedDice) -> Reply:
    context = {"label": need.label, "wanted": need.dice}
    return {
        "ask": session.html("desks/ask.html", request, context),
        "wanted": [asdict(die) for die in need.dice],
        "label": need.label,
    }


def act(session: Session, request: Request) -> Reply:
    try:
        entries = _play(session, request)
    except NeedDice as need:
        return _asking(session, request, need)
    reply = view(session, request)
    return reply | {"announce": "" if reply["for_players"] else _spoken(entries)}


def roll_in_page(session: Session, request: Request) -> Reply:
    """A tap on dice or a table in the text, which the dice tool rolls and records."""
    try:
        entries = _play(session, request)
    except NeedDice as need:
        return _asking(session, request, need)
    return {
        "html": session.html("desks/rolled.html", request, {"entries": entries}),
        "row": scene_for(session, request).state.row,
        "announce": _spoken(entries),
    }


def _spoken(entries: Sequence[Entry]) -> str:
    return " ".join(entry.text for entry in entries)


def step(session: Session, request: Request) -> Reply:
    """Undo or redo."""
    of, forward = tool_named(request.tool).slice, request.op == "redo"
    campaign, line = campaign_for(session, request).stepped(of, forward=forward, at=request.now)
    _adopt(session, request, campaign)
    reply = view(session, request)
    said = line.partition(":")[0] + "." if reply["for_players"] else line
    return reply | {"announce": said, "toast": said}


def export(session: Session, request: Request) -> Reply:
    write = named("export", tool_named(request.tool).exports, request.name)
    download = write(scene_for(session, request), **arguments_for(write, request.args))
    return {"download": asdict(download)}

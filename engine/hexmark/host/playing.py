"""What the host does for every tool: draws it, acts, undoes and exports."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict
from itertools import islice
from typing import Any

from hexmark.base.codec import arguments_for, to_data
from hexmark.base.errors import Refusal
from hexmark.base.language import tr
from hexmark.book.journal import Entry, Logged
from hexmark.book.options import set_option
from hexmark.book.turn import Turn
from hexmark.campaign import history
from hexmark.campaign.campaign import RECENT_LINES
from hexmark.campaign.journal_notes import readable_lines
from hexmark.campaign.records import Damaged
from hexmark.campaign.slices import Slice
from hexmark.dice.source import Dice, NeedDice, read_faces
from hexmark.host import errands
from hexmark.host.drawing.regions import Canvas, filled
from hexmark.host.mounted import Mounted
from hexmark.host.opening import FIRST_SAMPLE_SEED
from hexmark.host.requests import Request
from hexmark.host.session import Reply, Session, named
from hexmark.host.showing import played_on_map, title_of

_JOURNAL_LINES = 15
_ECHOED = 1000


def view(session: Session, request: Request) -> Reply:
    try:
        return drawn(Mounted.of(session, request))
    except Damaged as damage:
        title = session.tools.title(request.mount.tool)
        return session.damage_report(request, title, damage)


def drawn(mounted: Mounted) -> Reply:
    session, tool, scene = mounted.session, mounted.tool, mounted.scene
    for_players = mounted.for_players
    session.later.begin_view(tool.name)
    canvas, mount = Canvas(session.regions), mounted.request.mount
    html_of = session.renderer(
        mounted.request, () if for_players else mounted.played.latest, canvas
    )
    own = {"state": scene.state, "view": scene.view, "book": scene.book}
    steps = mounted.played.history
    if mount.pinned:
        variables = own | dict(tool.pinned(scene)) if tool.pinned else None
        body = html_of(f"{tool.templates}/pinned.html", variables) if variables else ""
        html = html_of("host/pinned.html", {"tool": tool, "body": body, "history": steps})
    else:
        frame = {
            "tool": tool,
            "body": html_of(f"{tool.templates}/tool.html", own | dict(tool.context(scene))),
            "real_dice": mount.real_dice,
            "name": mounted.campaign.head.name,
            "history": steps,
            "journal": _journal(mounted) if mount.show_journal and not for_players else None,
            "for_players": for_players,
            "has_card": bool(tool.links and not tool.follows and tool.shown and tool.shown(scene)),
            "arrival": mounted.link and mounted.link.arrival,
            "known_seed": FIRST_SAMPLE_SEED if _seed_is_known(mounted) and not for_players else "",
        }
        html = html_of("host/frame.html", frame)
    regions = canvas.lacking(frozenset(mount.held or ()))
    return {
        **(
            {"html": filled(html, regions)}
            if mount.held is None
            else {"html": html, "regions": regions}
        ),
        **_view_without_echo(to_data(scene.view), mounted.request),
        "passing": tool.passing,
        "pending": session.later.pending(tool.name),
        "for_players": for_players,
        "map_title": title_of(mounted) if tool.follows else "",
        "step": steps.now,
        "sample": not mounted.link and not mounted.campaign.has_played(tool.slice.name),
    }


def _view_without_echo(view: Mapping[str, Any], request: Request) -> Reply:
    """The page already has a long text that it has just sent, and puts it back itself."""
    long = (name for name, value in view.items() if isinstance(value, str | dict))
    same = [
        name
        for name in long
        if len(str(view[name])) > _ECHOED and view[name] == request.mount.view.get(name)
    ]
    return {"view": {name: view[name] for name in view if name not in same}, "as_sent": same}


def _journal(mounted: Mounted) -> list[Logged]:
    recent = readable_lines(islice(mounted.campaign.journal_newest_first(), RECENT_LINES))
    own = (each for each in recent if each.slice == mounted.tool.slice.name)
    return [*islice(own, _JOURNAL_LINES)]


def _seed_is_known(mounted: Mounted) -> bool:
    """Release 1.0.0 began every first campaign from the seed of the built pages."""
    secrets = mounted.tool.secrets
    return (
        mounted.request.mount.warn_of_seed
        and secrets is not None
        and mounted.campaign.head.sample_seed == FIRST_SAMPLE_SEED
        and secrets.seed(mounted.played.state) == FIRST_SAMPLE_SEED
    )


def work(session: Session, request: Request) -> Reply:
    """One short step of whatever the tool's view is waiting for."""
    finished = session.later.step(request.mount.tool)
    return {"finished": finished, "pending": session.later.pending(request.mount.tool)}


def _face(text: str | None) -> int | None:
    if text is None:
        return None
    faces = read_faces(text)
    if len(faces) != 1:
        raise Refusal(tr("Give one face for each die."), "dice")
    return faces[0]


def play(
    mounted: Mounted,
    show: Callable[[Mounted, Sequence[Entry]], Reply],
    screen: Slice[Any] | None = None,
) -> Reply:
    tool, request, campaign = mounted.tool, mounted.request, mounted.campaign
    state = mounted.played.state
    shared = {"set_option": set_option} if hasattr(state, "options") else {}
    action = named("action", {**shared, **tool.actions}, request.name)
    dice = Dice(campaign.next_stream(), [*map(_face, request.typed)], ask=request.ask)
    turn = Turn(campaign.book, dice, campaign=campaign)
    try:
        state = action(state, turn, **arguments_for(action, request.args))
    except NeedDice as need:
        return _asking(mounted, need)
    if request.ask:
        dice.finish()
    state, elsewhere = errands.run_at_home(state, turn, tool.slice)
    campaign = history.after(
        campaign,
        tool.slice,
        state,
        turn.entries,
        request.device.now,
        action=request.name,
        screen=screen,
        errands=elsewhere,
    )
    campaign, _ = errands.run(campaign, elsewhere, request.device.now)
    after, reply = mounted.changed_to(campaign.noting(turn.notes))
    said = {"rerolled": request.name in tool.rerolls, "played_map": played_on_map(mounted, after)}
    return reply | show(after, turn.entries) | said


def _asking(mounted: Mounted, need: NeedDice) -> Reply:
    # What a roll is for can give a secret away.
    label = tr("the dice below") if mounted.for_players else need.label
    return {
        "ask": mounted.html("host/ask.html", label=label, wanted=need.dice),
        "wanted": [asdict(die) for die in need.dice],
        "label": label,
        "step": mounted.played.history.now,
    }


def act(session: Session, request: Request) -> Reply:
    """After another tool's action, this one is drawn again."""
    acting = request.redirected()

    def show(after: Mounted, entries: Sequence[Entry]) -> Reply:
        after = after if acting is request else Mounted.of(session, request)
        return drawn(after) | {"announce": "" if after.for_players else spoken(entries)}

    screen = None if acting is request else Mounted.of(session, request).tool.slice
    return play(Mounted.of(session, acting), show, screen)


def spoken(entries: Sequence[Entry]) -> str:
    return " ".join(entry.text for entry in entries)


def step(session: Session, request: Request) -> Reply:
    """Undo or redo."""
    mounted, forward = Mounted.of(session, request), request.op == "redo"
    of, now = mounted.tool.slice, request.device.now
    elsewhere = errands.of_next_step(mounted.campaign, of, forward=forward)
    campaign, refusals = errands.run(mounted.campaign, elsewhere, now, forward=forward)
    extent = errands.extent_of(elsewhere, refusals)
    campaign, line = history.stepped(campaign, of, forward=forward, at=now, extent=extent)
    after, reply = mounted.changed_to(campaign)
    line = " ".join([line, *refusals])
    said = history.word_for(forward=forward, extent=extent) if after.for_players else line
    return reply | drawn(after) | {"announce": said, "toast": said}


def export(session: Session, request: Request) -> Reply:
    mounted = Mounted.of(session, request)
    write = named("export", mounted.tool.exports, request.name)
    download = write(mounted.scene, **arguments_for(write, request.args))
    return {"download": asdict(download)}

"""Brings what a link has on screen into the campaign, asking first if anything would be lost."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from hexmark.base.errors import Refusal
from hexmark.base.language import tr
from hexmark.base.wording import all_of, shortened
from hexmark.book.journal import Entry
from hexmark.campaign import history
from hexmark.host.contract import Change, Keeping
from hexmark.host.mounted import Mounted
from hexmark.host.playing import drawn
from hexmark.host.requests import Request
from hexmark.host.session import Reply, Scratch, Session


def _ways(mine: Mounted, link: Scratch) -> Sequence[Keeping[Any]]:
    tool, state, kind = mine.tool, mine.played.state, link.arrival.kind
    theirs = link.campaign.played(tool.slice).state
    if tool.keeps:
        ways = tool.keeps(state, theirs, kind.name)
    else:
        kept = kind.keep(state, theirs)
        replaces = tr("what you have in this tool") if kept is theirs else ""
        ways = [Keeping(tr("Keep it"), kept, tr("what this link shows"), replaces)]
    played = mine.campaign.has_played(tool.slice.name)
    own = mine.campaign.book.own
    borrowed = {each.title for name, each in link.arrival.book.own.items() if each != own.get(name)}
    tables = (
        tr("the sender’s own tables ({titles})", titles=all_of(sorted(borrowed)))
        if borrowed
        else ""
    )
    return [
        replace(
            way,
            replaces=way.replaces if played else "",
            leaves=tr("{one}, and {other}", one=way.leaves, other=tables)
            if way.leaves and tables
            else way.leaves or tables,
        )
        for way in ways
        if way.state != state or way.news
    ]


def _told(change: Change) -> Entry:
    """So the journal has whatever gave way, long after Undo has forgotten it."""
    was, now = (shortened(each, 900) or "—" for each in (change.was, change.now))
    return Entry(f"{change.whose}, {change.label}: {was} → {now}", working=True)


def keep(session: Session, request: Request) -> Reply:
    """`name` is the label of the way that the reader chose, once they have been asked."""
    theirs = Mounted.of(session, request.on(scratch=True))
    mine = Mounted.of(session, request.on(scratch=False))
    assert theirs.link
    name, ways = mine.campaign.head.name, _ways(mine, theirs.link)
    if not ways:
        said = tr("There is nothing new to keep: {name} has all of this already.", name=name)
        return drawn(mine) | {"announce": said, "toast": said}
    if request.ask and (ways[0].replaces or ways[0].leaves or ways[0].news):
        return {"dialog": mine.html("host/keep.html", name=name, ways=ways)}
    way = next((way for way in ways if request.name in ("", way.label)), None)
    if way is None:
        raise Refusal(tr("{name} has changed since you were asked. Tap Keep again.", name=name))
    if way.state == mine.played.state:
        said = tr("Nothing was changed.")
        return drawn(mine) | {"announce": said, "toast": said}

    of, at = mine.tool.slice, request.device.now
    opening = theirs.link.arrival.entries
    campaign = mine.campaign.logging(of.name, of.day(way.state), opening, at)
    campaign = campaign.with_lines([*theirs.campaign.journal_newest_first()][::-1], at)
    campaign = campaign.noting([*theirs.campaign.notebook.notes.values()])
    lines = [Entry(tr("Kept from a link: {takes}.", takes=way.takes))]
    lines += map(_told, way.changes)
    latest = () if way.leaves or way is not ways[0] else theirs.played.latest
    after, _ = mine.changed_to(history.after(campaign, of, way.state, lines, at, latest=latest))
    said = tr("Kept in {name}. Undo brings back what was there.", name=name)
    return drawn(after) | {"announce": said, "toast": said}

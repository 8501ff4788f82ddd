"""What any page may ask: what is pinned, what Search finds, and what players are shown."""

from collections.abc import Iterable
from itertools import islice
from typing import TypeVar

from hexmark.core.block_source import BlockSource
from hexmark.core.notation import is_dice
from hexmark.core.own_notes import name_of
from hexmark.core.tables.model import Table
from hexmark.desks.mounted import Mounted
from hexmark.desks.session import Reply, Request, Session
from hexmark.tools.all_notes import all_notes, matching
from hexmark.tools.catalogue import BLOCK_TOOL
from hexmark.tools.screen import address_of
from hexmark.views.light_markdown import unformatted

_MOST_TABLES, _MOST_NOTES = 5, 10

Titled = TypeVar("Titled", Table, BlockSource)


def pins(session: Session, _request: Request) -> Reply:
    """The key of each pin, by the key that its button on a page knows it by."""
    book, found = session.printed, session.campaign.state_of("screen").pins
    return {
        "pins": {
            f"rule:{address_of(pin, book)}" if pin.kind == "rule" else pin.key: pin.key
            for pin in found
        }
    }


def _is_titled(title: str, words: list[str]) -> bool:
    return title.casefold().split() == words


def _rank(kind: str, title: str, words: list[str]) -> int:
    """Dice, then exact titles. Of those a generator leads, as a table is often a part of one."""
    exact = kind == "dice" or _is_titled(title, words)
    return ("dice", "tool", "table").index(kind) if exact else 3


def _best(found: Iterable[Titled], words: list[str]) -> list[Titled]:
    return sorted(found, key=lambda each: not _is_titled(each.title, words))[:_MOST_TABLES]


def _tables(session: Session, words: list[str], addresses: list[str]) -> list[Table]:
    book = session.campaign.book
    own = [each for each in book.own.values() if all(w in each.title.casefold() for w in words)]
    ids = {address: name for name, address in book.anchors.items()} if addresses else {}
    printed = (book.find(ids.get(address, "")) for address in addresses)
    rolled = {each.id: each for each in (*own, *printed) if each and each.die}
    return _best(rolled.values(), words)


def _generators(session: Session, words: list[str]) -> list[BlockSource]:
    book = session.campaign.book
    blocks = (*book.own_blocks.values(), *book.blocks.values()) if len("".join(words)) > 2 else ()
    named = (
        each for each in blocks if all(w in f"{each.title.casefold()} {each.id}" for w in words)
    )
    return _best((each for each in named if each.kind != "tracker"), words)


def search(session: Session, request: Request) -> Reply:
    """`args` has the query, and the addresses of the printed tables whose names match it."""
    query, campaign = " ".join(str(request.args["query"]).split()), session.campaign
    words, rolls = query.casefold().split(), []
    if is_dice(query) and not query.isdecimal():
        rolls.append({"kind": "dice", "ref": query, "title": query, "die": ""})
    for table in _tables(session, words, request.args.get("tables", [])):
        rolls.append({"kind": "table", "ref": table.id, "title": table.title, "die": table.die})
    for block in _generators(session, words):
        rolls.append(
            {"kind": "tool", "ref": BLOCK_TOOL + block.id, "title": block.title, "die": ""}
        )
    rolls.sort(key=lambda each: _rank(each["kind"], each["title"], words))
    notes = [*matching(all_notes(campaign, campaign.book), query)]
    return {
        "rolls": rolls,
        "notes": [
            {"key": each.key, "title": name_of(each.note), "text": unformatted(each.note.text)}
            for each in islice(notes, _MOST_NOTES)
        ],
        "more": max(len(notes) - _MOST_NOTES, 0),
    }


def shown(session: Session, request: Request) -> Reply:
    """Its template is given nothing but what the tool has picked out for players."""
    mounted = Mounted.of(session, request)
    tool = mounted.tool
    variables = tool.shown(mounted.scene) if tool.shown else None
    session.render.latest = ()
    html = mounted.html(f"{tool.templates}/shown.html", **variables) if variables else ""
    return {"shown": html}

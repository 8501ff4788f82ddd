"""What any page may ask: what is pinned, and what Search finds."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import TypeVar

from hexmark.base.language import tr
from hexmark.base.searching import Query
from hexmark.book.notes import Note
from hexmark.book.rulebook import Rulebook
from hexmark.campaign.campaign import Campaign
from hexmark.campaign.own_notes import name_of
from hexmark.dice.letters import as_spoken
from hexmark.dice.notation import is_dice
from hexmark.host.drawing.light_markdown import unformatted
from hexmark.host.requests import Request
from hexmark.host.session import Reply, Session
from hexmark.tables.block_source import BLOCK_TOOL, BlockSource
from hexmark.tables.model import Table
from hexmark.tools.notebook.all_notes import all_notes, other_texts, words_of
from hexmark.tools.screen.tool import address_of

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


def _rank(kind: str, title: str, query: Query) -> int:
    """Dice, then exact titles. Of those a generator leads, as a table is often a part of one."""
    exact = kind == "dice" or query.is_all_of(title)
    return ("dice", "tool", "table").index(kind) if exact else 3


def _best(found: Iterable[Titled], query: Query) -> list[Titled]:
    return sorted(found, key=lambda each: not query.is_all_of(each.title))[:_MOST_TABLES]


def _tables(book: Rulebook, query: Query, addresses: list[str]) -> list[Table]:
    own = query.among(book.own.values(), lambda each: each.title)
    ids = {address: name for name, address in book.anchors.items()} if addresses else {}
    printed = (book.find(ids.get(address, "")) for address in addresses)
    rolled = {each.id: each for each in (*own, *printed) if each and each.die}
    return _best(rolled.values(), query)


def _generators(book: Rulebook, query: Query) -> list[BlockSource]:
    long_enough = len("".join(query.terms)) > 2
    blocks = (*book.own_blocks.values(), *book.blocks.values()) if long_enough else ()
    rolled = (each for each in blocks if each.kind in ("generator", "calculator"))
    return _best(query.among(rolled, lambda each: f"{each.title} {each.id}"), query)


def _own_words(campaign: Campaign) -> Iterator[Note]:
    """All that this campaign holds and the book does not, each leading to where it is."""
    book = campaign.book
    for each in all_notes(campaign, book):
        source = ", ".join(filter(None, (tr("Notebook"), each.note.source)))
        yield replace(each.note, tool="notebook", source=source, view={"only": each.key})
    for table in (each.table for each in campaign.state_of("tables").own) if book.own else ():
        for row in table.rows:
            view = {"tab": "mine", "table": table.id}
            yield Note("", " · ".join(row.cells), "note", "tables", table.title, view)
    yield from other_texts(campaign, book)


def _searched(note: Note) -> str:
    """A note is found by where it is, too. That would bring up every row of a table."""
    return words_of(note) if note.tool == "notebook" else f"{note.title} {note.text}"


def search(session: Session, request: Request) -> Reply:
    """`args` has the query, and the addresses of the printed tables whose names match it."""
    typed, campaign = " ".join(str(request.args["query"]).split()), session.campaign
    query, rolls = Query(typed), []
    if is_dice(typed) and not typed.isdecimal():
        rolls.append({"kind": "dice", "ref": typed, "title": typed, "die": ""})
    for table in _tables(campaign.book, query, request.args.get("tables", [])):
        rolls.append(
            {"kind": "table", "ref": table.id, "title": table.title, "die": as_spoken(table.die)}
        )
    for block in _generators(campaign.book, query):
        rolls.append(
            {"kind": "tool", "ref": BLOCK_TOOL + block.id, "title": block.title, "die": ""}
        )
    rolls.sort(key=lambda each: _rank(each["kind"], each["title"], query))
    notes = query.among(_own_words(campaign), _searched)
    return {
        "rolls": rolls,
        "notes": [
            {
                "title": name_of(note),
                "text": unformatted(note.text),
                "source": note.source,
                "lead": {"tool": note.tool, "view": note.view},
            }
            for note in notes[:_MOST_NOTES]
        ],
        "more": max(len(notes) - _MOST_NOTES, 0),
    }

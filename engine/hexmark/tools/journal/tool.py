"""The journal's own page: read, search, add notes and export."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from itertools import islice
from typing import Annotated

from hexmark.base.codec import from_data, from_json
from hexmark.base.errors import Refusal
from hexmark.base.language import tr, tr_later
from hexmark.base.searching import Query
from hexmark.base.shapes import Length
from hexmark.book.notes import NoteText
from hexmark.campaign import journal_notes
from hexmark.campaign.campaign import Campaign
from hexmark.campaign.journal_notes import readable_lines
from hexmark.campaign.own_notes import name_of
from hexmark.campaign.records import Count, journal_key
from hexmark.host.campaign_tools import CampaignTool
from hexmark.host.drawing.pictures import file_stem
from hexmark.host.drawing.scene import Download
from hexmark.host.requests import Request
from hexmark.host.session import Reply, Session
from hexmark.tools.journal.recap import Recap, last_time
from hexmark.tools.journal.view import by_day, roll_in_words, source_title
from hexmark.tools.notebook.all_notes import all_notes
from hexmark.tools.notebook.tool import KINDS

PAGE = 50


@dataclass(frozen=True)
class JournalView:
    search: Annotated[str, Length(0, 200)] = ""
    page: Count = 0
    # Whether the dice and the working are on show, and the one tool whose lines are.
    dice: bool = False
    source: Annotated[str, Length(0, 200)] = ""
    recap: bool = False
    # Whether the Recap is the GM's, and the key of the note that is being corrected.
    secrets: bool = False
    editing: str = ""


@dataclass(frozen=True)
class NoteForm:
    text: NoteText = ""
    in_recap: bool = False
    # That of the note to correct, if it is not a new one.
    key: str = ""


def _whole_journal(session: Session, request: Request) -> Campaign:
    campaign = session.campaign
    numbers = range(campaign.head.journal_length)
    if len(campaign.journal) < len(numbers):
        stored = request.device.stored(f"journal/{session.campaign_id}")
        campaign.journal.update({key: stored.get(key, "") for key in map(journal_key, numbers)})
    return campaign


def _matches(text: str, query: Query) -> bool:
    """Reads the plain data: making dataclasses of a long journal would take seconds."""
    try:
        line = from_json(text)
        entry = line["entry"]
        searched = f"{entry['text']} {entry['rule']} {source_title(line['slice'], line['day'])}"
    except (Refusal, KeyError, TypeError, AttributeError):
        return False
    return query.is_in(searched)


def _source_of(text: str) -> str:
    return text[len('{"slice":"') :].partition('"')[0]


def _chosen(lines: list[str], on_show: JournalView) -> list[str]:
    """Looks at the records' text where it can, which is far quicker than reading them."""
    query = Query(on_show.search)
    if on_show.source:
        lines = [text for text in lines if _source_of(text) == on_show.source]
    if query.terms:
        return [text for text in lines if _matches(text, query)]
    return lines if on_show.dice else [text for text in lines if '"working":true' not in text]


def _recap(session: Session, request: Request, lines: list[str]) -> tuple[Recap, str] | None:
    secrets, book = request.mount.view_as(JournalView).secrets, session.campaign.book
    recap = last_time(readable_lines(lines), request.device.now, book, secrets=secrets)
    context = {"recap": recap, "secrets": secrets, "dates": by_day(recap.lines) if recap else []}
    return (
        (recap, session.renderer(request)("journal/recap.md", context).strip()) if recap else None
    )


def _context(session: Session, request: Request) -> Mapping[str, object]:
    campaign = _whole_journal(session, request)
    on_show = request.mount.view_as(JournalView)
    whole = [*journal_notes.lines_today(campaign)]
    found = _chosen(whole, on_show)
    last_page = max(len(found) - 1, 0) // PAGE
    page = min(on_show.page, last_page)
    lines = readable_lines(islice(found, page * PAGE, (page + 1) * PAGE))
    return {
        "name": campaign.head.name,
        "sample": not campaign.head.journal_length,
        "sources": {
            source: source_title(source, 0)
            for source in sorted({*map(_source_of, whole), on_show.source} - {""})
        },
        "recap": _recap(session, request, whole) if on_show.recap else None,
        "found": len(found),
        "page": page,
        "first": page * PAGE + 1,
        "last": min((page + 1) * PAGE, len(found)),
        "last_page": last_page,
        "dates": by_day(lines),
    }


def _write(session: Session, request: Request) -> Reply:
    note = from_data(NoteForm, dict(request.args), typed=True)
    session.check_showing(request)
    campaign = _whole_journal(session, request)
    text = "" if request.name == "take_back" else note.text.strip()
    if not (text or request.name == "take_back"):
        raise Refusal(tr("Write something first."), "text")
    if request.name == "note":
        session.opened = journal_notes.added(
            campaign, text, request.device.now, in_recap=note.in_recap
        )
        said = tr("Note added.")
    else:
        session.opened = journal_notes.corrected(campaign, note.key, text, in_recap=note.in_recap)
        said = tr("Note corrected.") if text else tr("Note taken back.")
    return {"announce": said}


def _markdown(session: Session, request: Request) -> Reply:
    campaign = _whole_journal(session, request)
    lines = [*readable_lines(reversed([*journal_notes.lines_today(campaign)]))]
    written = {line.note for line in lines}
    notes = [each.note for each in all_notes(campaign, campaign.book) if each.key not in written]
    context = {
        "notebook": {
            tr(KINDS[kind]): [each for each in notes if each.kind == kind] for kind in KINDS
        },
        "name_of": name_of,
        "name": campaign.head.name,
        "dates": by_day(lines),
        "in_words": roll_in_words,
        "site": request.args.get("site", ""),
        "anchors": session.printed.anchors,
    }
    text = session.renderer(request)("journal/journal.md", context)
    name = f"{file_stem(campaign.head.name)}-journal.md"
    return {"download": asdict(Download(name, "text/markdown", text))}


TOOL = CampaignTool(
    name="journal",
    title=tr_later("Journal"),
    view_type=JournalView,
    context=_context,
    actions=dict.fromkeys(("note", "correct", "take_back"), _write),
    exports={"markdown": _markdown},
    passing=("page", "source", "recap", "secrets", "editing"),
)

"""The reader's notes in the journal. Their lines hold the place, and the notebook the words."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace

from hexmark.base.codec import from_data, from_json, to_data, to_json
from hexmark.base.errors import Refusal
from hexmark.base.language import cached_by_language, tr
from hexmark.book.journal import NOTE, Entry, Logged
from hexmark.campaign.campaign import Campaign
from hexmark.campaign.own_notes import journal_note, with_notes, without
from hexmark.campaign.records import journal_key, reading

_A_NOTE = to_json({"slice": NOTE})[:-1]
# In place of a key, before the number of an old line that has no copy in the notebook.
_UNTIED = "line-"


@cached_by_language(400)
def _read(text: str) -> Logged:
    try:
        return from_data(Logged, from_json(text))
    except Refusal:
        return Logged(NOTE, 0, "", Entry(tr("(This line is damaged. A backup keeps its text.)")))


def readable_lines(records: Iterable[str]) -> Iterator[Logged]:
    return map(_read, records)


def lines_today(campaign: Campaign) -> Iterator[str]:
    """The journal's records, newest first, with each note as it now reads, unless it has gone."""
    try:
        notes = dict(campaign.notebook.notes)
    except Refusal:
        yield from campaign.journal_newest_first()
        return
    for back, text in enumerate(campaign.journal_newest_first(), 1):
        line = None
        if text.startswith(_A_NOTE):
            with suppress(Refusal):
                line = from_data(Logged, from_json(text))
        if line is None:
            yield text
        elif not line.note:
            number = campaign.head.journal_length - back
            yield to_json(to_data(replace(line, note=f"{_UNTIED}{number}")))
        # A key can be used again once its note has gone, so only the newest line has it.
        elif (note := notes.pop(line.note, None)) and note.tool == "journal":
            words = "\n".join(filter(None, (note.title, note.text)))
            yield to_json(to_data(replace(line, entry=Entry(words, secret=not note.in_recap))))


def _filed(campaign: Campaign, line: Logged) -> tuple[Campaign, Logged]:
    note = journal_note(line.entry.text, line.at, in_recap=not line.entry.secret)
    notebook = with_notes(campaign.notebook, [note])
    return campaign.with_notebook(notebook), replace(line, note=str(notebook.made))


def added(campaign: Campaign, text: str, at: str, *, in_recap: bool) -> Campaign:
    campaign, line = _filed(campaign, Logged(NOTE, 0, at, Entry(text, secret=not in_recap)))
    return campaign.with_lines([to_json(to_data(line))], at)


def corrected(campaign: Campaign, key: str, text: str, *, in_recap: bool) -> Campaign:
    """With no text, the note is taken back."""
    if key.startswith(_UNTIED):
        with reading(tr("That line")):
            number = int(key.removeprefix(_UNTIED))
            line = from_data(Logged, from_json(campaign.journal[journal_key(number)]))
        if line.slice == NOTE and not line.note:
            campaign, line = _filed(campaign, line)
            campaign = campaign.with_line(number, line)
        key = line.note
    notebook = campaign.notebook
    if key not in notebook.notes or notebook.notes[key].tool != "journal":
        raise Refusal(tr("That note has been removed."))
    if not text:
        return campaign.with_notebook(without(notebook, key))
    old = notebook.notes[key]
    # Its title was on show as its first line.
    title, _, rest = text.partition("\n")
    title, text = (old.title, rest) if old.title == title.strip() else ("", text)
    note = replace(old, title=title, text=text, in_recap=in_recap)
    return campaign.with_notebook(replace(notebook, notes={**notebook.notes, key: note}))

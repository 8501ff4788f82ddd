"""Brings an older campaign up to today's format."""

from collections.abc import Callable
from typing import Any

from hexmark.base.codec import to_data
from hexmark.base.language import ENGLISH, speaking, tr
from hexmark.book.journal import NOTE
from hexmark.campaign.own_notes import MAX_NOTES, Notebook, journal_note, with_notes
from hexmark.campaign.records import Damaged

# A whole campaign as plain data, as in a backup: version, name, sample_seed, slices, journal.
Document = dict[str, Any]


def _with_notebook(old: Document) -> Document:
    """The journal's notes are copied into the notebook, where they can be edited."""
    written = [line for line in old["journal"] if line["slice"] == NOTE]
    notes = [journal_note(line["entry"]["text"], line["at"]) for line in written[-MAX_NOTES:]]
    notebook = {"state": to_data(with_notes(Notebook(), notes)), "latest": []}
    return old | {"slices": {"notebook": notebook} | old["slices"]} if notes else old


def _with_notes_tied(old: Document) -> Document:
    """Each journal note gets the key of its copy in the notebook, which may have been edited."""
    notes = old["slices"].get("notebook", {}).get("state", {}).get("notes", {})
    journal = [*old["journal"]]
    by_date: dict[str, list[int]] = {}
    for number, line in enumerate(journal):
        if line["slice"] == NOTE:
            by_date.setdefault(journal_note("", line["at"]).source, []).append(number)
    for source, numbers in by_date.items():
        copies = {key: each["text"] for key, each in notes.items() if each.get("source") == source}
        for number in [*numbers]:
            text = journal[number]["entry"]["text"]
            if key := next((key for key in copies if copies[key] == text), None):
                journal[number] = journal[number] | {"note": key}
                numbers.remove(number)
                del copies[key]
        # The rest were edited or removed. Only if none was removed is it certain which is which.
        for number, key in zip(numbers, copies, strict=True) if len(numbers) == len(copies) else ():
            journal[number] = journal[number] | {"note": key}
    return old | {"journal": journal}


# The first turns version 1 into version 2, and so on. A new field with a default needs none.
MIGRATIONS: list[Callable[[Document], Document]] = [_with_notebook, _with_notes_tied]


def current_version() -> int:
    return len(MIGRATIONS) + 1


def known_version(version: object, what: str) -> int:
    if type(version) is not int or version < 1:
        raise Damaged(tr("{what} is damaged: it has no format version.", what=what))
    if version > current_version():
        raise Damaged(
            tr("{what} comes from a newer Hexmark. Update this site, then try again.", what=what)
        )
    return version


def upgraded(document: Document, what: str) -> Document:
    for migrate in MIGRATIONS[known_version(document.get("version"), what) - 1 :]:
        # Older formats were written in English, and their notes are matched by their words.
        with speaking(ENGLISH):
            document = migrate(document)
    return document | {"version": current_version()}

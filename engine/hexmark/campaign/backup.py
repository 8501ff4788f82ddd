"""Whole campaigns as one file, and back."""

from collections.abc import Iterable

from hexmark.campaign.campaign import Played
from hexmark.campaign.migrations import Document, upgraded
from hexmark.campaign.records import (
    HEAD,
    JOURNAL,
    SLICE,
    Damaged,
    Head,
    Records,
    journal_key,
    reading,
)
from hexmark.core.codec import from_data, from_json, to_data, to_json
from hexmark.core.errors import Refusal
from hexmark.core.journal import Logged
from hexmark.tools.registry import slice_named

FORMAT = "hexmark-backup"
MAX_BYTES = 50_000_000


def document_from(records: Records, what: str = "This campaign") -> Document:
    """A stored campaign, without its undo history."""
    with reading(what):
        head = from_json(records[HEAD])
        slices = {
            key.removeprefix(SLICE): from_json(text)
            for key, text in sorted(records.items())
            if key.startswith(SLICE)
        }
        return {
            **{name: head[name] for name in ("version", "name", "sample_seed")},
            "slices": {
                name: {"state": data["state"], "latest": data["latest"]}
                for name, data in slices.items()
            },
            "journal": [
                from_json(records[key]) for key in sorted(records) if key.startswith(JOURNAL)
            ],
        }


def records_from(document: Document, what: str, *, seed: str, at: str) -> dict[str, str]:
    """Upgrade a campaign and check every part of it."""
    with reading(what):
        if "unreadable" in document:
            document = document_from(document["unreadable"], what)
        document = upgraded(document, what)
        head = {name: document[name] for name in ("version", "name", "sample_seed")}
        head |= {"seed": seed, "journal_length": len(document["journal"]), "played": at}
        records = {HEAD: to_json(to_data(from_data(Head, head)))}
        for name, data in document["slices"].items():
            of = slice_named(name)
            records[SLICE + of.name] = to_json(Played.from_data(of, data).undoable())
        for number, line in enumerate(document["journal"]):
            records[journal_key(number)] = to_json(to_data(from_data(Logged, line)))
    return records


def write_backup(campaigns: Iterable[Records]) -> str:
    return to_json({"format": FORMAT, "campaigns": [*map(_document_or_raw, campaigns)]})


def _document_or_raw(records: Records) -> Document:
    try:
        return document_from(records)
    except Damaged:
        # Kept letter for letter, so that someone can mend it.
        return {"unreadable": records}


def read_backup(content: bytes) -> list[Document]:
    if len(content) > MAX_BYTES:
        raise Refusal(f"An import may be at most {MAX_BYTES // 1_000_000} MB.")
    try:
        data = from_json(content)
    except Refusal:
        raise Refusal("That file is not a Hexmark backup, or it was cut short.") from None
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise Refusal("That file is not a Hexmark backup.")
    campaigns = data.get("campaigns")
    if not isinstance(campaigns, list) or not all(isinstance(each, dict) for each in campaigns):
        raise Damaged("That backup is damaged: its list of campaigns cannot be read.")
    if not campaigns:
        raise Refusal("That backup holds no campaign.")
    return campaigns

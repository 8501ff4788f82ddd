"""Whole campaigns as one file, and back."""

import zlib
from collections.abc import Iterable

from hexmark.base.codec import from_data, from_json, to_data, to_json
from hexmark.base.errors import Refusal
from hexmark.base.language import tr
from hexmark.book.journal import Logged
from hexmark.campaign.campaign import Played
from hexmark.campaign.migrations import Document, upgraded
from hexmark.campaign.parts import joined
from hexmark.campaign.records import (
    HEAD,
    JOURNAL,
    SLICE,
    Damaged,
    Head,
    Records,
    Writes,
    journal_key,
    reading,
)
from hexmark.campaign.slices import Tools

FORMAT = "hexmark-backup"
MAX_BYTES = 50_000_000
# A backup that would be larger is written as gzip, and may unpack to this much.
MAX_UNPACKED = 300_000_000
_HEAD_FIELDS = ("version", "name", "sample_seed")
_GZIP, _GZIP_MARK = 31, b"\x1f\x8b"


def document_from(records: Records, what: str = "") -> Document:
    """A stored campaign, without its undo history."""
    with reading(what or tr("This campaign")):
        head = from_json(records[HEAD])
        slices = {
            key.removeprefix(SLICE): from_json(text)
            for key, text in sorted(records.items())
            if key.startswith(SLICE)
        }
        return {
            **{name: head[name] for name in (*_HEAD_FIELDS, "played")},
            "slices": {
                name: {"state": joined(name, data, records), "latest": data["latest"]}
                for name, data in slices.items()
            },
            "journal": [
                from_json(records[key]) for key in sorted(records) if key.startswith(JOURNAL)
            ],
        }


def records_from(
    document: Document, what: str, *, seed: str, at: str, tools: Tools
) -> dict[str, str]:
    """Upgrade a campaign and check every part of it. A part with no tool here is kept as it is."""
    with reading(what):
        if "unreadable" in document:
            document = document_from(document["unreadable"], what)
        document = upgraded(document, what)
        head = {name: document[name] for name in _HEAD_FIELDS}
        journal = document["journal"]
        played = document.get("played") or (journal[-1]["at"] if journal else at)
        head |= {"seed": seed, "journal_length": len(journal), "played": played}
        records = {HEAD: to_json(to_data(from_data(Head, head)))}
        for name, data in document["slices"].items():
            part = {"state": data["state"], "latest": data["latest"]}
            if tools.has_slice(name):
                part = Played.from_data(tools.slice(name), part).undoable()
            records[SLICE + name] = to_json(part)
        for number, line in enumerate(journal):
            records[journal_key(number)] = to_json(to_data(from_data(Logged, line)))
    return records


def _parses(key: str, records: Records) -> bool:
    try:
        with reading("It"):
            if key.startswith(SLICE):
                data = from_json(records[key])
                joined(key.removeprefix(SLICE), data, records)
                return "latest" in data
            if key.startswith(JOURNAL):
                line = from_json(records[key])
                return all(isinstance(line[name], str) for name in ("slice", "at")) and (
                    "text" in line["entry"]
                )
    except Damaged:
        return False
    return True


def upgrade_writes(records: Records) -> Writes:
    """Brings a stored campaign up to date. Only a slice that changes loses its undo history."""
    # A part that cannot be read stays as it is, and is reported when it is used.
    sound = {key: text for key, text in records.items() if _parses(key, records)}
    old = document_from(sound)
    with reading(tr("This campaign")):
        new = upgraded(from_json(to_json(old)), tr("This campaign"))
        head = from_json(records[HEAD]) | {name: new[name] for name in _HEAD_FIELDS}
        writes: Writes = {}
        for name in {*old["slices"], *new["slices"]}:
            if (data := new["slices"].get(name)) != old["slices"].get(name):
                own = (f"step/{name}/", f"part/{name}/")
                writes |= {key: None for key in records if key.startswith(own)}
                writes[SLICE + name] = data and to_json(data)
        if len(new["journal"]) == len(old["journal"]):
            keys = sorted(key for key in sound if key.startswith(JOURNAL))
            lines = zip(keys, old["journal"], new["journal"], strict=True)
            writes |= {key: to_json(line) for key, was, line in lines if line != was}
        else:
            head["journal_length"] = len(new["journal"])
            writes |= {key: None for key in records if key.startswith(JOURNAL)}
            writes |= {journal_key(at): to_json(line) for at, line in enumerate(new["journal"])}
    return writes | {HEAD: to_json(head)}


def write_backup(campaigns: Iterable[Records]) -> str:
    return to_json({"format": FORMAT, "campaigns": [*map(_document_or_raw, campaigns)]})


def compressed(backup: str) -> bytes | None:
    """The backup as gzip, if it is too large to be restored as it is."""
    content = backup.encode()
    return zlib.compress(content, wbits=_GZIP) if len(content) > MAX_BYTES else None


def _uncompressed(content: bytes) -> bytes:
    try:
        content = zlib.decompressobj(_GZIP).decompress(content, MAX_UNPACKED + 1)
    except zlib.error:
        raise Refusal(tr("That file is not a Hexmark backup, or it is damaged.")) from None
    if len(content) > MAX_UNPACKED:
        raise Refusal(tr("A backup may unpack to at most {most} MB.", most=MAX_UNPACKED // 1000000))
    return content


def _document_or_raw(records: Records) -> Document:
    try:
        return document_from(records)
    except Damaged:
        # Kept letter for letter, so that someone can mend it.
        return {"unreadable": records}


def read_backup(content: bytes) -> list[Document]:
    if len(content) > MAX_BYTES:
        raise Refusal(tr("An import may be at most {most} MB.", most=MAX_BYTES // 1000000))
    if content.startswith(_GZIP_MARK):
        content = _uncompressed(content)
    try:
        data = from_json(content)
    except Refusal:
        raise Refusal(tr("That file is not a Hexmark backup, or it was cut short.")) from None
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise Refusal(tr("That file is not a Hexmark backup."))
    campaigns = data.get("campaigns")
    if not isinstance(campaigns, list) or not all(isinstance(each, dict) for each in campaigns):
        raise Damaged(tr("That backup is damaged: its list of campaigns cannot be read."))
    if not campaigns:
        raise Refusal(tr("That backup holds no campaign."))
    return campaigns

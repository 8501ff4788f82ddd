"""A file's bytes as text, in whichever encoding it was saved."""

from hexmark.base.errors import Refusal
from hexmark.base.language import tr, tr_later

MAX_BYTES = 50_000_000

_NOT_TEXT = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF", b"{\\rtf", b"\x89PNG", b"\xff\xd8\xff")
_ADVICE = tr_later("Save it as CSV or plain text in UTF-8, or copy the table and paste it.")
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]


def decode(data: bytes) -> str:
    # Imported here, so that a browser waits for it only when a file is opened.
    from charset_normalizer import from_bytes

    if len(data) > MAX_BYTES:
        raise Refusal(tr("A file may be at most {most} MB.", most=MAX_BYTES // 10**6), "file")
    if data.startswith(_NOT_TEXT):
        raise Refusal(
            tr("This is a workbook, document or picture, not text. {advice}", advice=tr(_ADVICE)),
            "file",
        )
    # Tables and symbols look like noise, so it is told not to judge by looks.
    match = from_bytes(
        data,
        cp_isolation=_ENCODINGS,
        steps=1,
        chunk_size=1,
        threshold=float("inf"),
        preemptive_behaviour=False,
    ).best()
    text = str(match).rstrip("\0\x1a").removeprefix("ï»¿")
    if match is None or "\0" in text or text.startswith(("ÿþ", "þÿ")):
        raise Refusal(
            tr("This file is damaged, cut short, or not text. {advice}", advice=tr(_ADVICE)), "file"
        )
    return text

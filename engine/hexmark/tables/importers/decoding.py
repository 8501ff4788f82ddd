"""A file's bytes as text, in whichever encoding it was saved."""

import codecs

from hexmark.base.errors import Refusal

MAX_BYTES = 50_000_000

_NOT_TEXT = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF", b"{\\rtf", b"\x89PNG", b"\xff\xd8\xff")
_ADVICE = "Save it as CSV or plain text, or copy the table and paste it."


def decode(data: bytes) -> str:
    if len(data) > MAX_BYTES:
        raise Refusal(f"A file may be at most {MAX_BYTES // 10**6} MB.", "file")
    if data.startswith(_NOT_TEXT):
        raise Refusal(f"This is a workbook, document or picture, not text. {_ADVICE}", "file")
    try:
        text = _text(data).rstrip("\0\x1a")
    except UnicodeDecodeError:
        raise Refusal(f"This file is damaged or cut short. {_ADVICE}", "file") from None
    if "\0" in text:
        raise Refusal(f"This is not a text file: it holds zero bytes. {_ADVICE}", "file")
    return text


def _text(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return data.decode("utf-32")
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16")
    # With no mark, UTF-16 shows in the zero bytes of its digits, spaces and line ends.
    if data.rstrip(b"\0").count(0) * 16 > len(data):
        little = data[1::2].count(0) > data[::2].count(0)
        return ((codecs.BOM_UTF16_LE if little else codecs.BOM_UTF16_BE) + data).decode("utf-16")
    data = data.removeprefix(codecs.BOM_UTF8)
    try:
        return data.decode()
    except UnicodeDecodeError:
        from encodings import cp1252

        return cp1252.Codec().decode(data, "replace")[0]

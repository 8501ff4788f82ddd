"""The text after a link's #: its parameters, their checksum, and compressed data."""

import binascii
import re
import zlib
from collections.abc import Mapping
from contextlib import suppress
from hashlib import blake2b
from typing import Any

from hexmark.base.codec import from_json, to_json
from hexmark.base.errors import Refusal
from hexmark.base.language import tr, tr_later
from hexmark.host.links.primer import PRIMER

MAX_UNPACKED = 1_000_000
MANGLED = tr_later("This link was cut short or changed on its way here. Ask for it again.")


def _too_big() -> str:
    return tr("A link may hold at most {most} MB unpacked.", most=MAX_UNPACKED // 1000000)


# Leaves alone only what chat programs neither trim nor read as formatting.
_UNSAFE = re.compile(rb"[^A-Za-z0-9,-]")
_PUNCTUATION = ".,;:!?)]}>\"'”’»…"
_ESCAPE = re.compile(rb"%([0-9A-Fa-f]{2})")
_TO_LINK, _FROM_LINK = str.maketrans("+/", "-."), str.maketrans("-.", "+/")


def _quote(text: str) -> str:
    return _UNSAFE.sub(lambda byte: b"%%%02X" % byte[0][0], text.encode()).decode()


def _unquote(text: str) -> str:
    return _ESCAPE.sub(lambda code: bytes([int(code[1], 16)]), text.encode()).decode()


def _checksum(tool: str, parameters: Mapping[str, str]) -> str:
    text = to_json([tool, list(parameters.items())])
    return blake2b(text.encode(), digest_size=3).hexdigest()


def write_fragment(tool: str, parameters: Mapping[str, str]) -> str:
    """The checksum comes first, so that no link that is cut short can lose it."""
    pairs = (
        f"{name}={value if name in ('data', 'tables', 'unfrozen') else _quote(value)}"
        for name, value in parameters.items()
    )
    return "&".join((f"k={_checksum(tool, parameters)}", *pairs))


def read_fragment(tool: str, fragment: str) -> dict[str, str]:
    """A link typed by hand has no checksum, and is taken as it stands."""
    if len(fragment) > 2 * MAX_UNPACKED:
        raise Refusal(_too_big())
    try:
        return _parameters(tool, fragment)
    except Refusal:
        # A sentence may add a full stop to a link, and a chat program may take one of its own away.
        bare = fragment.rstrip(_PUNCTUATION)
        for dots in range(3 if fragment.startswith("k=") else 0):
            with suppress(Refusal):
                return _parameters(tool, bare + "." * dots)
        raise


def _parameters(tool: str, fragment: str) -> dict[str, str]:
    parameters: dict[str, str] = {}
    for pair in fragment.split("&"):
        name, equals, value = pair.partition("=")
        if not equals or name in parameters:
            raise Refusal(tr(MANGLED))
        try:
            parameters[name] = _unquote(value)
        except UnicodeError:
            raise Refusal(tr(MANGLED)) from None
    checksum = parameters.pop("k", None)
    if checksum is not None and checksum != _checksum(tool, parameters):
        raise Refusal(tr(MANGLED) + " " + tr("(To edit a link yourself, remove its k=… part.)"))
    return parameters


def pack(data: object, *, primed: bool = False) -> str:
    raw = to_json(data).encode()
    if len(raw) > MAX_UNPACKED:
        raise Refusal(_too_big() + " " + tr("Send a backup from the Campaigns page instead."))
    deflater = zlib.compressobj(9, zdict=PRIMER) if primed else zlib.compressobj(9)
    text = binascii.b2a_base64(deflater.compress(raw) + deflater.flush(), newline=False).decode()
    return text.rstrip("=").translate(_TO_LINK)


def unpack(text: str) -> Any:
    inflater = zlib.decompressobj(zdict=PRIMER)
    try:
        padded = text.translate(_FROM_LINK) + "=" * (-len(text) % 4)
        raw = inflater.decompress(binascii.a2b_base64(padded, strict_mode=True), MAX_UNPACKED + 1)
    except (ValueError, zlib.error):
        raise Refusal(tr(MANGLED)) from None
    if len(raw) > MAX_UNPACKED:
        raise Refusal(_too_big())
    if not inflater.eof or inflater.unused_data:
        raise Refusal(tr(MANGLED))
    return from_json(raw)

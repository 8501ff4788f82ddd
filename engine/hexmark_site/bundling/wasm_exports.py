"""Takes exports out of a wasm module, and changes nothing else in it."""

import re
from collections.abc import Container
from io import BytesIO

_HEADER_BYTES = 8
_IMPORTS, _EXPORTS = 2, 7


def _number(source: BytesIO) -> int:
    low = source.read(1)[0]
    return low if low < 0x80 else low & 0x7F | _number(source) << 7


def _written(number: int) -> bytes:
    return (
        bytes([number]) if number < 0x80 else bytes([number & 0x7F | 0x80]) + _written(number >> 7)
    )


def _counted(content: bytes) -> bytes:
    return _written(len(content)) + content


def _sections(wasm: bytes) -> list[tuple[int, bytes]]:
    source, sections = BytesIO(wasm[_HEADER_BYTES:]), []
    while kind := source.read(1):
        sections.append((kind[0], source.read(_number(source))))
    return sections


def imported_names(wasm: bytes) -> set[bytes]:
    """A module that can be linked to imports some of its own exports, by way of its glue."""
    # Each follows the name of its module, and its own length.
    found = re.finditer(
        rb"\x03env|\x07GOT\.mem|\x08GOT\.func", section := dict(_sections(wasm))[_IMPORTS]
    )
    rests = (BytesIO(section[each.end() :]) for each in found)
    return {rest.read(_number(rest)) for rest in rests}


def with_exports(wasm: bytes, names: Container[bytes]) -> bytes:
    def trimmed(section: bytes) -> bytes:
        source, kept = BytesIO(section), []
        for _ in range(_number(source)):
            name, kind, index = source.read(_number(source)), source.read(1), _number(source)
            if name in names:
                kept.append(_counted(name) + kind + _written(index))
        return _written(len(kept)) + b"".join(kept)

    return wasm[:_HEADER_BYTES] + b"".join(
        bytes([kind]) + _counted(trimmed(section) if kind == _EXPORTS else section)
        for kind, section in _sections(wasm)
    )

"""A link as a QR code."""

from dataclasses import dataclass
from itertools import groupby

# What the largest code holds at error level M.
QR_BYTES = 2331
_QUIET_ZONE, _SHORT = 4, 300


@dataclass(frozen=True)
class QrCode:
    size: int
    # An SVG path of one-unit strokes.
    path: str


def qr_code(link: str) -> QrCode | None:
    content = link.encode()
    if len(content) > QR_BYTES:
        return None
    # The encoder alone is shipped: the rest of segno would bring half the standard library.
    from segno.encoder import encode

    # A screen has no smudge to correct, so a long link is better served by larger squares.
    level = "l" if len(content) > _SHORT else "m"
    # Every mask is valid, and scoring all eight takes seconds on a large code.
    matrix = encode(
        content, error=level, mode="byte", mask=2, micro=False, boost_error=False
    ).matrix
    strokes = []
    for y, row in enumerate(matrix, _QUIET_ZONE):
        x = _QUIET_ZONE
        for dark, run in groupby(row):
            length = len(list(run))
            if dark:
                strokes.append(f"M{x} {y}.5h{length}")
            x += length
    return QrCode(len(matrix) + 2 * _QUIET_ZONE, "".join(strokes))

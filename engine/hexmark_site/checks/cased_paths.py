"""Moves files whose paths differ from others only by case, which macOS and Windows would merge."""

import posixpath
from collections.abc import Collection, Iterable

from hexmark_site.reading.addresses import RESERVED


def moved_for_case(files: Collection[str], pages: Iterable[str]) -> dict[str, str]:
    """The new address of each that must move. A page's folder keeps its spelling."""
    spellings: dict[str, str] = {}

    def spelt(path: str) -> str:
        if not path:
            return ""
        folder, name = posixpath.split(path)
        return spellings.setdefault(path.casefold(), posixpath.join(spelt(folder), name))

    for url in ("assets", *RESERVED, *pages):
        spelt(url.rstrip("/"))
    moved, wanted = {}, {file.casefold() for file in files}
    for file in sorted(files):
        (stem, ending), name, number = posixpath.splitext(file), file, 1
        while name.casefold() in spellings or (number > 1 and name.casefold() in wanted):
            name = f"{stem}-{(number := number + 1)}{ending}"
        if (address := spelt(name)) != file:
            moved[file] = address
    return moved

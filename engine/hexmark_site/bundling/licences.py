"""Gathers the licence of everything that the site ships."""

from collections.abc import Iterator
from importlib.metadata import distribution

from hexmark_site.bundling.node import node_modules
from hexmark_site.bundling.runtime import LATE_LIBRARY, LIBRARIES
from hexmark_site.paths import STATIC

LICENCES_FILE = "licences.txt"

_NPM_PACKAGES = (
    "@fontsource/young-serif",
    "idb",
    "idiomorph",
    "minisearch",
    "workbox-precaching",
    "workbox-range-requests",
)


def _notices() -> Iterator[tuple[str, str]]:
    # The packages of Pyodide and xz-decompress have no licence file, so theirs are kept here.
    for path in sorted((STATIC / "licences").glob("[!.]*.txt")):
        yield path.stem.replace("-", " "), path.read_text(encoding="utf-8")
    for name in ("hexmark", *LIBRARIES, LATE_LIBRARY):
        files = distribution(name).files or []
        licence = next(file for file in files if file.name.upper().startswith("LICEN"))
        yield name, licence.read_text(encoding="utf-8")
    for name in _NPM_PACKAGES:
        yield name, min((node_modules() / name).glob("LICEN*")).read_text(encoding="utf-8")


def licences() -> bytes:
    sections = (f"{name}\n{'=' * len(name)}\n\n{text.strip()}\n" for name, text in _notices())
    return "\n\n".join(sections).encode("utf-8-sig")

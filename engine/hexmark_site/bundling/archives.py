"""Zips for Python to import from, each gzipped whole, which is smaller than a file at a time."""

import gzip
import io
import re
import zipfile
from collections.abc import Mapping
from itertools import groupby
from pathlib import Path

from hexmark.base.features import features
from hexmark.host.catalogue import Catalogue
from hexmark_site.bundling.assets import Assets
from hexmark_site.caching import cached, digest
from hexmark_site.features import shipped

_DECLARES = re.compile(r"hexmark/(games|tools)/\w+/__init__\.pyc")
_CHARSETS = "charset_normalizer"


def zipped(files: Mapping[str, bytes]) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content)
    return packed.getvalue()


def add_archive(
    assets: Assets, stem: str, whole: Path, catalogue: Catalogue, sources: Mapping[str, str]
) -> None:
    """`sources` has the template that each compiled one was made from, by its name in the zip."""
    wanted = ["", _CHARSETS, *(each.name for each in shipped(catalogue))]

    def compress(folder: Path) -> None:
        with zipfile.ZipFile(whole) as archive:
            origins = {name: sources.get(name, name) for name in archive.namelist()}
            names = [name for name, origin in origins.items() if _piece_of(origin) in wanted]
            # What a folder declares of itself is read at start-up, so it cannot come late.
            pieces = {n: "" if _DECLARES.fullmatch(n) else _piece_of(origins[n]) for n in names}
            names.sort(key=lambda name: (pieces[name], origins[name]))
            packed = zipped({name: archive.read(name) for name in names})
        for name, piece in _cut(packed, pieces, stem).items():
            (folder / name).write_bytes(gzip.compress(piece, mtime=0))

    inputs = (Path(__file__), whole.parent.name, wanted)
    for path in sorted(cached("archive", inputs, compress).iterdir()):
        content = path.read_bytes()
        # Not ".gz", which some hosts would unpack on the way, and so spoil its hash.
        assets.add_at(path.name, f"assets/{path.stem}-{digest(content)}.bin", content)


def _piece_of(path: str) -> str:
    """The folder or library that a module or a template is of, if that is one that comes late."""
    for each in features():
        code = [each.package.__name__.replace(".", "/"), *(f"hexmark/{e}" for e in each.brings)]
        folders = code if path.endswith(".pyc") else [each.name]
        if each.comes_late and path.startswith(tuple(f"{folder}/" for folder in folders)):
            return each.name
    return _CHARSETS if path.startswith(f"{_CHARSETS}/") else ""


def _cut(packed: bytes, games: Mapping[str, str], stem: str) -> dict[str, bytes]:
    """The zip with a hole for each chapter, and what fills each hole, headed by its place.

    So a first visit need not wait for the chapters that it has not come for. See late-files.js.
    """
    holed, pieces = bytearray(packed), {}
    with zipfile.ZipFile(io.BytesIO(packed)) as archive:
        runs = groupby(archive.infolist(), lambda entry: games[entry.filename])
        starts = {chapter: next(entries).header_offset for chapter, entries in runs}
        ends = [*starts.values(), archive.start_dir][1:]
    for (chapter, start), end in zip(starts.items(), ends, strict=True):
        if chapter:
            pieces[f"chapter-{chapter}.part"] = start.to_bytes(4) + packed[start:end]
            holed[start:end] = bytes(end - start)
    return {f"{stem}.zip": bytes(holed), **pieces}

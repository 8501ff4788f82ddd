"""Zips for Python to import from, each gzipped whole, which is smaller than a file at a time."""

import gzip
import io
import zipfile
from collections.abc import Mapping
from itertools import groupby
from pathlib import Path

from hexmark.tools.catalogue import Catalogue
from hexmark_site.bundling.assets import Assets, cached, digest
from hexmark_site.bundling.chapters import chapter_of, is_shipped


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

    def compress(folder: Path) -> None:
        with zipfile.ZipFile(whole) as archive:
            origins = {name: sources.get(name, name) for name in archive.namelist()}
            names = [name for name, origin in origins.items() if is_shipped(origin, catalogue)]
            names.sort(key=lambda name: (chapter_of(origins[name]), origins[name]))
            packed = zipped({name: archive.read(name) for name in names})
        for name, piece in _cut(packed, origins, stem).items():
            (folder / name).write_bytes(gzip.compress(piece, mtime=0))

    recipe = (Path(__file__), Path(__file__).with_name("chapters.py"))
    inputs = (*recipe, whole.parent.name, catalogue.names)
    for path in sorted(cached("archive", inputs, compress).iterdir()):
        content = path.read_bytes()
        # Not ".gz", which some hosts would unpack on the way, and so spoil its hash.
        assets.add_at(path.name, f"assets/{path.stem}-{digest(content)}.bin", content)


def _cut(packed: bytes, origins: Mapping[str, str], stem: str) -> dict[str, bytes]:
    """The zip with a hole for each chapter, and what fills each hole, headed by its place.

    So a first visit need not wait for the chapters that it has not come for. See late-files.js.
    """
    holed, pieces = bytearray(packed), {}
    with zipfile.ZipFile(io.BytesIO(packed)) as archive:
        runs = groupby(archive.infolist(), lambda entry: chapter_of(origins[entry.filename]))
        starts = {chapter: next(entries).header_offset for chapter, entries in runs}
        ends = [*starts.values(), archive.start_dir][1:]
    for (chapter, start), end in zip(starts.items(), ends, strict=True):
        if chapter:
            pieces[f"chapter-{chapter}.part"] = start.to_bytes(4) + packed[start:end]
            holed[start:end] = bytes(end - start)
    return {f"{stem}.zip": bytes(holed), **pieces}

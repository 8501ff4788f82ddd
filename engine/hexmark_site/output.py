"""Puts a finished build in the output folder, touching only what a build made."""

import os
import sqlite3
import zlib
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from hexmark.base.errors import Refusal
from hexmark_site.paths import user_cache

# Lists the files of the last build, which are the only ones that the next may remove.
MARKER = ".hexmark-output"


def check_output(output: Path, content: Path) -> None:
    # A book that fills its whole project has nowhere else for it, and the marker keeps it apart.
    usual = output.resolve() == content.resolve() / "output"
    if output.resolve().is_relative_to(content.resolve()) and not usual:
        raise Refusal(f"The output folder {output} is inside the content. Choose another.")
    if is_occupied(output) and not (output / MARKER).is_file():
        raise Refusal(f"{output} holds files that a build did not make. Choose an empty folder.")


def is_occupied(folder: Path) -> bool:
    return any(folder.iterdir()) if folder.is_dir() else folder.exists()


def files_in(folder: Path) -> dict[str, bytes]:
    paths = sorted(
        path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()
    )
    return {path: (folder / path).read_bytes() for path in paths}


def publish(files: dict[str, bytes], output: Path) -> None:
    with _alone_in(output):
        _publish(files, output)


@contextmanager
def _alone_in(output: Path) -> Iterator[None]:
    """Two builds at once take turns. SQLite's lock works everywhere, and ends with its process."""
    lock = user_cache() / "locks" / str(zlib.crc32(bytes(output.resolve())) % 256)
    with ExitStack() as held:
        with suppress(OSError, sqlite3.Error):
            lock.parent.mkdir(parents=True, exist_ok=True)
            held.enter_context(closing(sqlite3.connect(lock, 600))).execute("BEGIN EXCLUSIVE")
        yield


def _publish(files: dict[str, bytes], output: Path) -> None:
    output.mkdir(parents=True, exist_ok=True)
    marker = output / MARKER
    before = marker.read_text(encoding="utf-8").splitlines() if marker.is_file() else []
    marker.write_bytes("\n".join(sorted({*before, *files})).encode())
    stale = set(before) - set(files)
    # These stand where a folder is now wanted, or in a folder where a file is.
    folders = {folder for name in files for folder in _folders_of(name)}
    _remove(output, (n for n in stale if n in folders or any(f in files for f in _folders_of(n))))
    # Assets first and the service worker last, so that nothing names a file that is not there yet.
    for name in sorted(files, key=lambda name: (name == "sw.js", name.endswith(".html"))):
        path = output / name
        if not path.is_file() or path.read_bytes() != files[name]:
            path.parent.mkdir(parents=True, exist_ok=True)
            partial = path.with_name(f".{path.name}.partial")
            partial.write_bytes(files[name])
            partial.replace(path)
    _remove(output, stale)
    marker.write_bytes("\n".join(sorted(files)).encode())


def _folders_of(name: str) -> list[str]:
    return [name[:at] for at, mark in enumerate(name) if mark == "/"]


def _remove(output: Path, names: Iterable[str]) -> None:
    for name in names:
        path = output / name
        if name and path.resolve().is_relative_to(output.resolve()) and path.is_file():
            path.unlink()
            if not any(path.parent.iterdir()):
                os.removedirs(path.parent)

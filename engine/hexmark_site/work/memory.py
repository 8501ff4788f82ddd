"""What the last build of a book worked out, kept in the user's cache folder."""

import hashlib
import os
import pickle
import shutil
import sys
import tempfile
import time
import zlib
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

import hexmark
from hexmark_site.caching import digest
from hexmark_site.output import MARKER
from hexmark_site.paths import LOADED_AT, PACKAGE, TEMPLATES, user_cache

# By the fingerprint of what it was made from: what it asked of the book, and the result.
Results = dict[bytes, tuple[bytes, bytes]]

_MOST_BOOKS = 12


def _own_files() -> Iterator[Path]:
    for top in (PACKAGE, TEMPLATES, *map(Path, hexmark.__path__)):
        for folder, folders, files in os.walk(top):
            folders[:] = sorted(set(folders) - {"__pycache__", "bundled", "node_modules"})
            yield from (Path(folder, name) for name in sorted(files))


@cache
def _builder() -> bytes | None:
    """All the code that is running. None if some has been edited since it may have been read."""
    whole = hashlib.sha256(sys.version.encode())
    for path in _own_files():
        whole.update(os.fsencode(path) + hashlib.sha256(path.read_bytes()).digest())
    # The names of these folders give each library's version.
    for installed in sorted({each for top in sys.path for each in Path(top).glob("*-info")}):
        whole.update(os.fsencode(installed))
    return None if _is_edited() else whole.digest()


def _is_edited() -> bool:
    return any(LOADED_AT < e.stat().st_mtime < time.time() + 2 for e in _own_files())


def folder_for(content: Path, output: Path | None) -> Path | None:
    """It holds comments too, so it is never where it might be published or committed."""
    books, content = user_cache().resolve() / "books", content.resolve()
    repositories = (each for each in content.parents if (each / ".git").exists())
    if any((each / MARKER).exists() for each in books.parents):
        return None
    if any(map(books.is_relative_to, (content, (output or content).resolve(), *repositories))):
        return None
    return books / digest(os.fsencode(content))


class Memory:
    """A file for each step. One that is damaged, or is another builder's, counts as empty."""

    def __init__(self, content: Path, output: Path | None) -> None:
        self._folder = folder_for(content, output)
        self._steps: dict[str, Results] = {}
        self._unsaved: set[str] = set()

    def is_empty(self) -> bool:
        return not (self._steps or (self._folder and self._folder.exists()))

    def recall(self, step: str) -> Results:
        if step not in self._steps:
            self._steps[step] = {}
            with suppress(OSError):
                if self._folder and (builder := _builder()):
                    kept = memoryview((self._folder / step).read_bytes())
                    if kept[:36] == builder + _checksum(kept[36:]):
                        self._steps[step] = pickle.loads(kept[36:])
        return self._steps[step]

    def note(self, step: str, results: Results) -> None:
        """In place of all that it had, so that text which has gone is not kept."""
        if results != self.recall(step):
            self._steps[step] = results
            self._unsaved.add(step)

    def save(self) -> None:
        """A cache that cannot be written only makes the next build slower."""
        with suppress(OSError):
            if self._unsaved and self._folder and (builder := _builder()) and not _is_edited():
                self._folder.mkdir(0o700, parents=True, exist_ok=True)
                (self._folder / ".gitignore").write_text("*")
                while self._unsaved:
                    packed = pickle.dumps(self._steps[step := self._unsaved.pop()])
                    with tempfile.TemporaryDirectory(dir=self._folder) as scratch:
                        with (partial := Path(scratch, step)).open("wb") as file:
                            file.writelines((builder, _checksum(packed), packed))
                        partial.replace(self._folder / step)
                books = sorted(self._folder.parent.iterdir(), key=os.path.getmtime)
                for old in books[:-_MOST_BOOKS]:
                    shutil.rmtree(old)


def _checksum(content: bytes | memoryview) -> bytes:
    return zlib.crc32(content).to_bytes(4)

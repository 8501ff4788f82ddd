"""Files whose names hold a hash of their content, so that a browser may keep them for ever."""

import hashlib
import shutil
import tempfile
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path

from hexmark_site.paths import user_cache


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]


@dataclass
class Assets:
    # Content by its path in the site, and that path by the asset's plain name.
    files: dict[str, bytes] = field(default_factory=dict)
    paths: dict[str, str] = field(default_factory=dict)

    def add(self, name: str, content: bytes) -> None:
        stem, _, suffix = name.rpartition(".")
        self.add_at(name, f"assets/{stem}-{digest(content)}.{suffix}", content)

    def add_at(self, name: str, path: str, content: bytes) -> None:
        self.files[path] = content
        self.paths[name] = path


def cached(job: str, inputs: Iterable[object], make: Callable[[Path], None]) -> Path:
    """The folder that `make` filled for these inputs, made now if there is none."""
    key = hashlib.sha256()
    for each in inputs:
        key.update(
            each.name.encode() + each.read_bytes() if isinstance(each, Path) else str(each).encode()
        )
        key.update(b"\0")
    folder = user_cache() / f"{job}-{key.hexdigest()[:16]}"
    if not folder.is_dir():
        folder.parent.mkdir(parents=True, exist_ok=True)
        partial = Path(tempfile.mkdtemp(prefix=f"partial-{job}-", dir=folder.parent))
        try:
            make(partial)
            partial.rename(folder)
        except OSError:
            # Another build may have finished the same job first.
            if not folder.is_dir():
                raise
        finally:
            shutil.rmtree(partial, ignore_errors=True)
    return folder

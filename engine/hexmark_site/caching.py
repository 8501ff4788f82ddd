"""Work that one build keeps for the next."""

import hashlib
import shutil
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path

from hexmark_site.paths import user_cache


class Hashed(bytes):
    """A file's content with its hash, which a build needs several times over."""

    fingerprinted = b""


def hashed(content: bytes) -> Hashed:
    if not isinstance(content, Hashed):
        content = Hashed(content)
        content.fingerprinted = hashlib.sha256(content).digest()
    return content


def digest(content: bytes) -> str:
    return hashed(content).fingerprinted.hex()[:12]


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

"""Packs values to be kept or sent, and tells whether two are the same."""

import copyreg
import hashlib
import pickle
from collections.abc import Callable
from dataclasses import fields, is_dataclass
from functools import cache
from io import BytesIO
from operator import attrgetter
from pathlib import Path, PurePath, PurePosixPath
from typing import Any

from hexmark.base.language import ENGLISH, Language

# English is known by being that very object.
copyreg.pickle(Language, lambda it: "ENGLISH" if it is ENGLISH else object.__reduce_ex__(it, 4))


@cache
def _path(written: str) -> PurePosixPath:
    return PurePosixPath(written)


# Paths are slow to make and to compare, so each is unpacked only once.
copyreg.pickle(PurePosixPath, lambda it: (_path, (str(it),)))


@cache
def _reader_of(kind: type) -> Callable[[Any], object] | None:
    if hasattr(kind, "fingerprinted"):
        return attrgetter("fingerprinted")
    if issubclass(kind, PurePath):
        return str
    return attrgetter(*(each.name for each in fields(kind))) if is_dataclass(kind) else None


class _Describer(pickle.Pickler):
    def reducer_override(self, value: object) -> Any:
        """A dataclass is its fields, and not what it has cached besides."""
        kind = type(value)
        reader = _reader_of(kind)  # type: ignore[arg-type]
        return (tuple, (kind.__qualname__, reader(value))) if reader else NotImplemented


class _Sender(pickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        kind = type(value)
        if not (is_dataclass(kind) and kind.__reduce__ is object.__reduce__) or value is ENGLISH:
            return NotImplemented
        return _made, (kind, {each.name: getattr(value, each.name) for each in fields(kind)})


def _made(kind: type, values: dict[str, object]) -> object:
    made: object = object.__new__(kind)
    for name, value in values.items():
        object.__setattr__(made, name, value)
    return made


def send(value: object, path: Path) -> None:
    """For another process, to which what a dataclass has cached here may mean nothing."""
    with path.open("wb") as file:
        _Sender(file).dump(value)


def fingerprint(value: object) -> bytes:
    """Values that differ have different ones. A class may give a `fingerprinted` in its place."""
    describer = _Describer(described := BytesIO())
    # Otherwise it would matter which equal strings are one object.
    describer.fast = True
    describer.dump(value)
    return hashlib.sha256(described.getbuffer()).digest()

"""Gathers refusals by their lines, so that one fault does not hide the next."""

from collections.abc import Iterator
from contextlib import contextmanager

from hexmark.base.errors import Refusal


@contextmanager
def noted_at(line: int, faults: list[tuple[int, str]]) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        faults.append((line, refusal.reason))

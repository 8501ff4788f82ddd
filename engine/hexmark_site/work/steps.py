"""Runs a pure function on each page, unless its result is remembered.

A result is kept under the fingerprint of all that the function was given. So such a function
reads no file but the builder's own, changes nothing that it is given, and keeps no state.
"""

import pickle
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from hexmark.base.language import Language, speaking, spoken
from hexmark_site.work.cores import Cores, usable_cores
from hexmark_site.work.fingerprints import fingerprint
from hexmark_site.work.memory import Memory
from hexmark_site.work.progress import Progress
from hexmark_site.work.questions import Asked, Question, as_kept, still_hold

R = TypeVar("R")
Arguments = tuple[Any, ...]

# A book of fewer bytes than this is built sooner than it could be remembered.
LONG_BOOK = 100_000
# Each may hold a whole photograph.
_MOST_THREADS = 4

_current: ContextVar["Work | None"] = ContextVar("work", default=None)


class Work:
    def __init__(
        self, content: Path, output: Path | None, *, as_command: bool = False, logs: bool = True
    ) -> None:
        """Only a command has every core: each new process would run an author's script again."""
        self.memory, self.cores = Memory(content, output), Cores(usable_cores() * as_command or 1)
        self.logs, self.is_long = logs and as_command, False

    @contextmanager
    def in_hand(self) -> Iterator[None]:
        token = _current.set(self)
        try:
            yield
        finally:
            _current.reset(token)

    def close(self) -> None:
        self.memory.save()
        self.cores.close()


@contextmanager
def working_on(content: Path, output: Path | None = None, **options: bool) -> Iterator[None]:
    """Unless some work is in hand already."""
    if _current.get():
        yield
        return
    work = Work(content, output, **options)
    try:
        with work.in_hand():
            yield
    finally:
        work.close()


def expect(size: int) -> None:
    """Says how many bytes the book's pages have."""
    if work := _current.get():
        work.is_long = size >= LONG_BOOK
        if size >= 10 * LONG_BOOK and work.memory.is_empty():
            work.cores.start()


def for_each(
    doing: str,
    function: Callable[..., R],
    items: Sequence[Arguments],
    *shared: object,
    asking: object = None,
) -> list[R]:
    """`function(*item, *shared)` for each item. `doing` names the step, for the author.

    It is also given a stand-in for `asking`, of which only the answers that it gets count.
    """
    return _results(doing, _Job(partial(_one_by_one, function), shared, asking, spoken()), items)


def in_batches(
    doing: str, function: Callable[..., list[R]], items: Sequence[Arguments], *shared: object
) -> list[R]:
    """`function(some_items, *shared)` gives the result of each, whichever others are with it."""
    return _results(doing, _Job(function, shared, None, spoken()), items)


def in_threads(doing: str, function: Callable[[Any], R], items: Sequence[Any]) -> list[R]:
    """For slow work that is done outside Python, and that keeps its own results."""
    work, results = _current.get(), list[R]()
    progress = Progress(doing, len(items), logs=bool(work and work.logs))
    with ThreadPoolExecutor(min(usable_cores(), _MOST_THREADS)) as threads:
        for result in threads.map(function, items):
            results.append(result)
            progress.tell(len(results))
    progress.finish()
    return results


def _one_by_one(function: Callable[..., R], items: Sequence[Arguments], *shared: object) -> list[R]:
    return [function(*item, *shared) for item in items]


@dataclass(frozen=True)
class _Job:
    function: Callable[..., list[Any]]
    shared: Arguments
    asking: object
    language: Language

    def run(self, items: Sequence[Arguments]) -> list[tuple[dict[Question, object], Any]]:
        notes: list[dict[Question, object]] = [{} for _ in items]
        if self.asking is not None:
            items = [(*a, Asked(self.asking, b)) for a, b in zip(items, notes, strict=True)]
        with speaking(self.language):
            return [*zip(notes, self.function(items, *self.shared), strict=True)]

    def __call__(self, items: Sequence[Arguments]) -> list[tuple[bytes, bytes]]:
        # On copies, as in another process, so that what it unpacks stays packed for later steps.
        results = self.run(pickle.loads(pickle.dumps(items)))
        return [(pickle.dumps(as_kept(notes)), pickle.dumps(result)) for notes, result in results]


def _results(doing: str, job: _Job, items: Sequence[Arguments]) -> list[Any]:
    if not ((work := _current.get()) and work.is_long):
        return [result for _, result in job.run(items)]
    step = doing.lower().replace(" ", "-")
    common = fingerprint((job.function, job.shared, job.language))
    keys = [fingerprint((common, item)) for item in items]
    before = work.memory.recall(step)
    found = {
        key: before[key]
        for key in keys
        if key in before and still_hold(pickle.loads(before[key][0]), job.asking)
    }
    if wanted := {key: item for key, item in zip(keys, items, strict=True) if key not in found}:
        progress = Progress(doing, len(wanted), logs=work.logs)
        found |= zip(wanted, work.cores.share(job, [*wanted.values()], progress.tell), strict=True)
        progress.finish()
    work.memory.note(step, found)
    # Each build gets copies of its own, so what it does to them is never remembered.
    return [pickle.loads(found[key][1]) for key in keys]

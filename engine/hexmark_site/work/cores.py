"""Shares a list of work between this process and one more for each other core."""

import gc
import multiprocessing
import os
import pickle
import signal
import tempfile
import threading
import time
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Executor, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import ExitStack, suppress
from functools import lru_cache
from importlib import import_module
from pathlib import Path
from typing import Any

from hexmark_site.work.fingerprints import send

# Given a batch, it gives a result for each item.
Job = Callable[[Sequence[Any]], list[Any]]

# Each process has its own copy of the book.
_MOST_CORES = 8
# The seconds of work that pay for starting the other processes, and for using them.
_WORTH_STARTING, _WORTH_SHARING = 0.7, 0.1
_BATCHES_A_CORE, _SMALLEST_BATCH = 20, 4


def usable_cores() -> int:
    given = getattr(os, "sched_getaffinity", None)
    return min(len(given(0)) if given else os.cpu_count() or 1, _MOST_CORES)


def spawned(count: int, module: str) -> Executor:
    """Processes that load this module, and that end when this one does, however that happens."""
    return ProcessPoolExecutor(count, multiprocessing.get_context("spawn"), _settle_in, (module,))


def _settle_in(module: str) -> None:
    def outlive_nobody() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
        os._exit(0)

    signal.signal(signal.SIGINT, lambda *_: os._exit(0))
    threading.Thread(target=outlive_nobody, daemon=True).start()
    gc.set_threshold(100_000)
    import_module(module)
    gc.freeze()


@lru_cache(maxsize=1)
def _job_at(path: Path) -> Job:
    job: Job = pickle.loads(path.read_bytes())
    return job


def _do(job: Path, batch: Sequence[Any]) -> list[Any]:
    return _job_at(job)(batch)


class _Batches:
    def __init__(self, items: Sequence[Any], count: int) -> None:
        self._items, self._count, self._is_lent = items, count, True
        self.waiting, self.results = deque(range(count)), dict[int, Any]()

    def do_one(self, job: Job) -> bool:
        """False if none is waiting. One that fails waits again."""
        try:
            first = self.waiting.popleft()
        except IndexError:
            return False
        # Long pages stand together, so a batch takes pages from all through the book.
        places = range(first, len(self._items), self._count)
        try:
            self.results.update(zip(places, job([self._items[at] for at in places]), strict=True))
        except Exception:
            self.waiting.append(first)
            raise
        return True

    def stop(self) -> None:
        self._is_lent = False

    def lend(self, pool: Executor, job: Path) -> None:
        with suppress(Exception):
            while self._is_lent and self.do_one(
                lambda batch: pool.submit(_do, job, batch).result()
            ):
                pass


class Cores:
    def __init__(self, count: int) -> None:
        self._others = count - 1
        self._pool: Executor | None = None
        self._started: list[Any] = []

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)
        self._pool, self._started = None, []

    def share(self, job: Job, items: Sequence[Any], tell: Callable[[int], None]) -> list[Any]:
        """`tell` is given the count that is done. What fails elsewhere is done again here."""
        count = min(1 + len(items) // _SMALLEST_BATCH, _BATCHES_A_CORE * (self._others + 1))
        batches, began, done = _Batches(items, count), 0.0, 0
        with ExitStack() as lending:
            is_shared = False
            while batches.do_one(job):
                tell(len(batches.results))
                # The first batch says little, since it also loads what the job needs.
                began, done = began or time.process_time(), done + 1
                left = (time.process_time() - began) / max(1, done - 1) * len(batches.waiting)
                if not is_shared and (pool := self._ready_for(left)):
                    is_shared = True
                    path = Path(lending.enter_context(tempfile.TemporaryDirectory()), "job")
                    send(job, path)
                    # Two for each process, so that its next batch is always waiting for it.
                    threads = lending.enter_context(ThreadPoolExecutor(2 * self._others))
                    lending.callback(batches.stop)
                    for _ in range(2 * self._others):
                        threads.submit(batches.lend, pool, path)
        while batches.do_one(job):
            pass
        return [batches.results[at] for at in range(len(items))]

    def start(self) -> None:
        if self._others and not self._pool:
            try:
                self._pool = spawned(self._others, "hexmark_site.site.building")
                self._started = [self._pool.submit(int) for _ in range(self._others)]
            except (OSError, NotImplementedError):
                self._others = 0

    def _ready_for(self, seconds: float) -> Executor | None:
        if seconds > _WORTH_STARTING:
            self.start()
        is_ready = any(each.done() for each in self._started)
        return self._pool if is_ready and seconds > _WORTH_SHARING else None

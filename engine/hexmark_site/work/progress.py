"""Says how a long step is getting on: in one line on a terminal, and now and then in a log."""

import math
import sys
import time


class Progress:
    def __init__(self, doing: str, total: int, *, logs: bool) -> None:
        self._doing, self._total, self._is_live = doing, total, sys.stderr.isatty()
        self._due = time.monotonic() + (0.5 if self._is_live or logs else math.inf)
        self._has_spoken = False

    def tell(self, done: int) -> None:
        if done < self._total and time.monotonic() > self._due:
            self._due, self._has_spoken = time.monotonic() + (0.1 if self._is_live else 2), True
            self._say(done, "\r" if self._is_live else "\n")

    def finish(self) -> None:
        if self._has_spoken:
            self._say(self._total, "\n")

    def _say(self, done: int, end: str) -> None:
        print(f"{self._doing}… {done:,} of {self._total:,}", end=end, file=sys.stderr, flush=True)

"""Slow sums, worked between taps so that they never delay one."""

from collections.abc import Callable, Generator, Hashable
from typing import Any, TypeVar

T = TypeVar("T")

# Yields after every few milliseconds of work, and returns its answer.
Job = Generator[None, None, T]

_REMEMBERED = 64


def finish(job: Job[T]) -> T:
    """Run a job to its end at once."""
    while True:
        try:
            next(job)
        except StopIteration as stop:
            answer: T = stop.value
            return answer


class Later:
    """Call it for a job's answer. None means "not yet": the view is drawn again when it is in."""

    def __init__(self) -> None:
        self._answers: dict[Hashable, Any] = {}
        self._jobs: dict[Hashable, Job[Any]] = {}
        self._wanted: dict[str, list[Hashable]] = {}
        self._asker = ""

    def __call__(self, job: Callable[..., Job[T]], *arguments: Hashable) -> T | None:
        key = (job, arguments)
        if key in self._answers:
            answer: T = self._answers.pop(key)
            self._answers[key] = answer
            return answer
        if key not in self._jobs:
            self._jobs[key] = job(*arguments)
        self._wanted.setdefault(self._asker, []).append(key)
        return None

    def begin_view(self, tool: str) -> None:
        """Forget what this tool's last view was waiting for."""
        self._asker = tool
        self._wanted[tool] = []

    def pending(self, tool: str) -> bool:
        return any(key in self._jobs for key in self._wanted.get(tool, ()))

    def step(self, tool: str) -> bool:
        """Work a little on what this tool waits for, and say whether an answer came in."""
        wanted = {key for keys in self._wanted.values() for key in keys}
        self._jobs = {key: job for key, job in self._jobs.items() if key in wanted}
        key = next((key for key in self._wanted.get(tool, ()) if key in self._jobs), None)
        if key is None:
            return True
        job = self._jobs.pop(key)
        try:
            next(job)
        except StopIteration as stop:
            self._answers[key] = stop.value
            if len(self._answers) > _REMEMBERED:
                del self._answers[next(iter(self._answers))]
            return True
        self._jobs[key] = job
        return False

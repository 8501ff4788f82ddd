"""Tries every way that chance can fall, by running the same work again along each path."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, TypeVar

from hexmark.base.errors import Refusal
from hexmark.blocks.limits import Allowance
from hexmark.blocks.values import Unknowable

T = TypeVar("T")
Options = Sequence[tuple[T, Fraction]]

MAX_ODDS_WORK = 400_000
# A few milliseconds of it.
_AT_ONCE = 1200
_PATH_COST = 6
REFUSED = "(refused)"


class Pause(Exception):
    """Enough for now. Ask again, and the work goes on from where it was."""


@dataclass
class _Search:
    # The option taken, and how many there were, at each choice of the present path.
    path: list[list[int]] = field(default_factory=list)
    at: int = 0
    chance: Fraction = Fraction(1)
    found: dict[Any, Fraction] = field(default_factory=dict)
    options: list[tuple[Any, Fraction]] | None = None

    def advance(self, outcome: object) -> None:
        earlier = self.found.get(outcome)
        self.found[outcome] = self.chance if earlier is None else earlier + self.chance
        while self.path and self.path[-1][0] + 1 == self.path[-1][1]:
            self.path.pop()
        if self.path:
            self.path[-1][0] += 1
        else:
            self.options = list(self.found.items())


class Explorer(Allowance):
    def __init__(self) -> None:
        super().__init__()
        self._searches: dict[Hashable, _Search] = {}
        self._jobs: dict[Hashable, Any] = {}
        self._search = _Search()
        self._paused_at = 0

    def spend(self, work: int) -> None:
        self.work += work
        if self.work > MAX_ODDS_WORK:
            raise Unknowable

    def write(self, characters: int) -> None:
        self.output = 0
        super().write(characters)

    def _pause_if_due(self) -> None:
        if self.work - self._paused_at > _AT_ONCE:
            self._paused_at = self.work
            raise Pause

    def choose(self, options: Options[T]) -> T:
        search = self._search
        if search.at == len(search.path):
            if self.work + len(options) * _PATH_COST > MAX_ODDS_WORK:
                raise Unknowable
            search.path.append([0, len(options)])
        outcome, chance = options[search.path[search.at][0]]
        search.chance = search.chance * chance if search.at else chance
        search.at += 1
        if outcome is REFUSED:
            raise Refusal(REFUSED)
        return outcome

    def outcomes(self, key: Hashable, work: Callable[[], T]) -> Options[T]:
        """All that the work can give, with like outcomes merged. One of them may be REFUSED."""
        search, outer = self._searches.get(key), self._search
        search = search or self._searches.setdefault(key, _Search())
        try:
            while search.options is None:
                self._search, search.at, search.chance = search, 0, Fraction(1)
                self.spend(_PATH_COST)
                try:
                    outcome: object = work()
                except Refusal:
                    outcome = REFUSED
                search.advance(outcome)
                self._pause_if_due()
        finally:
            self._search = outer
        return search.options

    def answer(self, key: Hashable, job: Callable[[], Iterator[T | None]]) -> T:
        """What a long job gives, after a None for every few milliseconds of its work."""
        if key not in self._jobs:
            self._jobs[key] = [job(), None]
        state = self._jobs[key]
        while state[1] is None:
            try:
                state[1] = next(state[0])
            except Refusal:
                raise Unknowable from None
            self.spend(_AT_ONCE if state[1] is None else _PATH_COST)
            self._pause_if_due()
        answer: T = state[1]
        return answer

"""Spares a view from working out again what a tap has not changed."""

from collections.abc import Callable
from functools import wraps
from operator import is_
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])


def last_answer(work: F) -> F:
    """Gives it again for the very same frozen arguments, which would be slow to hash."""
    last: list[tuple[tuple[object, ...], object]] = []

    @wraps(work)
    def answer(*given: object) -> object:
        if not (last and all(map(is_, last[0][0], given))):
            last[:] = [(given, work(*given))]
        return last[0][1]

    return cast(F, answer)

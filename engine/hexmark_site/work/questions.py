"""Notes all that a page asks of the rest of the book, so that it can be asked again."""

from collections.abc import Hashable, Mapping
from functools import reduce
from typing import Any

from hexmark.base.errors import Refusal
from hexmark_site.work.fingerprints import fingerprint

# The names that lead to a method, and its arguments: by their places, and by their names.
Question = tuple[tuple[str, ...], tuple[Hashable, ...], tuple[tuple[str, Hashable], ...]]


class Asked:
    """Stands for an object, of which only methods can be called, so no use goes unnoted."""

    def __init__(self, real: object, notes: dict[Question, object], *names: str) -> None:
        self.__real, self.__notes, self.__names = real, notes, names

    def __getattr__(self, name: str) -> "Asked":
        setattr(self, name, part := Asked(self.__real, self.__notes, *self.__names, name))
        return part

    def __call__(self, *args: Hashable, **named: Hashable) -> Any:
        if (question := (self.__names, args, tuple(named.items()))) not in self.__notes:
            self.__notes[question] = _answer(self.__real, question)
        if isinstance(answer := self.__notes[question], Refusal):
            raise answer
        return answer

    def __getitem__(self, key: Hashable) -> Any:
        return self.__getattr__("__getitem__")(key)

    def __contains__(self, key: Hashable) -> Any:
        return self.__getattr__("__contains__")(key)

    def __repr__(self, *_: object) -> Any:
        raise TypeError(f"A page may only call the book's methods, not use {self.__names}.")

    __bool__ = __iter__ = __eq__ = __hash__ = __repr__


def _answer(real: object, question: Question) -> object:
    names, args, named = question
    method: Any = reduce(getattr, names, real)
    try:
        return method(*args, **dict(named))
    except Refusal as refusal:
        return refusal


def as_kept(notes: Mapping[Question, object]) -> dict[Question, object]:
    return {question: _kept(answer) for question, answer in notes.items()}


def _kept(answer: object) -> object:
    return answer if answer is None or type(answer) in (str, bool) else fingerprint(answer)


def still_hold(kept: Mapping[Question, object], real: object) -> bool:
    """In the order of asking, since one question may make sense only after another's answer."""
    return all(_kept(_answer(real, question)) == answer for question, answer in kept.items())

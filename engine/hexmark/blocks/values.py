"""What a name holds: text, with whatever row, faces, items or parts it came with."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from hexmark.base.errors import Refusal
from hexmark.base.language import spoken, tr
from hexmark.base.wording import all_of
from hexmark.blocks.limits import MAX_ITEMS

_NUMBER = re.compile(r"[-+−]?(?:[0-9]{1,16}|[0-9]{1,3}(?:,[0-9]{3}){1,5})")


def in_english(key: str) -> str:
    """An author may write the book's own word for yes or no."""
    if not spoken().words:
        return key
    return {tr("yes").casefold(): "yes", tr("no").casefold(): "no"}.get(key, key)


class Unknowable(Exception):
    """The odds cannot be found exactly."""


class Value(NamedTuple):
    text: str = ""
    # The row that it names, and the place from which that row's other cells take their dice.
    table: str = ""
    row: int = 0
    origin: str = ""
    faces: tuple[int, ...] | None = None
    items: "tuple[Value, ...] | None" = None
    # The parts of a generator's card, or the columns that have been worked out.
    parts: "tuple[tuple[str, Value], ...]" = ()
    secret: bool = False
    # In working out odds, one value stands for every total from here up, as dice explode.
    or_more: bool = False
    # The number that its words stand for, as a choice of values does.
    amount: int | None = None
    # Whether it is in a value that is a list, and so has a size and uses.
    is_item: bool = False

    @property
    def is_number(self) -> bool:
        return bool(_NUMBER.fullmatch(self.text))

    @property
    def least(self) -> int:
        if self.amount is not None:
            return self.amount
        if not self.text:
            return 0
        if not self.is_number:
            raise Refusal(
                tr("“{text}” is not a number, so it cannot be used as one.", text=self.text[:40])
            )
        return int(self.text.replace(",", "").replace("−", "-"))

    @property
    def number(self) -> int:
        if self.or_more:
            raise Unknowable
        return self.least

    @property
    def holds(self) -> bool:
        if self.is_number:
            return self.least > 0 or self.number != 0
        return in_english(self.text.casefold()) not in ("", "no")

    @property
    def shown(self) -> str:
        """Yes and no are held in English, so that a save means the same in any language."""
        return tr("yes") if self.text == "yes" else tr("no") if self.text == "no" else self.text

    @property
    def each(self) -> "tuple[Value, ...]":
        """Anything that is not a list is a list of itself, or of nothing."""
        return self.items if self.items is not None else (self,) if self.text else ()


EMPTY, YES, NO = Value(), Value("yes"), Value("no")


def list_of(items: Sequence[Value]) -> Value:
    if len(items) > MAX_ITEMS:
        raise Refusal(tr("A list may hold at most {most} items.", most=MAX_ITEMS))
    text = all_of(texts) if (texts := [item.shown for item in items if item.text]) else ""
    return Value(text, items=tuple(items), secret=any(item.secret for item in items))


def as_data(value: Value) -> object:
    """For JSON. A number that would not be written back in the same way stays text."""
    if value.items is not None:
        return [as_data(item) for item in value.items if item.text]
    is_figure = value.is_number and not value.is_item and str(value.least) == value.text
    return value.least if is_figure else value.text

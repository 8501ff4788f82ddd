"""A value as the control that sets it."""

import math
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, lru_cache

from hexmark.base.errors import Refusal
from hexmark.base.wording import key_of, keys_for
from hexmark.blocks.items import MEASURES, measure
from hexmark.blocks.limits import MAX_BOXES, MAX_ITEMS
from hexmark.blocks.reading.value_rows import MAX_SEGMENTS, options_of, table_of
from hexmark.blocks.running.steps import Run
from hexmark.blocks.syntax.settings import Setting
from hexmark.blocks.values import EMPTY, Value
from hexmark.dice.notation import is_dice
from hexmark.dice.notation.prose import dice_mentions
from hexmark.tables.library import Library

_CARDS_LISTED = 60
_DICE_LISTED = 3


@dataclass(frozen=True)
class ItemView:
    words: str
    slots: int
    uses: int
    used: int
    # The dice in its words and its row, and that row's other cells, each with its column.
    dice: tuple[str, ...]
    cells: tuple[tuple[str, str], ...]
    # That of its entry in the book, if its row is a collection's.
    address: str


@lru_cache(maxsize=512)
def _item_view(item: Value, book: Library) -> ItemView:
    table, worked = book.find(item.table) if item.table else None, dict(item.parts)
    row = zip(table.columns[1:], table.rows[item.row].cells[1:], strict=True) if table else ()
    cells = tuple(
        (name, worked[key_of(name)].text if key_of(name) in worked else cell)
        for name, cell in row
        if cell and not any(key_of(name) in keys_for(each.title()) for each in MEASURES)
    )
    texts = (item.text, *(cell for _, cell in cells))
    dice = (text[e.start : e.stop] for text in texts for e in dice_mentions(text))
    slots, uses, used = (measure(item, key, book) for key in MEASURES)
    uses = min(uses, MAX_BOXES)
    shown = tuple(dict.fromkeys(filter(is_dice, dice)))[:_DICE_LISTED]
    entry = table.entry_of(item.row) if table else None
    address = entry.address if entry else ""
    return ItemView(item.text, slots, uses, min(used, uses), shown, cells, address)


@dataclass(frozen=True)
class Control:
    name: str
    kind: str
    text: str
    number: int = 0
    low: int | None = None
    high: int | None = None
    # The choices, or the cards that are left in a deck.
    options: tuple[str, ...] = ()
    # Whether its highest is another name's, and so worth showing.
    shows_limit: bool = False
    look: str = ""
    ticks_a_box: int = 1
    caption: str = ""
    # A list's items and slots.
    items: tuple[ItemView, ...] = ()
    room: int | None = None

    @property
    def boxes(self) -> list[int]:
        """The ticks in each."""
        per = self.ticks_a_box
        return [min(max(self.number - at, 0), per) for at in range(0, self.high or 0, per)]

    @property
    def load(self) -> int:
        return sum(each.slots for each in self.items)

    @property
    def segments(self) -> tuple[str, ...]:
        return _segments(self.high or 1)


@cache
def _segments(count: int) -> tuple[str, ...]:
    """SVG paths, clockwise from the top of a circle of radius 20."""
    if count == 1:
        return ("M0-20A20 20 0 1 1 0 20 20 20 0 1 1 0-20",)
    turns = (2 * math.pi * at / count for at in range(count + 1))
    points = [
        f"{round(2000 * math.sin(turn)) / 100} {round(-2000 * math.cos(turn)) / 100}"
        for turn in turns
    ]
    return tuple(f"M0 0L{points[at]}A20 20 0 0 1 {points[at + 1]}Z" for at in range(count))


def control_for(setting: Setting, run: Run) -> Control:
    value = run.names.get(setting.key, EMPTY)
    control = Control(
        setting.name, setting.kind, value.text, look=setting.look, caption=setting.caption
    )
    with suppress(Refusal):
        if setting.limits:
            low, high = run.limits(setting)
            is_ring = setting.kind == "clock" and 0 < (high or 0) <= MAX_SEGMENTS
            has_boxes = (
                setting.look == "boxes" and 0 < (high or 0) <= MAX_BOXES * setting.ticks_a_box
            )
            return replace(
                control,
                kind="clock" if is_ring else "boxes" if has_boxes else "number",
                number=value.least,
                low=low,
                high=high,
                shows_limit=bool(setting.limited_by),
                ticks_a_box=setting.ticks_a_box,
            )
        if setting.kind == "list":
            control = replace(control, items=tuple(_item_view(e, run.book) for e in value.each))
            room = run.still(setting.room).number if setting.room else None
            return replace(control, room=room and min(max(room, 0), MAX_ITEMS))
        if setting.kind == "choice":
            return replace(control, options=tuple(options_of(setting, run.book)))
        if setting.kind == "deck":
            left, size = (
                run.left_in(value, setting.table).each,
                len(table_of(setting.table, run.book).rows),
            )
            cards = tuple(each.text for each in left[:_CARDS_LISTED])
            return replace(control, number=len(left), high=size, options=cards)
    return control

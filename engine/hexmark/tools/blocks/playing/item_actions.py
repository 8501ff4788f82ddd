"""What a reader can do with the items of a list."""

from collections.abc import Callable
from dataclasses import asdict, dataclass
from typing import Annotated

from hexmark.base.errors import Refusal
from hexmark.base.language import figure, tr
from hexmark.base.lineage import Uid
from hexmark.base.shapes import Between, Length
from hexmark.blocks.items import MEASURES, measure, measured
from hexmark.blocks.reading.value_rows import fitted
from hexmark.blocks.values import Value, list_of
from hexmark.book.turn import Turn
from hexmark.tools.blocks.playing.characters import on_belongings
from hexmark.tools.blocks.playing.loading import Loaded
from hexmark.tools.blocks.playing.saved import BlockState
from hexmark.tools.blocks.playing.value_actions import run_for, with_value

MAX_WORDS = 200
MAX_LIST_TEXT = 20_000
MAX_MEASURE = 99
Words = Annotated[str, Length(0, MAX_WORDS)]
Measure = Annotated[int, Between(0, MAX_MEASURE)]


@dataclass(frozen=True)
class Spot:
    """A list, and perhaps an item in it. Its words tell whether that is still the one meant."""

    name: str
    block: str = ""
    character: Uid = ""
    copy: int = 0
    at: int | None = None
    words: str = ""

    @property
    def data(self) -> dict[str, object]:
        return asdict(self)


def with_list_altered(
    state: BlockState, turn: Turn, block: Loaded, spot: Spot, alter: Callable[[list[Value]], str]
) -> BlockState:
    """`alter` changes the items in place, and says what it did."""
    holder = block.relative(spot.block)

    def act(held: BlockState) -> BlockState:
        setting, run = holder.setting(spot.name), run_for(held, holder, spot.copy)
        if setting.kind != "list":
            raise Refusal(tr("{name} is no longer a list.", name=setting.name))
        said = alter(items := list(run.names[setting.key].each))
        run.names[setting.key] = fitted(setting, list_of(items), holder.book)
        if len(run.names[setting.key].text) > MAX_LIST_TEXT:
            cause = tr("A list may have at most {most} characters.", most=figure(MAX_LIST_TEXT))
            raise Refusal(cause)
        return with_value(held, turn, holder, run, setting, said)

    if holder.definition.sheet:
        return on_belongings(state, holder, spot.character, act)
    return act(state)


def place_of(items: list[Value], spot: Spot) -> int:
    if spot.at not in range(len(items)) or items[spot.at or 0].text != spot.words:
        raise Refusal(tr("That item has been moved or changed since."))
    return spot.at or 0


def _tidy(words: str) -> str:
    if not words.strip():
        raise Refusal(tr("Say what the item is."), "words")
    return " ".join(words.split())


def add_item(state: BlockState, turn: Turn, block: Loaded, *, to: Spot, words: Words) -> BlockState:
    def alter(items: list[Value]) -> str:
        items.append(Value(_tidy(words)))
        return tr("{item} is in {name}.", item=items[-1].text, name=to.name)

    return with_list_altered(state, turn, block, to, alter)


def edit_item(
    state: BlockState,
    turn: Turn,
    block: Loaded,
    *,
    item: Spot,
    words: str,
    slots: Measure,
    uses: Measure,
) -> BlockState:
    def alter(items: list[Value]) -> str:
        new = old = items[at := place_of(items, item)]
        if _tidy(words) != old.text:
            if len(words) > max(MAX_WORDS, len(old.text)):
                cause = tr("An item may have at most {most} characters.", most=MAX_WORDS)
                raise Refusal(cause, "words")
            own = tuple(part for part in old.parts if part[0] in MEASURES)
            renamed = list_of([Value(_tidy(words), parts=own, secret=old.secret)])
            setting = block.relative(item.block).setting(item.name)
            new = fitted(setting, renamed, block.book).each[0]
        for key, count in (("slots", slots), ("uses", uses)):
            # New words that name a row bring its numbers, unless those were changed too.
            if count != measure(old, key, block.book) or not new.table:
                new = measured(new, key, count, block.book)
        items[at] = new
        return tr("{item} is changed.", item=new.text)

    return with_list_altered(state, turn, block, item, alter)


def use_item(
    state: BlockState, turn: Turn, block: Loaded, *, item: Spot, by: int = 1
) -> BlockState:
    def alter(items: list[Value]) -> str:
        held = items[at := place_of(items, item)]
        uses = measure(held, "uses", block.book)
        used = min(measure(held, "used", block.book), uses) + by
        if used > uses:
            raise Refusal(tr("{item} is used up. Tap its name to restore it.", item=held.text))
        items[at] = measured(held, "used", max(used, 0), block.book)
        return tr("{item}: {used} of {uses} used.", item=held.text, used=max(used, 0), uses=uses)

    return with_list_altered(state, turn, block, item, alter)


def remove_item(state: BlockState, turn: Turn, block: Loaded, *, item: Spot) -> BlockState:
    def alter(items: list[Value]) -> str:
        gone = items.pop(place_of(items, item))
        return tr("{item} is out of {name}.", item=gone.text, name=item.name)

    return with_list_altered(state, turn, block, item, alter)

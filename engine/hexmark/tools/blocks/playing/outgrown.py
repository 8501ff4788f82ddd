"""Values that do not fit, after an edit or as a card gave them. They stay until the reader says."""

from collections.abc import Container, Iterable, Iterator, Mapping
from typing import NamedTuple

from hexmark.base.errors import Refusal
from hexmark.base.language import tr
from hexmark.base.wording import key_of
from hexmark.blocks.reading.value_rows import fitted
from hexmark.blocks.running.steps import Run
from hexmark.blocks.values import EMPTY, Value
from hexmark.tools.blocks.playing.saved import Held, flattened, grouped


class Outgrown(NamedTuple):
    name: str
    was: str
    # What it counts as meanwhile, or None if the block no longer has it.
    now: str | None
    # The kinds of control that it could be put in instead.
    fits: tuple[str, ...] = ()


def outgrown(saved: Iterable[Held], run: Run, keys: Container[str]) -> dict[str, Outgrown]:
    """Against a run that has started from them, and that has these values."""
    found = {}
    for held, *cards in grouped(saved):
        key, was = key_of(held.name), Value(held.text)
        now, text = (
            run.names.get(key, EMPTY),
            held.text or tr("{count} drawn", count=len(cards)) * bool(cards),
        )
        if key not in keys:
            numbers = ("number", "boxes", "clock") if was.is_number else ("text", "choice")
            found[key] = Outgrown(held.name, text, None, ("list",) if held.is_list else numbers)
        elif was.text and any(each.is_item for each in now.each):
            continue
        elif was.is_number and now.is_number:
            found |= {key: Outgrown(held.name, text, now.text)} if was.least != now.least else {}
        elif key_of(was.text) != key_of(now.text) if was.text else cards and not now.items:
            found[key] = Outgrown(held.name, text, now.text)
    return found


def misfits(offered: Mapping[str, Value], run: Run) -> Iterator[Held]:
    """Those that a new copy's run was offered, and has replaced or brought within its limits."""
    for key, value in offered.items():
        setting = run.definition.settings[key]
        try:
            wanted = fitted(setting, value, run.book)
            fits = not setting.limits or wanted.least == run.names[key].least
        except Refusal:
            fits = False
        if not fits:
            kept = Value(run.settled(value).text, secret=key in run.secrets)
            yield from flattened(setting.name, kept, run.book, "value")

"""The GM's screen. Other tools are mounted inside it, and rules are fetched from their pages."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Annotated

from hexmark.base.errors import Refusal
from hexmark.base.language import tr, tr_later
from hexmark.base.shapes import Length
from hexmark.book.rulebook import Rulebook
from hexmark.book.turn import Turn
from hexmark.campaign.own_notes import name_of
from hexmark.campaign.slices import Slice
from hexmark.dice.letters import as_spoken
from hexmark.dice.notation import is_dice
from hexmark.host.catalogue import catalogue_of
from hexmark.host.contract import Tool
from hexmark.host.drawing.scene import Scene
from hexmark.tables.block_source import BLOCK_TOOL
from hexmark.tables.model import slug
from hexmark.tables.two_dice import key_columns
from hexmark.tools.notebook.all_notes import note_at
from hexmark.tools.screen import pins
from hexmark.tools.screen.pins import MAX_PINS, Pin, Screen

_ANY_GAME = ("d20", "2d6")


@dataclass(frozen=True)
class ScreenView:
    arranging: bool = False
    # The keys of the tables whose rows are on show.
    opened: tuple[str, ...] = ()


def pin_named(name: str, book: Rulebook) -> Pin | None:
    """What an author or a GM means by a name: a tool, a table, a rule, dice, or page/#heading."""
    name = " ".join(name.split())
    if table := book.find(name) or book.find(slug(name)):
        return Pin("table", table.id, table.title[:200])
    if name in book.anchors or "#" in name:
        return Pin("rule", name)
    for each in (slug(name), BLOCK_TOOL + slug(name)):
        if catalogue_of(book).has_tool(each):
            return Pin("tool", each, catalogue_of(book).title(each))
    return Pin("dice", name) if is_dice(name) else None


def _sample(turn: Turn, _seed: str) -> Screen:
    found = (pin_named(name, turn.book) for name in turn.book.pins or map(as_spoken, _ANY_GAME))
    return Screen((*{pin.key: pin for pin in found if pin}.values(),)[:MAX_PINS])


def _pin(
    state: Screen, turn: Turn, *, kind: pins.PinKind, ref: pins.Reference, title: pins.Title = ""
) -> Screen:
    """A rule that has an id is pinned by it, so that it can be moved to another page."""
    if kind == "rule":
        known = (name for name, at in turn.book.anchors.items() if at == ref)
        ref = next(known, ref)
    return pins.pin(state, turn, kind=kind, ref=ref, title=title)


def _add(state: Screen, turn: Turn, *, name: Annotated[str, Length(1, 200)]) -> Screen:
    pin = pin_named(name, turn.book)
    if pin is None:
        tables = (*turn.book.own.values(), *turn.book.tables.values())
        titled = (each.id for each in tables if slug(each.title) == slug(name))
        pin = pin_named(next(titled, name), turn.book)
    if pin is None or (pin.kind == "tool" and not catalogue_of(turn.book).tool(pin.ref).pinned):
        raise Refusal(
            tr("That is not dice, nor the name of a table or tool that can be pinned."), "name"
        )
    return pins.with_pin(state, turn, pin)


def address_of(pin: Pin, book: Rulebook) -> str:
    return book.anchors.get(pin.ref, pin.ref)


def _subject(pin: Pin, scene: Scene[Screen, ScreenView]) -> object:
    """What the pin stands for, or None if that has gone."""
    assert scene.campaign
    with suppress(Refusal):
        if pin.kind == "table":
            return scene.book.table(pin.ref)
        if pin.kind == "note":
            return note_at(pin.ref, scene.campaign, scene.book)
        if pin.kind == "tool":
            return catalogue_of(scene.book).has_tool(pin.ref) or None
        return address_of(pin, scene.book)
    return None


def _context(scene: Scene[Screen, ScreenView]) -> Mapping[str, object]:
    def titled(pin: Pin) -> Pin:
        table = scene.book.find(pin.ref) if pin.kind == "table" else None
        return replace(pin, title=table.title[:200]) if table else pin

    return {
        "pins": [(titled(pin), _subject(pin, scene)) for pin in scene.state.pins],
        "name_of": name_of,
        "key_columns": key_columns,
    }


TOOL = Tool(
    name="screen",
    title=tr_later("Screen"),
    slice=Slice("screen", Screen, _sample),
    view_type=ScreenView,
    actions={
        "pin": _pin,
        "add": _add,
        "unpin": pins.unpin,
        "move": pins.move,
        "roll": pins.roll,
        "roll_found": pins.roll_found,
    },
    context=_context,
    holds_tools=True,
    passing=("arranging",),
)

"""Lays a whole run out as one list of steps, which can be run or have its odds worked out."""

from collections.abc import Sequence
from functools import lru_cache

from hexmark.base.errors import Refusal
from hexmark.base.language import tr
from hexmark.base.wording import listed
from hexmark.blocks.running.dependencies import with_needs
from hexmark.blocks.syntax.definition import Definition, Section
from hexmark.blocks.syntax.expressions import Constant, Operation
from hexmark.blocks.syntax.settings import Setting
from hexmark.blocks.syntax.steps import (
    Adopt,
    Branch,
    Forget,
    If,
    Refuse,
    Remember,
    Show,
    Start,
    Step,
)
from hexmark.blocks.values import Value
from hexmark.tables.model import slug


def _looks_at(setting: Setting) -> frozenset[str]:
    return setting.limited_by | (setting.start.reads if setting.start else frozenset())


def _in_starting_order(definition: Definition) -> list[Setting]:
    """Each value comes after those that its start and its limits name."""
    ordered: dict[str, Setting] = {}
    seen: set[str] = set()

    def add(setting: Setting) -> None:
        if setting.key not in seen:
            seen.add(setting.key)
            wanted = with_needs(definition, _looks_at(setting), past=definition.settings)
            for other in definition.main.settings:
                if other.key in wanted:
                    add(other)
            ordered[setting.key] = setting

    for setting in definition.main.settings:
        add(setting)
    return list(ordered.values())


def _on_show(definition: Definition) -> tuple[Step, ...]:
    main = definition.main
    return (Forget(frozenset(main.results)), *(Show((step,)) for step in main.steps))


@lru_cache(maxsize=64)
def starting(definition: Definition) -> tuple[Step, ...]:
    """Gives each value its start, or fits what it holds. A tracker's steps on show follow."""
    if not definition.keeps_copies:
        return tuple(map(Start, _in_starting_order(definition)))
    steps: list[Step] = []
    for setting in _in_starting_order(definition):
        if _looks_at(setting) & definition.main.results.keys():
            steps += _on_show(definition)
        steps.append(Start(setting))
    return (*steps, *_on_show(definition))


def _unless_open(button: Section) -> tuple[Step, ...]:
    if not button.condition:
        return ()
    words = tr("{move} is not open to this character now.", move=button.title)
    refusal = Refuse(button.line, Constant(Value(words)))
    return (If((Branch(button.line, "?open", Operation("not", (button.condition,)), (refusal,)),)),)


def pressing(definition: Definition, button: Section) -> tuple[Step, ...]:
    stale = {
        key
        for each in definition.buttons
        for key in (*each.results, *(s.key for s in each.settings))
    }
    chosen = (f"@{each.key}/chosen" for each in (*definition.main.settings, *button.settings))
    return (
        Forget(frozenset((*stale, *chosen))),
        *_unless_open(button),
        *map(Start, sorted(button.settings, key=lambda each: each.look != "maximum")),
        *button.steps,
        *map(Remember, button.results),
    )


def button_named(definition: Definition, name: str) -> Section:
    for exact in (True, False):
        for button in definition.buttons:
            if button.title == name if exact else slug(button.title) == slug(name):
                return button
    titles = [each.title for each in definition.buttons]
    has = f"Its buttons are {listed(titles)}." if titles else "Only a tracker has buttons."
    raise Refusal(f"{definition.source.title} has no button called {name[:60]}. {has}")


def as_played(definition: Definition, names: Sequence[str]) -> tuple[Definition, list[Section]]:
    """What is run, and the buttons pressed. To run a move is to press it on its sheet."""
    if definition.source.kind == "move" and definition.sheet:
        return as_played(definition.sheet, [definition.source.title, *names])
    return definition, [button_named(definition, name) for name in names]


def made_first(definition: Definition) -> tuple[Step, ...]:
    """The card that fills a new character, or the character that a tracker's copy belongs to."""
    if card := definition.generator:
        return (*whole_run(card), Adopt(frozenset(card.names.keys() - definition.settings.keys())))
    if sheet := definition.sheet:
        return (*whole_run(sheet), Forget(frozenset(definition.names)))
    return ()


def whole_run(definition: Definition, presses: Sequence[Section] = ()) -> tuple[Step, ...]:
    """A card or a calculation, or one new copy of a tracker and then these presses."""
    start = starting(definition)
    if not definition.keeps_copies:
        return (*start, *definition.main.steps)
    pressed = (step for each in presses for step in (*pressing(definition, each), *start))
    return (*made_first(definition), *start, *pressed)

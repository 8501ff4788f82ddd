"""The switches that rulings offer. A chapter's state keeps them in a dataclass at `options`."""

from dataclasses import dataclass, field, fields, replace
from typing import Any

from hexmark.base.errors import Refusal
from hexmark.book.turn import Turn


@dataclass(frozen=True)
class Switch:
    name: str
    label: str
    rule: str
    on: bool


def option(label: str, rule: str, *, default: bool = False) -> bool:
    """Declare a field of an options dataclass."""
    return field(default=default, metadata={"label": label, "rule": rule})


def switches(options: Any) -> list[Switch]:
    return [
        Switch(
            each.name, each.metadata["label"], each.metadata["rule"], getattr(options, each.name)
        )
        for each in fields(options)
    ]


def set_option(state: Any, turn: Turn, *, name: str, on: bool) -> Any:
    switch = next((each for each in switches(state.options) if each.name == name), None)
    if switch is None:
        raise Refusal(f"There is no option called {name}.")
    turn.log(f"Option {'on' if on else 'off'}: {switch.label}.", switch.rule)
    return replace(state, options=replace(state.options, **{name: on}))

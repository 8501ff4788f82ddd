"""What the rest and marks tools share: one slice of character sheets, and the parts of a link."""

from collections.abc import Callable
from dataclasses import dataclass, fields, replace
from typing import Any

from hexmark.base.errors import Refusal
from hexmark.base.named_lists import handle
from hexmark.book.turn import Turn
from hexmark.campaign.slices import Slice
from hexmark.dice.source import Dice
from hexmark.games.marks.anatomy import stamped
from hexmark.games.marks.rules import corrections, party, resting
from hexmark.games.marks.rules.party import Options, Party
from hexmark.games.marks.rules.pool import Pool
from hexmark.games.marks.rules.sample import sample_party
from hexmark.games.marks.rules.terms import NEEDS

SHEETS = Slice("marks", Party, sample_party, NEEDS, table_prefixes=("marks-",), stamp=stamped)


def on_sheets(*actions: Callable[..., Party]) -> dict[str, Callable[..., Party]]:
    return {action.__name__: party.on_any_sheet(action) for action in actions}


def focus(state: Party) -> dict[str, object]:
    return {"shared_sheet": handle(state.sheets, state.chosen)}


SHARED_ACTIONS: dict[str, Any] = {
    "choose": party.choose,
    "sit_out": party.sit_out,
    "rest_party": resting.rest_party,
    **on_sheets(resting.rest, corrections.set_hp),
}


@dataclass(frozen=True, kw_only=True)
class WithOptions:
    """A readable link, with each option as a parameter of its own."""

    d20: bool = False
    zero_as_one: bool = False
    rest_marks: bool = False

    @property
    def options(self) -> Options:
        return Options(**flat(self))


def flat(options: Options | WithOptions) -> dict[str, Any]:
    return {each.name: getattr(options, each.name) for each in fields(Options)}


def fed(turn: Turn, faces: tuple[int, ...], pool: Pool | None = None) -> Turn:
    """The turn with a link's faces as its dice, if it has any. They must fit `pool`."""
    if not faces:
        return turn
    if pool and len(faces) != pool.count:
        raise Refusal(f"Give one face for each die of {pool}.", "faces")
    return replace(turn, dice=Dice(turn.dice.stream, faces))

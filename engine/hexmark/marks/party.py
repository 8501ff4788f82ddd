"""All the sheets of a campaign, and which of them is open."""

from dataclasses import dataclass, field, replace
from itertools import count
from typing import Annotated

from hexmark.core.errors import Refusal
from hexmark.core.options import option
from hexmark.core.shapes import Between, Length
from hexmark.core.turn import Turn
from hexmark.marks.pool import Faces, Pool
from hexmark.marks.sheet import NAME_LENGTH, Character, Hp

MAX_SHEETS = 12

Place = Annotated[int, Between(0, MAX_SHEETS - 1)]


@dataclass(frozen=True)
class Options:
    d20: bool = option("A d20 follows the d12", "M-a")
    zero_as_one: bool = option("A first domain or companion slot is not free", "M-b")
    rest_marks: bool = option("The resting roll earns marks", "M-c")


@dataclass(frozen=True)
class LastRest:
    dice: Pool
    hp_before: Hp
    faces: Faces


@dataclass(frozen=True)
class Party:
    sheets: Annotated[tuple[Character, ...], Length(1, MAX_SHEETS)]
    chosen: Place = 0
    options: Options = field(default_factory=Options)
    # Kept so that it can be shared.
    last_rest: LastRest | None = None

    def validate(self) -> None:
        self.at(self.chosen)

    @property
    def sheet(self) -> Character:
        return self.sheets[self.chosen]

    def at(self, place: int) -> Character:
        if place >= len(self.sheets):
            raise Refusal("There is no such sheet.")
        return self.sheets[place]

    def put(self, sheet: Character, place: int | None = None) -> "Party":
        """The party with this sheet at that place, or else in place of the chosen one."""
        at = self.chosen if place is None else place
        return replace(self, sheets=(*self.sheets[:at], sheet, *self.sheets[at + 1 :]))


def check_room(party: Party, more: int) -> None:
    if len(party.sheets) + more > MAX_SHEETS:
        raise Refusal(f"A party has at most {MAX_SHEETS} members. Remove a sheet to make room.")


def join(mine: Party, theirs: Party) -> Party:
    """Add their sheets after mine and turn to the first. Nothing of mine is overwritten."""
    check_room(mine, len(theirs.sheets))
    sheets = list(mine.sheets)
    for sheet in theirs.sheets:
        sheets.append(replace(sheet, name=_unused(sheet.name, {each.name for each in sheets})))
    return replace(mine, sheets=tuple(sheets), chosen=len(mine.sheets))


def _unused(name: str, taken: set[str]) -> str:
    numbered = (f"{name[: NAME_LENGTH - 3]} {number}" for number in count(2))
    return next(each for each in numbered if each not in taken) if name in taken else name


def choose(party: Party, turn: Turn, *, sheet: Place) -> Party:
    turn.log(f"Turned to the sheet of {party.at(sheet).name}.")
    return replace(party, chosen=sheet)


def sit_out(party: Party, turn: Turn, *, sheet: Place, out: bool) -> Party:
    member = party.at(sheet)
    turn.log(f"{member.name} {'sits out' if out else 'rejoins the party'}.")
    return party.put(replace(member, sits_out=out), sheet)


def remove_sheet(party: Party, turn: Turn, *, sheet: Place) -> Party:
    member = party.at(sheet)
    if len(party.sheets) == 1:
        raise Refusal("This is the only sheet. Make another before you remove it.")
    turn.log(f"Removed the sheet of {member.name}.")
    chosen = max(0, party.chosen - (sheet <= party.chosen))
    return replace(party, sheets=party.sheets[:sheet] + party.sheets[sheet + 1 :], chosen=chosen)

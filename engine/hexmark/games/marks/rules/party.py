"""All the sheets of a campaign."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Annotated, Any

from hexmark.base.errors import Refusal
from hexmark.base.named_lists import (
    Who,
    handle,
    place_of,
    replaced,
    require_room,
    unused_name,
    without,
)
from hexmark.base.shapes import Between, Length
from hexmark.base.wrapping import wrapping
from hexmark.book.options import option
from hexmark.book.turn import Turn
from hexmark.games.marks.rules.pool import Faces, Pool
from hexmark.games.marks.rules.sheet import NAME_LENGTH, Character, Hp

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
    # The sheet that a new tab opens on, and that a rule acts on.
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

    @cached_property
    def handles(self) -> list[Who]:
        return [handle(self.sheets, place) for place in range(len(self.sheets))]

    def place_of(self, sheet: Who) -> int:
        return place_of(self.sheets, sheet, "character")

    def turned_to(self, sheet: Who | None) -> "Party":
        """With that sheet as the chosen one, unless it has gone."""
        try:
            return self if sheet is None else replace(self, chosen=self.place_of(sheet))
        except Refusal:
            return self

    def put(self, sheet: Character, place: int | None = None) -> "Party":
        """The party with this sheet at that place, or else in place of the chosen one."""
        at = self.chosen if place is None else place
        return replace(self, sheets=replaced(self.sheets, at, sheet))


def on_any_sheet(action: Callable[..., Party]) -> Callable[..., Party]:
    """Lets an action on the chosen sheet name another as its `sheet`."""

    @wrapping(action)
    def act(party: Party, turn: Turn, *, sheet: Who | None = None, **arguments: Any) -> Party:
        aimed = party if sheet is None else replace(party, chosen=party.place_of(sheet))
        after = action(aimed, turn, **arguments)
        # A tab knows its sheet by name, so it has to be led to a new one.
        renamed = after.sheet.name != aimed.sheet.name
        return after if renamed else replace(after, chosen=party.chosen)

    return act


def check_room(party: Party, more: int) -> None:
    require_room(party.sheets, MAX_SHEETS, more=more)


def join(mine: Party, theirs: Party) -> Party:
    """Add their sheets after mine and turn to their chosen one. Nothing of mine is overwritten."""
    check_room(mine, len(theirs.sheets))
    sheets = list(mine.sheets)
    for sheet in theirs.sheets:
        sheets.append(replace(sheet, name=unused_name(sheet.name, sheets, NAME_LENGTH)))
    return replace(mine, sheets=tuple(sheets), chosen=len(mine.sheets) + theirs.chosen)


def choose(party: Party, turn: Turn, *, sheet: Who) -> Party:
    party = replace(party, chosen=party.place_of(sheet))
    turn.tell(f"Turned to the sheet of {party.sheet.name}.")
    return party


def sit_out(party: Party, turn: Turn, *, sheet: Who, out: bool) -> Party:
    place = party.place_of(sheet)
    member = party.at(place)
    turn.tell(f"{member.name} {'sits out' if out else 'rejoins the party'}.")
    return party.put(replace(member, sits_out=out), place)


def remove_sheet(party: Party, turn: Turn, *, sheet: Who) -> Party:
    place = party.place_of(sheet)
    if len(party.sheets) == 1:
        raise Refusal("This is the only sheet. Make another before you remove it.")
    turn.tell(f"Removed the sheet of {party.at(place).name}.")
    chosen = max(0, party.chosen - (place <= party.chosen))
    return replace(party, sheets=without(party.sheets, place), chosen=chosen)

"""What each member does with the evening."""

from dataclasses import replace

from hexmark.base.errors import Refusal
from hexmark.base.named_lists import Who, replaced
from hexmark.book.rulebook import Rulebook
from hexmark.book.turn import Turn
from hexmark.games.city.rules.numbers import number
from hexmark.games.city.rules.party import member_at, with_member
from hexmark.games.city.rules.state import Activity, City, Member
from hexmark.tables.model import Table
from hexmark.tables.rolling import result_at

DOWNTIME = "city-downtime"


def require_night(city: City) -> None:
    if not city.night:
        raise Refusal("It is still day. End the day first.")


def keeps_watch(city: City, book: Rulebook) -> bool:
    """C9: in the wilderness, one of each member's activities is a watch."""
    return city.options.wilderness and number(book, "Downtime activities") > 0


def choices_of(city: City, book: Rulebook, who: Member) -> tuple[Activity | None, ...]:
    """C9: one place for each activity that is the member's to choose."""
    count = number(book, "Downtime activities") - keeps_watch(city, book)
    return (*who.downtime, *[None] * count)[:count]


def activity_in(table: Table, cells: tuple[str, ...]) -> Activity:
    at = table.column("Activity") or 0
    return Activity(cells[at], " ".join(cell for cell in cells[:at] + cells[at + 1 :] if cell))


def _take_up(city: City, turn: Turn, member: Who, slot: int, activity: Activity | None) -> City:
    who = member_at(city, member)
    choices = choices_of(city, turn.book, who)
    if activity:
        effect = f". {activity.effect}" if activity.effect else ""
        turn.tell(f"{who.name}'s downtime: {activity.name}{effect}", "C9")
    else:
        turn.tell(f"{who.name} leaves an activity free.", "C9")
    downtime = replaced(choices, slot, activity)
    return with_member(city, member, replace(who, downtime=downtime))


def choose_downtime(
    city: City, turn: Turn, *, member: Who, slot: int, row: int | None = None
) -> City:
    """C9: take up a row of the table, or with none leave the time free."""
    require_night(city)
    who = member_at(city, member)
    if who.sits_out:
        raise Refusal(f"{who.name} is sitting out.")
    if not 0 <= slot < len(choices_of(city, turn.book, who)):
        raise Refusal(f"{who.name} has no time for another activity.")
    if row is None:
        return _take_up(city, turn, member, slot, None)
    table = turn.book.table(DOWNTIME)
    if not 0 <= row < len(table.rows):
        raise Refusal("There is no such activity.", "row")
    # As though it were rolled, so that any dice and calls in its cells are worked out.
    ends = (end for span in table.rows[row].spans for end in (span.low, span.high))
    total = next((end for end in ends if end is not None), 0)
    chosen = result_at(table, total, turn.book, turn.dice)
    return _take_up(city, turn, member, slot, activity_in(table, chosen.cells))


def roll_downtime(city: City, turn: Turn) -> City:
    """C9: roll every activity that has not been chosen."""
    require_night(city)
    unchosen = [
        (member, slot)
        for member, who in enumerate(city.members)
        for slot, activity in enumerate(choices_of(city, turn.book, who))
        if activity is None and not who.sits_out
    ]
    if not unchosen:
        raise Refusal("Everyone's downtime is chosen.")
    for member, slot in unchosen:
        rolled = turn.table(DOWNTIME, label=f"{city.members[member].name}'s downtime")
        city = _take_up(city, turn, member, slot, activity_in(rolled.table, rolled.cells))
    return city

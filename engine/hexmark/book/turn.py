"""All that a rule may use besides the state: the rulebook, the dice and the journal."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Protocol

from hexmark.base.lineage import Hand
from hexmark.book.journal import Entry
from hexmark.book.notes import Note
from hexmark.book.rulebook import Rulebook
from hexmark.dice.notation import roll_total
from hexmark.dice.source import Dice
from hexmark.dice.streams import Stream
from hexmark.tables.repeats import Recent, Used, lately, remembering
from hexmark.tables.rolling import TableResult, roll_table


class OtherTools(Protocol):
    """The rest of the campaign, to read."""

    @property
    def book(self) -> Rulebook: ...

    @property
    def hand(self) -> Hand: ...

    def has_played(self, slice_name: str) -> bool: ...

    def saved_slices(self) -> list[str]: ...

    def state_of(self, tool: str) -> Any: ...

    def played(self, of: Any) -> Any: ...


@dataclass(frozen=True)
class Errand:
    """An action of another tool that goes with this one, and its arguments for each way."""

    tool: str
    action: str
    do: Mapping[str, Any]
    undo: Mapping[str, Any]
    # Whether the action changes nothing but what its errands do.
    alone: bool = False


@dataclass(frozen=True)
class Turn:
    book: Rulebook
    dice: Dice
    entries: list[Entry] = field(default_factory=list)
    # An action adds to this whatever the reader has asked to keep in the notebook.
    notes: list[Note] = field(default_factory=list)
    # Set for the first version of a generator, in which a row could come up twice.
    repeats: bool = False
    campaign: OtherTools | None = None
    # An action adds to this what it changes in other tools, which its own Undo takes back.
    errands: list[Errand] = field(default_factory=list)

    def seeded(self, *name: str | int) -> "Turn":
        """The same turn on a named stream, so that one thing's rolls never shift another's."""
        return replace(self, dice=self.dice.using(Stream(*name)))

    def roll(self, expression: str, label: str) -> int:
        return roll_total(expression, self.dice, label)

    def table(
        self,
        table_id: str,
        *,
        modifier: int = 0,
        column: str = "",
        label: str = "",
        met: str = "",
        used: Used | None = None,
    ) -> TableResult:
        """Roll on a table of the rulebook. The options are those of `roll_table`."""
        return roll_table(
            self.book.table(table_id),
            self.book,
            self.dice,
            modifier=modifier,
            column=column,
            label=label,
            met=met,
            used=None if self.repeats else used,
        )

    def fresh_row(self, table_id: str, recent: Recent) -> tuple[TableResult, Recent]:
        """Roll a row that has not come up lately, and remember it."""
        rolled = self.table(table_id, used=lately(recent, self.book.table(table_id).id))
        return rolled, remembering(recent, rolled.table, rolled.index)

    def log(
        self, text: str, rule: str = "", *, working: bool = False, for_players: str = ""
    ) -> None:
        """Write a journal line for the GM, which shows every die rolled since the last one."""
        rolls = self.dice.take_rolls()
        self.entries.append(Entry(text, rule, rolls, working, for_players=for_players))

    def tell(self, text: str, rule: str = "") -> None:
        """Write a journal line that the players' Recap has too."""
        self.entries.append(Entry(text, rule, self.dice.take_rolls(), secret=False))

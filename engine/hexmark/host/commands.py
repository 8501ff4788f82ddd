"""What a folder's `commands.py` lists in `COMMANDS`, to add to the `hexmark` command."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from hexmark.base.errors import Fault
from hexmark.book.rulebook import Rulebook
from hexmark.dice.source import Dice

Option = tuple[str, Mapping[str, Any]]


def option(name: str, **settings: Any) -> Option:
    """As argparse's `add_argument` takes them."""
    return name, settings


SEED = option("--seed", help="any text; the same seed gives the same result")
DICE = option("--dice", metavar="4,3", help="the faces of real dice, in order")


class BookWithFaults(Protocol):
    """What could be made of a book, whatever its faults."""

    @property
    def book(self) -> Rulebook: ...

    @property
    def faults(self) -> Sequence[Fault]: ...

    @property
    def broken_tables(self) -> Mapping[str, Sequence[Fault]]: ...


class Shell(Protocol):
    """All that a command has of the world outside the engine."""

    def book(self) -> Rulebook: ...

    def books(self) -> Iterator[BookWithFaults]:
        """The book here, and then Hexmark's own if this folder may be no book at all."""

    def read(self, path: str, most_bytes: int) -> bytes: ...

    def seed(self) -> str:
        """That of `--seed`, or else a fresh one."""

    def dice(self) -> Dice:
        """Call `finish()` on it after rolling, to refuse dice left over."""

    def render(self, template: str, context: Mapping[str, object]) -> str: ...

    def report(self, data: Mapping[str, object], text: str) -> None:
        """Prints the data if `--json` was given, and otherwise the text."""


@dataclass(frozen=True)
class Command:
    name: str
    summary: str
    # It is given the options' values, by name. Each command also has `--json` and `--content`.
    run: Callable[[Any, Shell], None]
    options: Sequence[Option] = ()
    # The game's tool whose tables it needs. If the book here lacks it, Hexmark's own are used.
    tool: str = ""
    # Whether it takes any folder of Markdown for a book, as `build` does.
    any_folder: bool = False

"""What a campaign keeps of a block: results, which outlive any edit to it."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Annotated, Literal

from hexmark.base.lineage import Lineage, Uid
from hexmark.base.shapes import Between, Length
from hexmark.base.wording import key_of
from hexmark.blocks.values import Value
from hexmark.book.notes import NoteText
from hexmark.tables.library import Library

MAX_CARDS = 10
MAX_COPIES = 1000
CopyName = Annotated[str, Length(0, 80)]
Role = Literal["shown", "hidden", "value"]
_ROW_NAME = 24


@dataclass(frozen=True)
class Held:
    """A value, laid flat: its items and its named parts follow it, one level deeper."""

    name: str
    text: str
    depth: Annotated[int, Between(0, 60)] = 0
    role: Role = "shown"
    secret: bool = False
    is_list: bool = False
    faces: tuple[int, ...] | None = None
    # The table, the place of the row, and how that row began, to find it again after an edit.
    row: tuple[str, int, str] | None = None


@dataclass(frozen=True)
class Earlier:
    """What other steps saw in a name, until the step on this line changed it."""

    key: str
    until: int
    value: tuple[Held, ...] = ()


@dataclass(frozen=True)
class Drawn:
    place: str
    # A value's start has -1.
    line: int
    deck: str
    row: int


@dataclass(frozen=True)
class Trail:
    """What a card's steps did on the way, which a part that is held must do again."""

    earlier: tuple[Earlier, ...] = ()
    drawn: tuple[Drawn, ...] = ()


@dataclass(frozen=True)
class Card:
    """What one run gave: a generator's card, a calculator's roll or a tracker's press."""

    seed: Annotated[str, Length(0, 80)] = ""
    parts: tuple[Held, ...] = ()
    # As Markdown.
    quote: NoteText = ""
    quote_for_players: NoteText = ""
    locked: tuple[str, ...] = ()
    # The names into which a called generator's secret went.
    tainted: tuple[str, ...] = ()
    # The dice of each stream, and those of each line taken in this version of the block.
    throws: Mapping[str, tuple[int, ...]] = field(default_factory=dict)
    taken: Mapping[str, tuple[int, ...]] = field(default_factory=dict)
    version: str = ""
    button: str = ""
    remarks: tuple[str, ...] = ()
    refused: str = ""
    trail: Trail | None = None


@dataclass(frozen=True)
class Belonging:
    """A copy of a tracker that is `for:` a sheet. It is a `Copy` that can have none of its own."""

    id: int = 0
    name: CopyName = ""
    values: tuple[Held, ...] = ()
    # Each result as the last press to reach it left it.
    last: tuple[Held, ...] = ()
    tainted: tuple[str, ...] = ()
    outcome: Card | None = None


Belongings = Annotated[tuple[Belonging, ...], Length(0, MAX_COPIES + 1)]


@dataclass(frozen=True)
class Origin:
    """The table, generator or sheet that a copy was added from."""

    source: Annotated[str, Length(1, 200)]
    # Its row: how that began, and where it stood.
    name: CopyName = ""
    row: int = 0
    # A character, whose values are the sheet's, with the lowest and highest that each may be.
    character: Uid = ""
    limits: Mapping[str, tuple[int | None, int | None]] = field(default_factory=dict)


@dataclass(frozen=True)
class Copy(Belonging):
    """One of a tracker's copies. Number 0 holds what they share, or a generator's values."""

    # A character's identity, which is the same on every device and whatever it is called.
    uid: Uid = ""
    # A character's copies of each tracker that is for its sheet, by that tracker's id.
    belongings: Mapping[str, Belongings] = field(default_factory=dict)
    origin: Origin | None = None
    # Who has changed what of a character, here or on another device.
    lineage: Lineage | None = None
    # The numbers that tell its items of one name apart, unless they are simply 0, 1, 2…
    twins: Mapping[str, tuple[int, ...]] = field(default_factory=dict)

    @property
    def stands_for(self) -> str:
        """The identity of the character that has joined this tracker, if it is one."""
        return self.origin.character if self.origin else ""


@dataclass(frozen=True)
class Handout:
    """All that players are sent."""

    title: Annotated[str, Length(0, 200)]
    text: NoteText


@dataclass(frozen=True)
class BlockState:
    """The same for every kind, so that a block can become another kind and lose nothing."""

    common: Copy = Copy()
    cards: Annotated[tuple[Card, ...], Length(0, MAX_CARDS)] = ()
    copies: Annotated[tuple[Copy, ...], Length(0, MAX_COPIES)] = ()
    # The copy whose button was pressed last.
    pressed: int = 0
    handout: Handout | None = None
    # The old ids whose saves were moved here, and those whose saves the reader said are not its.
    moved_from: tuple[str, ...] = ()
    declined: tuple[str, ...] = ()
    # The reader's present character, and whether the only one is an example that no one has played.
    playing: Uid = ""
    example: bool = False


def flattened(
    name: str, value: Value, book: Library, role: Role = "shown", depth: int = 0
) -> Iterator[Held]:
    table = book.find(value.table) if value.table else None
    row = (table.id, value.row, table.rows[value.row].cells[0][:_ROW_NAME]) if table else None
    yield Held(
        name, value.text, depth, role, value.secret, value.items is not None, value.faces, row
    )
    for part_name, part in (*(("", item) for item in value.items or ()), *value.parts):
        yield from flattened(part_name, part, book, "shown", depth + 1)


def grouped(flat: Iterable[Held], depth: int = 0) -> list[list[Held]]:
    """Each value at this depth, with all that follows under it."""
    groups: list[list[Held]] = []
    for each in flat:
        if each.depth == depth:
            groups.append([each])
        elif groups and each.depth > depth:
            groups[-1].append(each)
    return groups


def restored(flat: Iterable[Held], book: Library, origin: str = "kept") -> dict[str, Value]:
    keyed = {key_of(group[0].name): group for group in grouped(flat)}
    return {key: _value(group, book, f"{key}/{origin}") for key, group in keyed.items()}


def _value(group: list[Held], book: Library, origin: str) -> Value:
    held = group[0]
    under = [
        (each[0].name, _value(each, book, f"{origin}-{at}"))
        for at, each in enumerate(grouped(group[1:], held.depth + 1))
    ]
    items = tuple(value for name, value in under if not name) if held.is_list else None
    parts = tuple(each for each in under if each[0])
    return Value(
        held.text, *_found_again(held, book), origin, held.faces, items, parts, held.secret
    )


def _found_again(held: Held, book: Library) -> tuple[str, int]:
    if held.row and (table := book.find(held.row[0])):
        places = range(len(table.rows))
        for at in (*[held.row[1]] * (held.row[1] in places), *places):
            if table.rows[at].cells[0][:_ROW_NAME] == held.row[2]:
                return table.id, at
    return "", 0

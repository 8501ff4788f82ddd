"""A campaign's dungeons as lists: the shelf, and their rooms' notes for the notebook."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from hexmark.base.wording import counted
from hexmark.book.notes import Note, ToolNote
from hexmark.games.dungeon.rules.state import Dungeon
from hexmark.games.dungeon.rules.wording import progress_in


class Shelved(NamedTuple):
    key: str
    dungeon: Dungeon
    # Where it lies, if it is the city's.
    where: str = ""

    @property
    def summary(self) -> str:
        dungeon = self.dungeon
        notes = sum(bool(entry.note) for entry in dungeon.key)
        parts = (
            self.where,
            f"level {dungeon.level}",
            counted(dungeon.plan.count, "room") if dungeon.whole else "a crawl",
            progress_in(dungeon) if len(dungeon.seen) > 1 else "not entered",
            counted(notes, "note") if notes else "",
        )
        return ", ".join(filter(None, parts))


def _about(tool: str, which: str, dungeon: Dungeon, room: int, text: str) -> Note:
    view, source = {"dungeon": which, "room": str(room)}, f"{dungeon.name}, room {room}"
    return Note(dungeon.key[room].name[:200], text, "note", tool, source, view)


def room_notes(dungeons: Mapping[str, Dungeon], tool: str) -> Iterator[ToolNote]:
    for which, dungeon in dungeons.items():
        for room, entry in enumerate(dungeon.key):
            if entry.note:
                note = _about(tool, which, dungeon, room, entry.note)
                target = {"which": which, "seed": dungeon.seed, "room": room}
                yield ToolNote(f"{which}/{dungeon.seed}/{room}", note, "note_room", target, "note")


def room_texts(dungeons: Mapping[str, Dungeon], tool: str) -> Iterator[Note]:
    """For Search: each room's entry and doors, rolled or written. The newest dungeon is first."""
    for which, dungeon in reversed([*dungeons.items()]):
        doors: dict[int, list[str]] = {}
        for way, door in zip(dungeon.plan.exits, dungeon.doors, strict=True):
            doors.setdefault(way.room, []).append(door.text)
        for room, entry in enumerate(dungeon.key):
            facts = (text for _, text in entry.facts)
            parts = (entry.detail, entry.contents, entry.secret, *facts, *doors.get(room, ()))
            yield _about(tool, which, dungeon, room, " ".join(filter(None, parts)))

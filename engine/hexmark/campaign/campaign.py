"""An open campaign. Each change gives a new one, with the records that must be written."""

import operator
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from hexmark.campaign.migrations import current_version
from hexmark.campaign.parts import Collection, joined, stored_apart
from hexmark.campaign.patches import difference, patched
from hexmark.campaign.records import (
    HEAD,
    JOURNAL,
    SLICE,
    Damaged,
    Head,
    History,
    Records,
    Writes,
    journal_key,
    reading,
    step_key,
)
from hexmark.core.codec import from_data, from_json, to_data, to_json
from hexmark.core.dice import Dice
from hexmark.core.errors import Refusal
from hexmark.core.journal import NOTE, Entry, Logged
from hexmark.core.notes import Note
from hexmark.core.own_notes import with_notes
from hexmark.core.rulebook import Rulebook
from hexmark.core.streams import Stream
from hexmark.core.turn import Turn
from hexmark.tools.catalogue import catalogue_of
from hexmark.tools.spec import Slice

UNDO_STEPS = 200
# How much of the journal stays in memory during play. Its own page reads the rest from storage.
RECENT_LINES = 200


@dataclass(frozen=True)
class Played:
    """A slice as it stands: its state, what the last action said, and its undo history."""

    state: Any
    latest: tuple[Entry, ...] = ()
    history: History = field(default_factory=History)
    collections: Mapping[str, Collection] = field(default_factory=dict, compare=False)

    @classmethod
    def from_data(cls, of: Slice[Any], data: Mapping[str, Any]) -> "Played":
        return cls(
            from_data(of.state_type, data["state"]),
            tuple(from_data(Entry, entry) for entry in data["latest"]),
            from_data(History, data.get("history", {})),
        )

    def undoable(self) -> dict[str, Any]:
        return {"state": to_data(self.state), "latest": [*map(to_data, self.latest)]}


class _Overlay:
    """Lays a campaign's own tables and blocks over the book's, afresh only when one has changed."""

    _last: tuple[tuple[object, ...], Rulebook] | None = None

    def book(self, printed: Rulebook, shelf: Any, workshop: Any) -> Rulebook:
        sources = (
            printed,
            shelf and shelf.own,
            shelf and shelf.stand_ins,
            workshop and workshop.pages,
        )
        if not (self._last and all(map(operator.is_, self._last[0], sources))):
            book = printed.with_own(shelf.in_force()) if shelf else printed
            self._last = (sources, workshop.in_force(book) if workshop else book)
        return self._last[1]


@dataclass(frozen=True)
class Campaign:
    head: Head
    # The rulebook before the campaign's own tables are laid over it.
    printed: Rulebook
    # Every record but the journal's.
    records: Records = field(default_factory=dict)
    # The journal's records, of which only the latest are read at first. It is added to in place:
    # copying it would make each action slower than the last.
    journal: dict[str, str] = field(default_factory=dict)
    slices: dict[str, Played] = field(default_factory=dict)
    # What differs from the campaign as it was last saved.
    writes: Writes = field(default_factory=dict)
    overlay: _Overlay = field(default_factory=_Overlay)
    # An opened link is in no storage, so its whole journal stays in memory.
    is_link: bool = False

    @classmethod
    def new(cls, name: str, seed: str, sample_seed: str, printed: Rulebook) -> "Campaign":
        return cls(Head(current_version(), name, seed, sample_seed), printed)

    @classmethod
    def from_records(cls, records: Records, printed: Rulebook) -> "Campaign":
        with reading("This campaign"):
            head = from_data(Head, from_json(records[HEAD]))
        journal = {key: text for key, text in records.items() if key.startswith(JOURNAL)}
        others = {key: text for key, text in records.items() if key not in journal}
        return cls(head, printed, others, journal)

    @property
    def book(self) -> Rulebook:
        """The rulebook in force."""
        shelf, workshop = self.has_played("tables") and self.state_of("tables"), None
        # A damaged workshop is reported when it is opened, and stops no other tool.
        with suppress(Damaged):
            workshop = self.has_played("workshop") and self.state_of("workshop")
        return self.overlay.book(self.printed, shelf, workshop)

    def saved_slices(self) -> list[str]:
        return sorted(key.removeprefix(SLICE) for key in self.records if key.startswith(SLICE))

    def has_played(self, slice_name: str) -> bool:
        return SLICE + slice_name in self.records

    def played(self, of: Slice[Any]) -> Played:
        if of.name not in self.slices:
            if self.has_played(of.name):
                with reading(f"This campaign's {of.name} save"):
                    data = from_json(self.records[SLICE + of.name])
                    data["state"] = joined(of.name, data, self.records)
                    self.slices[of.name] = Played.from_data(of, data)
            else:
                seed = self.head.sample_seed
                turn = Turn(self.printed, Dice(Stream(seed, "sample")))
                self.slices[of.name] = Played(of.sample(turn, seed))
        return self.slices[of.name]

    def state_of(self, tool: str) -> Any:
        return self.played(catalogue_of(self.printed).tool(tool).slice).state

    def noting(self, notes: Sequence[Note], at: str) -> "Campaign":
        """With these added to the notebook, where they can be undone."""
        if not notes:
            return self
        of = catalogue_of(self.printed).slice("notebook")
        return self.after(of, with_notes(self.played(of).state, notes), [], at)

    def next_stream(self) -> Stream:
        """Fresh for each action, even one taken again after an undo."""
        return Stream(self.head.seed, "action", self.head.journal_length)

    def after(
        self,
        of: Slice[Any],
        state: Any,
        entries: Sequence[Entry],
        at: str,
        *,
        latest: Sequence[Entry] = (),
    ) -> "Campaign":
        """The campaign once an action has given this state. Its result is `latest`, if given."""
        before = self.played(of)
        was = before.history
        now = was.now + 1
        history = History(max(was.oldest, now - UNDO_STEPS), now, now)
        played = Played(state, tuple(latest or entries), history)
        lost = (*range(was.oldest, played.history.oldest), *range(now, was.newest))
        steps: Writes = {step_key(of.name, number): None for number in lost}
        label = entries[0].text if entries else "the last change"
        steps[step_key(of.name, was.now)] = _step(label, played, before)
        return self._with(of, played, steps).logging(of.name, _day(of, state), entries, at, now)

    def stepped(self, of: Slice[Any], *, forward: bool, at: str) -> tuple["Campaign", str]:
        """The campaign after one redo or undo, and a line that says what it was."""
        before = self.played(of)
        was = before.history
        if was.now == (was.newest if forward else was.oldest):
            raise Refusal(f"There is nothing to {'redo' if forward else 'undo'}.")
        key = step_key(of.name, was.now if forward else was.now - 1)
        with reading("That step of the undo history"):
            step = from_json(self.records[key])
            played = Played.from_data(of, patched(before.undoable(), step["patch"]))
            line = f"{'Redone' if forward else 'Undone'}: {step['label']}"
        played = replace(played, history=replace(was, now=was.now + (1 if forward else -1)))
        changed = self._with(of, played, {key: _step(step["label"], played, before)})
        number, day = was.now + forward, _day(of, played.state)
        return changed.logging(of.name, day, [Entry(line)], at, -number), line

    def logging(
        self, source: str, day: int, entries: Sequence[Entry], at: str, step: int = 0
    ) -> "Campaign":
        if source != NOTE and not self.is_link and len(self.journal) > 2 * RECENT_LINES:
            for key in sorted(self.journal)[:-RECENT_LINES]:
                del self.journal[key]
        lines = [Logged(source, day, at, entry, step) for entry in entries]
        return self.with_lines([to_json(to_data(line)) for line in lines], at)

    def with_lines(self, texts: Sequence[str], at: str) -> "Campaign":
        first = self.head.journal_length
        lines = {journal_key(number): text for number, text in enumerate(texts, first)}
        self.journal.update(lines)
        head = replace(self.head, journal_length=first + len(lines), played=at)
        return replace(self, writes=self.writes | lines).with_head(head)

    def with_head(self, head: Head) -> "Campaign":
        return replace(self, head=head, writes=self.writes | {HEAD: to_json(to_data(head))})

    def journal_newest_first(self) -> Iterator[str]:
        """The journal's records, as far back as they have been read."""
        for number in reversed(range(self.head.journal_length)):
            if (text := self.journal.get(journal_key(number))) is None:
                return
            yield text

    def _with(self, of: Slice[Any], played: Played, steps: Writes) -> "Campaign":
        saved = played.undoable() | {"history": to_data(played.history)}
        writes, collections = dict(steps), dict(self.played(of).collections)
        saved["state"] = dict(saved["state"])
        for name in of.apart:
            items = saved["state"].pop(name)
            if name not in collections or collections[name].data is not items:
                collections[name], changed = stored_apart(
                    of.name, name, items, self.records, of.nested
                )
                writes |= changed
            saved.setdefault("parts", {})[name] = collections[name].index
        writes[SLICE + of.name] = to_json(saved)
        records = dict(self.records)
        for key, text in writes.items():
            if text is None:
                records.pop(key, None)
            else:
                records[key] = text
        slices = self.slices | {of.name: replace(played, collections=collections)}
        return replace(self, records=records, slices=slices, writes=self.writes | writes)


def _step(label: str, start: Played, end: Played) -> str:
    return to_json({"label": label, "patch": difference(start.undoable(), end.undoable())})


def _day(of: Slice[Any], state: Any) -> int:
    return of.day(state) if of.day else 0

"""An open campaign. Each change gives a new one, with the records that must be written."""

import operator
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from hexmark.base.codec import from_data, from_json, to_data, to_json
from hexmark.base.errors import Refusal
from hexmark.book.journal import Entry, Logged
from hexmark.book.notes import Note
from hexmark.book.rulebook import Rulebook
from hexmark.book.turn import Turn
from hexmark.campaign import place_notes
from hexmark.campaign.migrations import current_version
from hexmark.campaign.own_notes import Notebook, with_notes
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
from hexmark.dice.source import Dice
from hexmark.dice.streams import Stream
from hexmark.host.catalogue import catalogue_of
from hexmark.host.contract import Slice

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
                is_own = of.block and of.block not in self.printed.blocks
                turn = Turn(self.book if is_own else self.printed, Dice(Stream(seed, "sample")))
                self.slices[of.name] = Played(of.sample(turn, seed))
        return self.slices[of.name]

    def state_of(self, tool: str) -> Any:
        return self.played(catalogue_of(self.printed).tool(tool).slice).state

    def noting(self, notes: Sequence[Note]) -> "Campaign":
        return self.with_notebook(with_notes(self.state_of("notebook"), notes)) if notes else self

    def with_notebook(self, notebook: Notebook) -> "Campaign":
        """A change made away from the notebook's screen, which its Undo leaves alone."""
        of = catalogue_of(self.printed).slice("notebook")
        before = self.played(of)
        was = before.history
        played = Played(notebook, before.latest, replace(was, newest=was.now))
        redone = range(was.now, was.newest)
        return self._with(of, played, {step_key(of.name, number): None for number in redone})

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
        action: str = "",
        screen: Slice[Any] | None = None,
    ) -> "Campaign":
        """The campaign once an action has given this state. Its result is `latest`, if given.

        An edit to a note that was made on another tool's `screen` is a step there too.
        """
        step = {"label": entries[0].text if entries else "the last change", "action": action}
        # A note is saved as the finger comes down elsewhere, so the result on show must not change.
        quiet = place_notes.writes_a_note(self, state, of, action)
        shown = self.played(of).latest if quiet else tuple(latest or entries)
        done = self._with_step(of, state, shown, step)
        done = place_notes.rescuing(self, done, of, action)
        if screen and (edit := place_notes.edit_between(self, done, of)):
            step["elsewhere"] = to_data(edit)
            done = done._with_step(screen, done.played(screen).state, (), step)
        return done.logging(of.name, _day(of, state), entries, at, done.played(of).history.now)

    def _with_step(
        self, of: Slice[Any], state: Any, latest: tuple[Entry, ...], step: Mapping[str, object]
    ) -> "Campaign":
        before = self.played(of)
        was = before.history
        now = was.now + 1
        played = Played(state, latest, History(max(was.oldest, now - UNDO_STEPS), now, now))
        lost = (*range(was.oldest, played.history.oldest), *range(now, was.newest))
        steps: Writes = {step_key(of.name, number): None for number in lost}
        steps[step_key(of.name, was.now)] = _step(step, played, before)
        return self._with(of, played, steps)

    def next_step(self, of: Slice[Any], *, forward: bool) -> str:
        """The key of the record that a redo or an undo would use."""
        return step_key(of.name, self.played(of).history.now - (not forward))

    def stepped(self, of: Slice[Any], *, forward: bool, at: str) -> tuple["Campaign", str]:
        """The campaign after one redo or undo, and a line that says what it was."""
        before = self.played(of)
        was = before.history
        if was.now == (was.newest if forward else was.oldest):
            raise Refusal(f"There is nothing to {'redo' if forward else 'undo'}.")
        key = self.next_step(of, forward=forward)
        with reading("That step of the undo history"):
            step = from_json(self.records[key])
            played = Played.from_data(of, patched(before.undoable(), step["patch"]))
            line = f"{'Redone' if forward else 'Undone'}: {step['label']}"
            edit = step.get("elsewhere") and from_data(place_notes.Elsewhere, step["elsewhere"])
        played = replace(played, history=replace(was, now=was.now + (1 if forward else -1)))
        changed = self._with(of, played, {key: _step(step, played, before)})
        if edit:
            changed, edit = place_notes.reversing(changed, edit, forward=forward, at=at)
            if key in changed.records:
                text = _step(step | {"elsewhere": to_data(edit)}, played, before)
                changed = changed._with(of, changed.played(of), {key: text})
            return changed, line
        follow = place_notes.rescuing if forward else place_notes.giving_back
        changed = follow(self, changed, of, step.get("action", ""))
        number, day = was.now + forward, _day(of, played.state)
        return changed.logging(of.name, day, [Entry(line)], at, -number), line

    def logging(
        self, source: str, day: int, entries: Sequence[Entry], at: str, step: int = 0
    ) -> "Campaign":
        if not self.is_link and len(self.journal) > 2 * RECENT_LINES:
            for key in sorted(self.journal)[:-RECENT_LINES]:
                del self.journal[key]
        lines = [Logged(source, day, at, entry, step) for entry in entries]
        return self.with_lines([to_json(to_data(line)) for line in lines], at)

    def with_line(self, number: int, line: Logged) -> "Campaign":
        """With this in place of a line that the journal has."""
        written = {journal_key(number): to_json(to_data(line))}
        self.journal.update(written)
        return replace(self, writes=self.writes | written)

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


def _step(step: Mapping[str, object], start: Played, end: Played) -> str:
    return to_json({**step, "patch": difference(start.undoable(), end.undoable())})


def _day(of: Slice[Any], state: Any) -> int:
    return of.day(state) if of.day else 0

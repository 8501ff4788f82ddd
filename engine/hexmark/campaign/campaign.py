"""An open campaign. Each change gives a new one, with the records that must be written."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from operator import is_
from typing import Any

from hexmark.base.codec import from_data, from_json, to_data, to_json
from hexmark.base.features import features
from hexmark.base.language import tr
from hexmark.base.lineage import Hand, code_of
from hexmark.book.journal import Entry, Logged
from hexmark.book.notes import Note
from hexmark.book.rulebook import Rulebook
from hexmark.book.turn import Turn
from hexmark.campaign.migrations import current_version
from hexmark.campaign.own_notes import NOTEBOOK, Notebook, with_notes
from hexmark.campaign.parts import Collection, joined, stored_apart, taken_out
from hexmark.campaign.patches import difference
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
from hexmark.campaign.slices import Overlay, Slice, Tools
from hexmark.dice.source import Dice
from hexmark.dice.streams import Stream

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


class _BookInForce:
    """Lays the slices' overlays on the printed book, afresh only when one has changed."""

    _last: tuple[list[object], Rulebook] | None = None

    def of(self, book: Rulebook, laid: Sequence[tuple[Overlay[Any], Any]]) -> Rulebook:
        sources = [book, *(each for overlay, state in laid for each in overlay.reads(state))]
        last = self._last
        if not (last and len(last[0]) == len(sources) and all(map(is_, last[0], sources))):
            for overlay, state in laid:
                book = overlay.lay(state, book)
            last = self._last = (sources, book)
        return last[1]


@dataclass(frozen=True)
class Campaign:
    head: Head
    tools: Tools
    # Every record but the journal's.
    records: Records = field(default_factory=dict)
    # The journal's records, of which only the latest are read at first. It is added to in place:
    # copying it would make each action slower than the last.
    journal: dict[str, str] = field(default_factory=dict)
    slices: dict[str, Played] = field(default_factory=dict)
    # What differs from the campaign as it was last saved.
    writes: Writes = field(default_factory=dict)
    in_force: _BookInForce = field(default_factory=_BookInForce)
    # An opened link is in no storage, so its whole journal stays in memory.
    is_link: bool = False

    @classmethod
    def new(cls, name: str, seed: str, sample_seed: str, tools: Tools) -> "Campaign":
        return cls(Head(current_version(), name, seed, sample_seed), tools)

    @classmethod
    def from_records(cls, records: Records, tools: Tools) -> "Campaign":
        with reading(tr("This campaign")):
            head = from_data(Head, from_json(records[HEAD]))
        journal = {key: text for key, text in records.items() if key.startswith(JOURNAL)}
        others = {key: text for key, text in records.items() if key not in journal}
        return cls(head, tools, others, journal)

    @property
    def printed(self) -> Rulebook:
        """The rulebook before anything of the campaign's own is laid over it."""
        return self.tools.book

    @property
    def book(self) -> Rulebook:
        """The rulebook in force."""
        laid = []
        for name in (each.name for each in features() if each.changes_book):
            if self.has_played(name) and (overlay := (of := self.tools.slice(name)).overlay):
                with suppress(*[Damaged] * overlay.optional):
                    laid.append((overlay, self.played(of).state))
        return self.in_force.of(self.printed, laid)

    def saved_slices(self) -> list[str]:
        return sorted(key.removeprefix(SLICE) for key in self.records if key.startswith(SLICE))

    @property
    def hand(self) -> Hand:
        """As it will sign its next change."""
        return Hand(code_of(self.head.seed, 4), self.head.journal_length)

    def has_played(self, slice_name: str) -> bool:
        return SLICE + slice_name in self.records

    def played(self, of: Slice[Any]) -> Played:
        if of.name not in self.slices:
            if self.has_played(of.name):
                with reading(tr("This campaign's {name} save", name=of.name)):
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
        return self.played(self.tools.tool(tool).slice).state

    @property
    def notebook(self) -> Notebook:
        notebook: Notebook = self.played(NOTEBOOK).state
        return notebook

    def noting(self, notes: Sequence[Note]) -> "Campaign":
        return self.with_notebook(with_notes(self.notebook, notes)) if notes else self

    def with_notebook(self, notebook: Notebook) -> "Campaign":
        """A change made away from the notebook's screen, which its Undo leaves alone."""
        before = self.played(NOTEBOOK)
        was = before.history
        played = Played(notebook, before.latest, replace(was, newest=was.now))
        redone = range(was.now, was.newest)
        return self.with_played(
            NOTEBOOK, played, {step_key(NOTEBOOK.name, number): None for number in redone}
        )

    def next_stream(self) -> Stream:
        """Fresh for each action, even one taken again after an undo."""
        return Stream(self.head.seed, "action", self.head.journal_length)

    def with_step(
        self, of: Slice[Any], state: Any, latest: tuple[Entry, ...], step: Mapping[str, object]
    ) -> "Campaign":
        """With this state, and a step that undoes it."""
        before = self.played(of)
        was = before.history
        now = was.now + 1
        played = Played(state, latest, History(max(was.oldest, now - UNDO_STEPS), now, now))
        lost = (*range(was.oldest, played.history.oldest), *range(now, was.newest))
        steps: Writes = {step_key(of.name, number): None for number in lost}
        steps[step_key(of.name, was.now)] = step_record(of, step, played, before)
        return self.with_played(of, played, steps)

    def next_step(self, of: Slice[Any], *, forward: bool) -> str:
        """The key of the record that a redo or an undo would use."""
        return step_key(of.name, self.played(of).history.now - (not forward))

    def logging(
        self,
        source: str,
        day: int,
        entries: Sequence[Entry],
        at: str,
        step: int = 0,
        *,
        redone: bool = False,
    ) -> "Campaign":
        if not self.is_link and len(self.journal) > 2 * RECENT_LINES:
            for key in sorted(self.journal)[:-RECENT_LINES]:
                del self.journal[key]
        lines = [Logged(source, day, at, entry, step, redone=redone) for entry in entries]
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

    def with_played(self, of: Slice[Any], played: Played, steps: Writes) -> "Campaign":
        saved = played.undoable() | {"history": to_data(played.history)}
        writes, collections = dict(steps), dict(self.played(of).collections)
        for name in of.apart:
            saved["state"], items = taken_out(saved["state"], name)
            if name not in collections or collections[name].data is not items:
                collections[name], changed = stored_apart(of, name, items, self.records)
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


def step_record(of: Slice[Any], step: Mapping[str, object], start: Played, end: Played) -> str:
    change = {"state": difference(to_data(start.state), to_data(end.state), of.identity)}
    if start.latest is not end.latest:
        # Two results have too little in common to be worth comparing.
        change["latest"] = {"become": [*map(to_data, end.latest)]}
    return to_json({**step, "patch": {"change": change, "add": {}, "drop": []}})

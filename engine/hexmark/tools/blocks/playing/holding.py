"""A generator's run that keeps some parts of an earlier card, and notes what a later one needs."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from hexmark.blocks.running.chance import SeededChance, Throws, owner_of
from hexmark.blocks.running.steps import Run
from hexmark.blocks.syntax.definition import Definition
from hexmark.blocks.syntax.expressions import Node
from hexmark.blocks.syntax.steps import Set, Start, all_steps, nodes_of
from hexmark.blocks.values import EMPTY, Value
from hexmark.tools.blocks.playing.loading import Loaded
from hexmark.tools.blocks.playing.saved import Card, Drawn, Earlier, Trail, flattened, restored


@dataclass(frozen=True)
class Keep:
    """What a run takes over from an earlier card."""

    parts: Mapping[str, Value] = field(default_factory=dict)
    # The names whose steps are not taken again, even if they were never reached.
    held: frozenset[str] = frozenset()
    items: Mapping[str, Mapping[int, Value]] = field(default_factory=dict)
    throws: Mapping[str, Throws] = field(default_factory=dict)
    card: Card = field(default_factory=Card)
    trail: Trail = field(default_factory=Trail)


@lru_cache(maxsize=64)
def _lines_reading(definition: Definition) -> Mapping[str, Sequence[int]]:
    """Of each name, the lines of the other names' steps that look at it. A start's is 0."""
    lines: dict[str, list[int]] = {}
    for start in map(Start, definition.main.settings):
        for key in {key for _, node in nodes_of(start) for key in node.reads}:
            lines.setdefault(key, []).append(0)
    for step in all_steps(definition.main.steps):
        own, setting = (step.key, step.setting) if isinstance(step, Set) else ("", None)
        for line, node in nodes_of(step):
            for key in (node.reads | (setting.limited_by if setting else set())) - {own}:
                lines.setdefault(key, []).append(line)
    return lines


class CardRun(Run):
    def __init__(
        self, block: Loaded, chance: SeededChance, values: Mapping[str, Value], keep: Keep
    ) -> None:
        super().__init__(block.definition, block.book, chance)
        self.seeded, self.keep = chance, keep
        self.held_items, self.tainted = keep.items, set(keep.card.tainted)
        self.names, self.line = dict(values), 0
        # What this run's names held before a step changed them, and where each was last set.
        self.earlier: list[tuple[str, int, Value]] = []
        self.set_at: dict[str, int] = {}
        # The cards that have left their decks in this run, and those that are spoken for.
        self.drawn: list[Drawn] = []
        self.to_draw = list(keep.trail.drawn)
        # What each held name is still to hold, and up to which line. Its last value follows.
        self.to_hold = [each for each in keep.trail.earlier if each.key in keep.held]
        for key in keep.held:
            self.hold(key)

    def hold(self, key: str) -> None:
        step = next((each for each in self.to_hold if each.key == key), None)
        if value := (restored(step.value, self.book) if step else self.keep.parts).get(key):
            self.names[key] = value
        elif step or key in self.definition.main.results:
            self.names.pop(key, None)

    def reach(self, line: int) -> None:
        """A held name changes where it did before, whether or not that step is reached now."""
        self.line = line
        for step in [each for each in self.to_hold if each.until <= line]:
            self.to_hold.remove(step)
            self.hold(step.key)

    def finish(self) -> None:
        self.reach(self.definition.source.text.count("\n") + 1)

    def worked_out(
        self, line: int, key: str, label: str, node: Node, first: int | None = None
    ) -> Value:
        if self.line >= 0:
            self.reach(line)
        return super().worked_out(line, key, label, node, first)

    def do_start(self, step: Start) -> None:
        # Values start before any step, wherever their table stands.
        self.line = -1
        self.draw_held(step.setting.key)
        super().do_start(step)
        self.line = 0

    def do_set(self, step: Set) -> None:
        key = step.key
        self.reach(step.line)
        if key in self.keep.held:
            self.taken.setdefault(step.line, ())
            self.draw_held(key)
            if key not in self.names:
                # It was first set further down, by a step that this run may not reach.
                self.to_hold = [each for each in self.to_hold if each.key != key or each.value]
                self.hold(key)
            return
        since, readers = self.set_at.get(key, 0), _lines_reading(self.definition).get(key, ())
        if any(since <= line < step.line for line in readers):
            self.earlier.append((key, step.line, self.names.get(key, EMPTY)))
        self.set_at[key] = step.line
        super().do_set(step)

    def draw_held(self, key: str) -> None:
        for card in [c for c in self.to_draw if owner_of(c.place) == key and c.line <= self.line]:
            deck = self.definition.settings.get(card.deck)
            if key in self.keep.held and deck and deck.kind == "deck":
                self.to_draw.remove(card)
                self.drawn.append(card)
                self.take_out(card.deck, deck.table, card.row)

    def next_card(self, deck: str, left: Sequence[int]) -> int:
        """The card that this place drew before, or else one that no other is waiting for."""
        row, dice = super().next_card(deck, left), self.seeded.at(self.place)
        waiting = [each for each in self.to_draw if each.deck == deck]
        self.allowance.spend(len(waiting) // 50)
        mine = next((each for each in waiting if each.place == self.place), None)
        # A held part's card comes before that of a part which can draw another.
        others = [each for each in waiting if each is not mine]
        held = [each for each in others if owner_of(each.place) in self.keep.held]
        free = list(left)
        for card in (*held, *others):
            if card.row in free and free[1:]:
                free.remove(card.row)
        if mine:
            self.to_draw.remove(mine)
        if mine and mine.row in left and (mine.row in free or all(c.row != mine.row for c in held)):
            row = mine.row
        elif row not in free:
            row = dice.stream.choice(free)
        dice.used[-1] = left.index(row) + 1
        self.drawn.append(Drawn(self.place, self.line, deck, row))
        return row

    @property
    def trail(self) -> Trail:
        held, before = self.keep.held, self.keep.trail
        earlier = (
            Earlier(
                key,
                line,
                () if value is EMPTY else (*flattened(key, self.settled(value), self.book),),
            )
            for key, line, value in self.earlier
        )
        return Trail(
            earlier=(*(each for each in before.earlier if each.key in held), *earlier),
            drawn=(*self.drawn, *(c for c in self.to_draw if owner_of(c.place) in held)),
        )

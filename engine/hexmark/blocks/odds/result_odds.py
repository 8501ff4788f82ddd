"""The odds of a block's result: exact where they can be, and otherwise estimated."""

from collections import Counter
from collections.abc import Collection, Generator, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial

from hexmark.base.errors import Refusal
from hexmark.base.wording import key_of
from hexmark.blocks.odds.failing import Failing, quoting
from hexmark.blocks.odds.outcomes import REFUSED, Explorer, Options, Pause
from hexmark.blocks.odds.roll_odds import EVERYTHING, TOTAL, EveryChance, Questions
from hexmark.blocks.odds.slicing import Flat, put_off, questions_of, sliced
from hexmark.blocks.running.calling import WORKED
from hexmark.blocks.running.chance import SeededChance
from hexmark.blocks.running.quotes import as_card
from hexmark.blocks.running.script import whole_run
from hexmark.blocks.running.steps import Run
from hexmark.blocks.syntax.definition import Definition
from hexmark.blocks.syntax.expressions import Call, Constant, Dice, Name, Node, OneOf, Operation
from hexmark.blocks.syntax.steps import Branch, Refuse, Step
from hexmark.blocks.values import EMPTY, YES, Unknowable, Value
from hexmark.dice.source import Dice as DiceSource
from hexmark.dice.streams import Stream
from hexmark.tables.block_source import BlockSource
from hexmark.tables.library import Library

NOTHING = "(empty)"
# A sample run that was refused by anything but one of its own Refuse steps.
_FAILED = "(failed)"
SAMPLES = 2000
_SAMPLING_WORK = 400_000
# Every name and what it holds, at one point of a run.
State = frozenset[tuple[str, Value]]


@dataclass(frozen=True)
class Chances:
    # Numbers in rising order, then words from the likeliest, then empty and refused.
    outcomes: Mapping[str, Fraction]
    # The chance of a total above all those listed, where dice explode.
    more: Fraction = Fraction(0)
    # How many runs it was estimated from, if it is not exact.
    samples: int = 0


def take(run: Run, flat: Flat) -> None:
    names, step = run.names, flat.step
    reached = (not flat.under or flat.under in names) and not any(
        key in names for key in flat.unless
    )
    if isinstance(step, Branch):
        names.pop(step.key, None)
        if reached and run.holds(step.line, step.key, step.condition):
            run.names[step.key] = YES
    elif reached and isinstance(step, Refuse):
        raise Refusal(REFUSED)
    elif reached:
        run.perform([step])


class _EveryRun(Run):
    """Takes each step from every state that the steps before it can leave."""

    def __init__(self, definition: Definition, book: Library, explorer: Explorer) -> None:
        self.explorer, self.every = explorer, EveryChance(explorer)
        super().__init__(definition, book, self.every, explorer)
        self.flats: list[Flat] = []
        self.later: Mapping[str, Node] = {}
        self.questions: Mapping[Node, Questions] = {}
        self.asked = TOTAL
        self.step_number = 0
        self.with_failing = True
        self.callees: dict[tuple[str, str, str], _EveryRun] = {}

    def plan(self, flats: Sequence[Flat], wanted: Collection[str], asked: Questions) -> None:
        self.later, self.questions = put_off(flats, wanted), questions_of(flats, wanted, asked)
        self.asked = asked.union(*self.questions.values())
        self.flats = [each for each in flats if getattr(each.step, "key", "") not in self.later]

    def states(self) -> Options[State]:
        states: Options[State] = [(frozenset(), Fraction(1))]
        for number in range(len(self.flats)):
            states = self.explorer.outcomes((self, number), partial(self.after, number, states))
        return states

    def after(self, number: int, states: Options[State]) -> State:
        self.names, self.step_number = dict(self.explorer.choose(states)), number
        self.explorer.spend(len(self.names) // 2)
        take(self, flat := self.flats[number])
        return frozenset(
            each
            for each in self.names.items()
            if each[0] in flat.live or (each[0][0] == WORKED and WORKED in flat.live)
        )

    def next_moment(self, key: str) -> str:
        return str(self.step_number)

    def of_name(self, node: Name) -> Value:
        return self.held(self.later[node.key]) if node.key in self.later else super().of_name(node)

    def of_dice(self, node: Dice) -> Value:
        parts = [
            each if isinstance(each, str) else Constant(self.value(each)) for each in node.parts
        ]
        self.every.questions = self.questions.get(node, TOTAL if node.among_words else EVERYTHING)
        return super().of_dice(Dice(tuple(parts), node.among_words) if node.within[1:] else node)

    def of_operation(self, node: Operation) -> Value:
        """Like totals are merged at each operator, so a long sum of dice costs little."""
        rolls = sum(
            isinstance(each, Dice | Call | OneOf)
            or (isinstance(each, Name) and each.key in self.later)
            for each in node.within
        )
        work_out = super().of_operation
        if rolls < 2:
            return work_out(node)
        before = frozenset(self.names.items())

        def once() -> tuple[Value, State]:
            self.names = dict(before)
            return work_out(node), frozenset(self.names.items())

        key = (self, node, before, self.place, self.moment)
        value, after = self.explorer.choose(self.explorer.outcomes(key, once))
        self.names = dict(after)
        return value

    def card(self, generator: BlockSource, part: str, origin: str) -> Value:
        if (key := (generator.id, part, origin)) not in self.callees:
            called = self.callee(generator, origin)
            assert isinstance(called, _EveryRun)
            definition = called.definition
            wanted = [key_of(part)] if part and not self.reads_columns else definition.names
            steps, keys = whole_run(definition), [*wanted, WORKED]
            flats = sliced(steps, keys, may_fail=Failing(steps, self.book).step)
            called.plan(flats if self.with_failing else sliced(steps, keys), keys, self.asked)
            called.with_failing = self.with_failing
            self.callees[key] = called
        called = self.callees[key]
        called.names = dict(self.explorer.choose(called.states()))
        return as_card(called, part)

    @property
    def reads_columns(self) -> bool:
        return bool(self.prefix) or any(WORKED in flat.reads_and_writes()[0] for flat in self.flats)

    def sibling(self, definition: Definition) -> Run:
        return _EveryRun(definition, self.book, self.explorer)


def exact_chances(
    definition: Definition,
    book: Library,
    steps: Sequence[Step],
    key: str,
    given: Mapping[str, str],
) -> Generator[None, None, Chances | None]:
    """Yields after every few milliseconds of work. Gives None if it would take too many steps."""
    own = sliced(steps, [key], given=given)
    flats = _with_failing(definition, book, steps, key, given)
    run = _EveryRun(definition, book, Explorer())
    if found := (yield from _explored(run, flats, key, given)):
        return found
    if len(own) == len(flats) and not run.callees:
        return None
    # Some other step is beyond exact odds. It is left out if no sample run fails there.
    run = _EveryRun(definition, book, Explorer())
    run.with_failing = False
    if found := (yield from _explored(run, own, key, given)):
        for seen in _sampled(definition, book, flats, key, given):
            if seen is None:
                yield
            elif seen == _FAILED:
                return None
    return found


def _with_failing(
    definition: Definition, book: Library, steps: Sequence[Step], key: str, given: Mapping[str, str]
) -> list[Flat]:
    steps = (*steps, *quoting(definition))
    return sliced(steps, [key], may_fail=Failing(steps, book).step, given=given)


def _explored(
    run: _EveryRun, flats: Sequence[Flat], key: str, given: Mapping[str, str]
) -> Generator[None, None, Chances | None]:
    run.given = given
    run.plan(flats, [key], TOTAL)

    def outcome() -> tuple[str, bool]:
        value = dict(run.explorer.choose(run.states())).get(key, EMPTY)
        return value.text or NOTHING, value.or_more

    while True:
        try:
            run.states()
            found = dict(run.explorer.outcomes("the end", outcome))
            break
        except Pause:
            yield
        except (Unknowable, RecursionError):
            return None
    open_from = min((int(each[0]) for each in found if each[1] is True), default=None)
    outcomes, more = Counter[str](), Fraction(0)
    for each, chance in found.items():
        value = Value(each if isinstance(each, str) else each[0])
        if open_from is not None and value.is_number and value.least >= open_from:
            more += chance
        else:
            outcomes[value.text] += chance  # type: ignore[assignment]
    return Chances(_in_order(outcomes), more)


def estimated_chances(
    definition: Definition,
    book: Library,
    steps: Sequence[Step],
    key: str,
    given: Mapping[str, str],
) -> Generator[None, None, Chances]:
    flats, seen = _with_failing(definition, book, steps, key, given), Counter[str]()
    for outcome in _sampled(definition, book, flats, key, given):
        if outcome is None:
            yield
        else:
            seen[REFUSED if outcome == _FAILED else outcome] += 1
    runs = seen.total()
    return Chances(_in_order({text: Fraction(n, runs) for text, n in seen.items()}), samples=runs)


def _sampled(
    definition: Definition,
    book: Library,
    flats: Sequence[Flat],
    key: str,
    given: Mapping[str, str],
) -> Iterator[str | None]:
    """The outcome of each seeded run, and a None after every few milliseconds of work."""
    runs = work = paused_at = 0
    while runs < SAMPLES and work < _SAMPLING_WORK:
        chance = SeededChance(DiceSource(Stream()), f"estimate {runs}")
        run = Run(definition, book, chance)
        run.given = given
        try:
            for flat in flats:
                take(run, flat)
            yield run.names.get(key, EMPTY).text or NOTHING
        except Refusal as refusal:
            yield REFUSED if refusal.reason == REFUSED else _FAILED
        runs += 1
        work += run.allowance.work + len(chance.thrown) // 2 + chance.weighed + 5
        if work - paused_at > 600:
            paused_at = work
            yield None


def _in_order(chances: Mapping[str, Fraction | int]) -> dict[str, Fraction]:
    """A number that is written in several ways, such as 1,000 and 1000, is one outcome."""
    numbers: dict[int, list[str]] = {}
    for text in chances:
        if (value := Value(text)).is_number:
            numbers.setdefault(value.least, []).append(text)
    found = {
        str(number) if texts[1:] else texts[0]: Fraction(sum(chances[each] for each in texts))
        for number, texts in sorted(numbers.items())
    }

    def place(text: str) -> tuple[int, Fraction | int, str]:
        return (1, 0, text) if text in (NOTHING, REFUSED) else (0, -chances[text], text)

    words = sorted((text for text in chances if not Value(text).is_number), key=place)
    return found | {text: Fraction(chances[text]) for text in words}

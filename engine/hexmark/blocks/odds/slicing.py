"""Cuts a run down to the steps that one result depends on, laid flat."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from hexmark.base.wording import key_of
from hexmark.blocks.odds.roll_odds import TOTAL, Question, Questions
from hexmark.blocks.running.calling import WORKED
from hexmark.blocks.running.dependencies import decks_drawn
from hexmark.blocks.syntax.expressions import (
    LAST,
    Chosen,
    Column,
    Constant,
    Dice,
    Form,
    Name,
    Node,
    OneOf,
    Operation,
    Several,
)
from hexmark.blocks.syntax.settings import MAXIMUM
from hexmark.blocks.syntax.steps import (
    Adopt,
    Branch,
    EachCopy,
    Forget,
    If,
    Refuse,
    Remember,
    Set,
    Start,
    Step,
    all_steps,
    nodes_of,
)
from hexmark.blocks.values import Value

# The keys of the options that each choice can be at.
Options = Mapping[str, Collection[str]]


def _reads(node: Node, chosen: Options) -> Collection[str]:
    if isinstance(node, Chosen) and node.key in chosen:
        return {node.key, *(node.reads & {*chosen[node.key]})}
    if not any(isinstance(each, Chosen) for each in node.within[1:]):
        return node.reads
    return {key for child in node.children for key in _reads(child, chosen)}


def _settled_choices(steps: Sequence[Step], given: Mapping[str, str]) -> Options:
    """A choice of values that no step changes needs only the value that it names."""
    options: dict[str, set[str]] = {}
    for step in all_steps(steps):
        if isinstance(step, Start) and (setting := step.setting).options:
            start = setting.start or Constant(Value(setting.options[0]))
            texts = [start.value.text] if isinstance(start, Constant) else setting.options
            texts = [given[setting.key]] if given.get(setting.key) else texts
            options.setdefault(setting.key, set()).update(map(key_of, texts))
    changed = {step.key for step in all_steps(steps) if isinstance(step, Set)}
    return {key: each for key, each in options.items() if key not in changed}


@dataclass(frozen=True, eq=False)
class Flat:
    """A step, or a branch's test, that is taken only under one branch and after no other."""

    step: Step | Branch
    under: str = ""
    unless: tuple[str, ...] = ()
    # The names that are still needed after it.
    live: frozenset[str] = frozenset()
    # Whether it is kept because it may fail.
    may_fail: bool = False
    # The names that it looks at.
    reads: frozenset[str] = frozenset()

    @property
    def inner(self) -> list[Step]:
        return [] if isinstance(self.step, Branch) else list(all_steps([self.step]))

    @property
    def nodes(self) -> list[Node]:
        if isinstance(self.step, Branch):
            return [self.step.condition] if self.step.condition else []
        sets = [each.setting for each in self.inner if isinstance(each, Set) and each.setting]
        own = (
            node
            for each in self.inner
            if not isinstance(each, Refuse)
            for _, node in nodes_of(each)
        )
        return [*own, *(limit for setting in sets for limit in setting.limits)]

    def reads_and_writes(self, chosen: Options | None = None) -> tuple[set[str], set[str]]:
        named = (key for node in self.nodes for key in _reads(node, chosen or {}))
        reads = {self.under, *self.unless, *named}
        writes = {deck for node in self.nodes for deck in decks_drawn(node)}
        if any(isinstance(each, Column) for node in self.nodes for each in node.within):
            reads.add(WORKED)
        writes.update([self.step.key] if isinstance(self.step, Branch) else ())
        for step in self.inner:
            if isinstance(step, Set):
                writes.add(step.key)
                reads.update([step.key] * step.alters_list)
            elif isinstance(step, Start):
                writes.add(key := step.setting.key)
                reads.update([key.removeprefix(MAXIMUM)] * (step.setting.look == "maximum"))
            elif isinstance(step, Remember):
                reads.add(step.key)
                writes.add(LAST + step.key)
        return reads, writes


def _flattened(steps: Iterable[Step], under: str = "") -> Iterator[Flat]:
    for step in steps:
        if isinstance(step, If):
            keys = tuple(branch.key for branch in step.branches)
            for at, branch in enumerate(step.branches):
                yield Flat(branch, under, keys[:at])
                yield from _flattened(branch.steps, branch.key)
        elif isinstance(step, EachCopy):
            yield from _flattened(step.steps, under)
        else:
            yield Flat(step, under)


def sliced(
    steps: Sequence[Step],
    wanted: Collection[str],
    *,
    refusals: bool = True,
    may_fail: Callable[[Step | Branch], bool] = lambda _step: False,
    given: Mapping[str, str] | None = None,
) -> list[Flat]:
    live, kept = set(wanted), []
    chosen = {} if given is None else _settled_choices(steps, given)
    for flat in reversed(list(_flattened(steps))):
        step, (reads, writes) = flat.step, flat.reads_and_writes(chosen)
        fails = may_fail(step)
        if (
            fails
            or writes & live
            or isinstance(step, Forget)
            or (refusals and isinstance(step, Refuse))
        ):
            kept.append(replace(flat, live=frozenset(live), may_fail=fails, reads=frozenset(reads)))
            if isinstance(step, Branch) or (isinstance(step, Set) and not flat.under):
                live.discard(step.key)
            live = (live - step.keys if isinstance(step, Forget) else live) | reads
            live -= {*(given or ())} if isinstance(step, Adopt) else set()
    return kept[::-1]


def put_off(flats: Sequence[Flat], wanted: Collection[str]) -> dict[str, Node]:
    """Plain rolls that are used once. Rolled where they are used, they multiply no states."""
    uses, writes = Counter(wanted), Counter[str]()
    for flat in flats:
        reads, written = flat.reads_and_writes()
        writes.update(written)
        nodes = [each for node in flat.nodes for each in node.within]
        once = isinstance(flat.step, Branch | Set) and not any(
            isinstance(n, Several) for n in nodes
        )
        uses.update(each.key for each in nodes if isinstance(each, Name))
        uses.update(() if once else (*reads, *reads))
    return {
        step.key: step.text
        for flat in flats
        if isinstance(step := flat.step, Set)
        and not (flat.under or flat.may_fail or step.alters_list or step.setting)
        and step.key not in wanted
        and uses[step.key] == writes[step.key] == 1
        and all(isinstance(each, Dice | Operation | Constant) for each in step.text.within)
    }


def questions_of(
    flats: Sequence[Flat], wanted: Collection[str], asked: Questions
) -> dict[Node, Questions]:
    """What is asked of each roll, when this much is asked of the names that are wanted."""
    sets: dict[str, list[Set]] = {}
    for step in (each for flat in flats for each in flat.inner):
        if isinstance(step, Set):
            sets.setdefault(step.key, []).append(step)
    found: dict[Node, Questions] = {}
    waiting: list[tuple[Node, Questions]] = [(Name(key), asked) for key in wanted]
    for flat in flats:
        only_held = isinstance(own := flat.step, Set) and not (own.alters_list or own.setting)
        waiting += [(node, frozenset() if only_held else TOTAL) for node in flat.nodes]
    while waiting:
        node, questions = waiting.pop()
        if node in found and questions <= found[node]:
            continue
        found[node] = questions = questions | found.get(node, frozenset())
        if isinstance(node, Name):
            waiting += [
                (each.text, questions) for each in sets.get(node.key.removeprefix(LAST), ())
            ]
        waiting += [(child, _passed_on(node, questions)) for child in node.children]
    return found


def _passed_on(node: Node, questions: Questions) -> Questions:
    name = node.name if isinstance(node, Operation) else ""
    if isinstance(node, Operation) and name in ("highest", "lowest", "count"):
        question: Question = node.spans if name == "count" else name
        return frozenset({question})
    if isinstance(node, OneOf | Form):
        return questions
    return questions | TOTAL if name in ("+", "-", "*", "/", "capital") else TOTAL

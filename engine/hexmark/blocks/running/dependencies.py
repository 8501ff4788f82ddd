"""What depends on what in a block: for secrets, for rolling a part again, and for odds."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping
from functools import lru_cache

from hexmark.blocks.syntax.definition import Definition
from hexmark.blocks.syntax.expressions import LAST, Call, Node
from hexmark.blocks.syntax.steps import EachCopy, If, Set, Step

# The place of the quote, which no name can have.
QUOTE = ">"
Graph = Mapping[str, frozenset[str]]
# A key, what is worked out for it, and the condition that it stands under.
Use = tuple[str, Node | None, tuple[str, ...]]


def decks_drawn(node: Node) -> set[str]:
    return {each.deck.key for each in node.within if isinstance(each, Call) and each.deck}


def _uses(steps: Iterable[Step], under: tuple[str, ...]) -> Iterator[Use]:
    for step in steps:
        if isinstance(step, Set):
            yield step.key, step.text, under
        elif isinstance(step, EachCopy):
            yield from _uses(step.steps, under)
        elif isinstance(step, If):
            tested = under
            for branch in step.branches:
                yield branch.key, branch.condition, tested
                tested = (branch.key,)
                yield from _uses(branch.steps, tested)


@lru_cache(maxsize=64)
def needs_of(definition: Definition) -> Graph:
    """The names and conditions that each name, each condition and the quote look at."""
    uses: list[Use] = []
    for section in definition.sections:
        for setting in section.settings:
            uses += [(setting.key, node, ()) for node in (setting.start, *setting.limits)]
        uses += [*_uses(section.steps, ()), *((QUOTE, line, ()) for _, line in section.quote)]
    needs: defaultdict[str, set[str]] = defaultdict(set)
    for key, node, under in uses:
        needs[key].update(under, (each.removeprefix(LAST) for each in (node.reads if node else ())))
        for deck in decks_drawn(node) if node else ():
            needs[deck].update((key, *under))
    return {key: frozenset(each) for key, each in needs.items()}


def _closure(start: Iterable[str], graph: Mapping[str, Iterable[str]]) -> set[str]:
    found, waiting = set[str](), list(start)
    while waiting:
        if (key := waiting.pop()) not in found:
            found.add(key)
            waiting += graph.get(key, ())
    return found


@lru_cache(maxsize=64)
def _users_of(definition: Definition) -> Mapping[str, set[str]]:
    users: dict[str, set[str]] = {}
    for key, needs in needs_of(definition).items():
        for need in needs - {key}:
            users.setdefault(need, set()).add(key)
    return users


def with_dependents(definition: Definition, keys: Iterable[str]) -> set[str]:
    return _closure(keys, _users_of(definition))


def feeds_itself(definition: Definition, key: str) -> bool:
    needs = needs_of(definition)
    return key in _closure(needs.get(key, ()), needs)


def with_needs(definition: Definition, keys: Iterable[str], *, past: Container[str]) -> set[str]:
    """These and all that they look at, going no further back than those in `past`."""
    needs = needs_of(definition)
    return _closure(keys, {key: each for key, each in needs.items() if key not in past})


def with_own_working(definition: Definition, key: str) -> set[str]:
    """A part, and the hidden steps and conditions that nothing else uses."""
    users = _users_of(definition)

    def is_working(each: str) -> bool:
        return each in definition.hidden or each.startswith("?")

    found, waiting = {key}, [key]
    while waiting:
        fresh = {each for each in needs_of(definition).get(waiting.pop(), ()) if is_working(each)}
        waiting += fresh - found
        found |= fresh
    while shared := {each for each in found - {key} if not users[each] <= found}:
        found -= shared
    return found

"""The chance of each band, whatever its words."""

from collections.abc import Generator, Iterable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction

from hexmark.blocks.odds.result_odds import estimated_chances, exact_chances
from hexmark.blocks.syntax.definition import Definition
from hexmark.blocks.syntax.expressions import Constant
from hexmark.blocks.syntax.steps import Band, Bands, EachCopy, If, Set, Show, Step, all_steps
from hexmark.blocks.values import Value
from hexmark.tables.library import Library

# No name can be this.
_CAME_UP = "#band"


def bands_in(steps: Iterable[Step]) -> list[Bands]:
    return [each for each in all_steps(steps) if isinstance(each, Bands)]


def _noting(steps: Iterable[Step], bands: Bands) -> tuple[Step, ...]:
    """The same steps, but each of these bands notes its line."""

    def noted(step: Step) -> Step:
        if isinstance(step, EachCopy | Show):
            return replace(step, steps=_noting(step.steps, bands))
        if not isinstance(step, If):
            return step
        branches = []
        for each in step.branches:
            note = Set(each.line, _CAME_UP, "", Constant(Value(str(each.line))))
            first = [note] if step is bands and isinstance(each, Band) else []
            branches.append(replace(each, steps=(*first, *_noting(each.steps, bands))))
        return If(tuple(branches))

    return tuple(map(noted, steps))


def band_chances(
    definition: Definition,
    book: Library,
    steps: Sequence[Step],
    bands: Iterable[Bands],
    given: Mapping[str, str],
) -> Generator[None, None, tuple[dict[int, Fraction], bool]]:
    """By each band's line, and whether they are exact."""
    found, exact = dict[int, Fraction](), True
    for each in bands:
        question = (definition, book, _noting(steps, each), _CAME_UP, given)
        chances = (yield from exact_chances(*question)) or (yield from estimated_chances(*question))
        found |= {e.line: chances.outcomes.get(str(e.line), Fraction()) for e in each.bands}
        exact &= not chances.samples
    return found, exact

"""What a calculator shows before it is rolled: plain results, and the odds of the rest."""

from collections.abc import Generator, Mapping
from contextlib import suppress

from hexmark.base.errors import Refusal
from hexmark.blocks.limits import Allowance
from hexmark.blocks.odds.result_odds import Chances, estimated_chances, exact_chances, take
from hexmark.blocks.odds.slicing import sliced
from hexmark.blocks.running.chance import NeedsChance, NoChance
from hexmark.blocks.running.script import whole_run
from hexmark.blocks.running.steps import Run
from hexmark.blocks.values import EMPTY, Value
from hexmark.tools.blocks.playing.loading import Loaded, card_from
from hexmark.tools.blocks.playing.saved import Card

MAX_CHARTS = 40
# Each value's key and text.
Values = tuple[tuple[str, str], ...]


def _still_run(block: Loaded, values: Values) -> Run:
    run = Run(block.definition, block.book, NoChance())
    run.given = dict(values)
    return run


def certain_card(block: Loaded, values: Values) -> Card | None:
    """None if it takes chance to finish."""
    run = _still_run(block, values)
    try:
        run.perform(whole_run(block.definition))
        return card_from(
            run, block, block.definition.main, dict.fromkeys(block.definition.settings, "value")
        )
    except NeedsChance:
        return None
    except Refusal as refusal:
        return Card(refused=refusal.reason)


def certain_results(block: Loaded, values: Values) -> dict[str, Value]:
    """The results on show that no die touches."""
    definition, found, allowance = block.definition, {}, Allowance()
    for key in [each for each in definition.main.results if each not in definition.hidden][
        :MAX_CHARTS
    ]:
        run = _still_run(block, values)
        run.allowance = allowance
        with suppress(Refusal):
            for flat in sliced(whole_run(definition), [key], refusals=False):
                take(run, flat)
            found[key] = run.names.get(key, EMPTY)
    return found


def chances_of(
    block: Loaded, values: Values, keys: tuple[str, ...]
) -> Generator[None, None, Mapping[str, Chances]]:
    found = {}
    for key in keys:
        question = (block.definition, block.book, whole_run(block.definition), key, dict(values))
        found[key] = (yield from exact_chances(*question)) or (
            yield from estimated_chances(*question)
        )
        yield
    return found

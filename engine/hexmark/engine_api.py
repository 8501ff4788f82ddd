"""The supported functions, which `import hexmark` offers. docs/python.md describes them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from os import urandom

from hexmark.base.errors import Faults as Faults
from hexmark.base.errors import Refusal as Refusal
from hexmark.base.language import speaking
from hexmark.blocks.reading.definitions import definition_of
from hexmark.blocks.running.chance import SeededChance
from hexmark.blocks.running.inputs import given_values
from hexmark.blocks.running.script import as_played, whole_run
from hexmark.blocks.running.steps import Run
from hexmark.blocks.running.summary import BlockRun as BlockRun
from hexmark.blocks.running.summary import summary_of
from hexmark.book.rulebook import Rulebook as Rulebook
from hexmark.dice.notation import odds_of
from hexmark.dice.notation.roll import Outcome, roll_expression
from hexmark.dice.seeds import fresh_seed
from hexmark.dice.source import Dice, NeedDice
from hexmark.dice.streams import Stream
from hexmark.tables import importers as imports
from hexmark.tables import rolling
from hexmark.tables.importers.linking import linked, named, with_words_for_lost_calls
from hexmark.tables.model import Table as Table
from hexmark.tables.rolling import TableResult


class _Chance:
    """A seed, or real dice that must all be used and must be enough."""

    def __init__(self, seed: str | None, dice: Sequence[int] | None) -> None:
        self.seed = fresh_seed(Stream(urandom(16).hex())) if seed is None else seed
        self.dice = Dice(Stream(self.seed), dice or (), ask=dice is not None)

    def __enter__(self) -> "_Chance":
        return self

    def __exit__(self, _kind: object, error: object, _traceback: object) -> None:
        if isinstance(error, NeedDice):
            raise Refusal(f"There are too few dice: none for {error.label}.", "dice") from None
        if error is None:
            self.dice.finish()


def roll(expression: str, *, seed: str | None = None, dice: Sequence[int] | None = None) -> Outcome:
    with _Chance(seed, dice) as chance:
        return roll_expression(expression, chance.dice, expression.strip())


def odds(expression: str) -> dict[int, Fraction]:
    """Exploding dice have no last total, so their chances add up to a little under 1."""
    return dict(odds_of(expression).chances)


def read_tables(text: str | bytes) -> Rulebook:
    """The tables of anything that the Tables tool reads, in their order and by their ids."""
    found = linked(imports.read_tables(text if isinstance(text, str) else imports.decode(text)))
    if faults := [fault for each in found for fault in each.faults]:
        raise Faults(faults)
    tables: dict[str, Table] = {
        name: replace(each.table, id=name)
        for name, each in with_words_for_lost_calls(named(found), lambda _: False).items()
        if each.table
    }
    return Rulebook(tables, tools=())


def roll_table(
    book: Rulebook,
    table: str,
    *,
    modifier: int = 0,
    seed: str | None = None,
    dice: Sequence[int] | None = None,
) -> TableResult:
    with speaking(book.language), _Chance(seed, dice) as chance:
        return rolling.roll_table(book.table(table), book, chance.dice, modifier=modifier)


def run_block(
    book: Rulebook,
    block: str,
    *,
    values: Mapping[str, object] | None = None,
    press: Sequence[str] = (),
    seed: str | None = None,
    dice: Sequence[int] | None = None,
) -> BlockRun:
    if (source := book.find_block(block)) is None:
        raise Refusal(f"There is no generator, calculator or tracker called {block}.")
    with speaking(book.language), _Chance(seed, dice) as chance:
        definition, presses = as_played(definition_of(source, book), press)
        run = Run(definition, book, SeededChance(chance.dice, chance.seed))
        run.given = given_values(definition, (f"{k}={v}" for k, v in (values or {}).items()))
        run.perform(whole_run(definition, presses))
        return summary_of(run, presses, chance.seed)

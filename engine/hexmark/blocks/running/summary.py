"""A finished run as plain data, for a shell or a program."""

from collections.abc import Sequence
from dataclasses import dataclass

from hexmark.blocks.running.emphasis import plain
from hexmark.blocks.running.quotes import quote_of
from hexmark.blocks.running.steps import Run
from hexmark.blocks.syntax.definition import Section
from hexmark.blocks.syntax.expressions import Name
from hexmark.blocks.values import Value, as_data


@dataclass(frozen=True)
class BlockRun:
    # By name as written, hidden and secret ones too, and empty ones left out.
    values: dict[str, object]
    results: dict[str, object]
    # The quote, as plain text.
    text: str
    seed: str
    remarks: list[str]


def named_values(
    done: Run, presses: Sequence[Section]
) -> tuple[dict[str, Value], dict[str, Value]]:
    """Its values, and its results."""
    definition = done.definition
    values = {
        each.name: done.held(Name(key, each.table if each.kind == "deck" else ""))
        for key, each in {**definition.borrowed, **definition.settings}.items()
    }
    results = {
        name: done.names[key]
        for section in (definition.main, *presses[-1:])
        for key, name in section.results.items()
        if key in done.names
    }
    return (
        {name: each for name, each in values.items() if each.text},
        {name: each for name, each in results.items() if each.text},
    )


def summary_of(done: Run, presses: Sequence[Section], seed: str) -> BlockRun:
    worded = presses[-1] if presses and presses[-1].quote else done.definition.main
    text = plain(quote_of(done, worded)[0])
    values, results = (
        {name: as_data(each) for name, each in part.items()} for part in named_values(done, presses)
    )
    remarks = [remark for _, remark in done.remarks] + done.problems
    return BlockRun(values, results, text, seed, remarks)

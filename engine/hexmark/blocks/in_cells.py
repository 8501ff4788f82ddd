"""What the table roller asks of the interpreter, when a cell holds a form or calls a generator."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from hexmark.base.errors import Refusal
from hexmark.blocks.checking.callees import called_by, check_reference, meant, written_name
from hexmark.blocks.limits import Allowance
from hexmark.blocks.reading.definitions import definition_of
from hexmark.blocks.running.calling import meaning_of, read_cell
from hexmark.blocks.running.chance import SeededChance
from hexmark.blocks.running.script import whole_run
from hexmark.blocks.running.steps import Run
from hexmark.blocks.syntax.definition import Definition
from hexmark.blocks.syntax.expressions import Call, Constant, Node, OneOf, Operation, Several
from hexmark.blocks.syntax.expressions import Dice as DiceNode
from hexmark.blocks.syntax.steps import If, Step, nodes_of
from hexmark.dice.source import Dice
from hexmark.tables.block_source import BlockSource
from hexmark.tables.library import Called, Library
from hexmark.tables.model import Table

_NO_BLOCK = BlockSource("cell", "generator", "A cell", "")


def work_out(call: str, book: Library, dice: Dice, depth: int) -> tuple[str, int]:
    """The text of `[[call]]`, and how much work that was."""
    chance = SeededChance(dice, str(dice.stream.below(2**62)))
    run = Run(definition_of(_NO_BLOCK, book), book, chance, Allowance())
    run.calls_deep, run.label = depth, call[:60]
    return run.value(read_cell(f"[[{call}]]", book.vocabulary)).text, run.allowance.work


def check_call(call: str, book: Library) -> list[Called]:
    """Refuses a faulty call. Gives the calls that a sound one is sure to make."""
    node = read_cell(f"[[{call}]]", book.vocabulary)
    for each in meant(node, book):
        check_reference(each, book)
    return sorted(_sure_in(node, book))


def sure_calls(generator: BlockSource, book: Library) -> tuple[int, list[Called]]:
    """The line of its first call, and those that it makes whichever way its steps go."""
    definition = definition_of(generator, book)
    found = [
        *_sure_steps(whole_run(definition), book),
        *(
            (line, each)
            for line, text in definition.main.quote
            if not text.reads
            for each in _sure_in(text, book)
        ),
    ]
    blocks = [line for line, (name, _) in found if book.find_block(name)]
    line = min(blocks or [line for line, _ in found], default=0)
    return generator.line + line, sorted({each for _, each in found})


def _sure_steps(steps: Iterable[Step], book: Library) -> Iterator[tuple[int, Called]]:
    for step in steps:
        for line, node in nodes_of(step)[: 1 if isinstance(step, If) else None]:
            yield from ((line, each) for each in _sure_in(node, book))
        if isinstance(step, If) and not step.branches[-1].condition:
            first, *others = (list(_sure_steps(each.steps, book)) for each in step.branches)
            yield from (e for e in first if all(e[1] in dict(map(reversed, o)) for o in others))  # type: ignore[arg-type]


def _sure_in(node: Node, book: Library) -> set[Called]:
    with suppress(Refusal):
        node = meaning_of(node, book)
        if isinstance(node, OneOf):
            return set.intersection(*(_sure_in(each, book) for each in node.options))
        if isinstance(node, Several) and not _at_least_one(node.count):
            return _sure_in(node.count, book)
        if isinstance(node, Operation) and node.name in ("and", "or"):
            return _sure_in(node.operands[0], book)
        sure = {each for child in node.children for each in _sure_in(child, book)}
        called = called_by(node, book) if isinstance(node, Call) else None
        if isinstance(called, Definition):
            sure.add((called.source.id, 0))
        elif isinstance(node, Call) and isinstance(called, Table) and not node.at:
            sure.add((called.id, called.column(written_name(node.column)) or 0))
        return sure
    return set()


def _at_least_one(count: Node) -> bool:
    if isinstance(count, DiceNode):
        return all(isinstance(each, str) and "f" not in each.lower() for each in count.parts)
    return isinstance(count, Constant) and count.value.holds

"""What a shell or a link gives a run: its values, and its seeds."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from hexmark.base.errors import Refusal
from hexmark.base.wording import key_of, listed
from hexmark.blocks.names import suggestion
from hexmark.blocks.running.chance import SeededChance
from hexmark.blocks.running.script import starting, whole_run
from hexmark.blocks.running.steps import Run
from hexmark.blocks.syntax.definition import Definition, Section
from hexmark.blocks.syntax.steps import Start
from hexmark.dice.source import Dice
from hexmark.dice.streams import Stream
from hexmark.tables.library import Library


def given_values(definition: Definition, pairs: Iterable[str]) -> dict[str, str]:
    """Reads each NAME=VALUE."""
    sections = (*definition.sections, *(definition.generator or definition).sections[:1])
    settings = (*(each for e in sections for each in e.settings), *definition.borrowed.values())
    names = {each.key: each.name for each in settings}
    given = {}
    for pair in pairs:
        name, equals, text = pair.partition("=")
        if not equals:
            raise Refusal(f"Set a value as NAME=VALUE, not as “{pair[:60]}”.")
        if key_of(name) not in names:
            mend = suggestion(name, names.values()) or f" It has {listed(names.values())}."
            raise Refusal(f"{definition.source.title} has no value called {name[:60]}.{mend}")
        given[key_of(name)] = text
    return given


def check_given(
    definition: Definition, book: Library, presses: Sequence[Section], given: Mapping[str, str]
) -> None:
    """Refuses a value that does not fit, which the odds would otherwise count as an outcome."""
    run = Run(definition, book, SeededChance(Dice(Stream()), "check"))
    run.given = given
    asked = (Start(setting) for button in presses[:1] for setting in button.settings)
    first = whole_run(definition) if definition.keeps_copies else starting(definition)
    run.perform((*first, *asked))


def numbered_seeds(seed: str, count: int) -> Iterator[str]:
    return (f"{seed}-{number}" if number > 1 else seed for number in range(1, count + 1))

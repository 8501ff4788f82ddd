"""Works out the copies that a row, a roll on a table or a generator's card adds to a tracker."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from hexmark.base.wording import key_of, keys_for
from hexmark.blocks.musters import HEALTH, MAX_OF_A_KIND, MusterGroup, health_column, too_many
from hexmark.blocks.running.chance import SeededChance
from hexmark.blocks.running.steps import Run
from hexmark.blocks.syntax.definition import Definition
from hexmark.blocks.values import EMPTY, Value
from hexmark.dice.notation import roll_total
from hexmark.dice.source import Dice
from hexmark.tables.library import Library
from hexmark.tables.model import Table

_NAME = "Name"
_LONGEST_NAME = 70


@dataclass(frozen=True)
class Recruit:
    name: str
    # By the keys of the tracker's values.
    filled: Mapping[str, Value]
    # For the values that are left to take their starts.
    chance: SeededChance
    seed: str
    source: str
    row: int | None = None
    has_secret_name: bool = False


def recruits(
    groups: Iterable[MusterGroup],
    tracker: Definition,
    book: Library,
    dice: Dice,
    seeds: Iterator[str],
) -> Iterator[Recruit]:
    for group in groups:
        written = group.count
        count = int(written) if written.isdecimal() else roll_total(written, dice, group.name)
        if count > MAX_OF_A_KIND:
            raise too_many()
        for _, seed in zip(range(count), seeds, strict=False):
            run = Run(tracker, book, chance := SeededChance(dice, seed))
            run.place, row = f"from {group.source.id}", group.row
            if isinstance(table := group.source, Table):
                row = chance.row(table, 0, set(), run.place, table.title) if row is None else row
                name, filled = _of_row(run, table, row)
            else:
                card = run.card(table, "", run.place)
                filled = {key: each for key, each in card.parts if key in tracker.settings}
                name = next(
                    (e for key, e in card.parts if key in keys_for(_NAME)), Value(table.title)
                )
            words = " ".join(name.text.split())[:_LONGEST_NAME] or group.name[:_LONGEST_NAME]
            filled.pop(tracker.key_for(_NAME), None)
            yield Recruit(words, filled, chance, seed, table.id, row, name.secret)


def _of_row(run: Run, table: Table, row: int | None) -> tuple[Value, dict[str, Value]]:
    if row is None:
        return EMPTY, {}
    settings, filled = run.definition.settings, {}
    columns = {key_of(name): at for at, name in enumerate(table.columns)}
    if (health := health_column(table)) is not None:
        columns[run.definition.key_for(HEALTH)] = health
    for key in (each for each in columns if each in settings and each not in keys_for(_NAME)):
        # An entry's "d6 bite" describes it, and is not to be rolled as it joins.
        if table.entries and settings[key].kind == "text":
            filled[key] = Value(table.rows[row].cells[columns[key]].strip("`"))
        else:
            filled[key] = run.cell(table, row, columns[key], "")
    if table.entries:
        return Value(table.rows[row].cells[0].strip("`")), filled
    named = next((columns[key] for key in keys_for(_NAME) if key in columns), 0)
    return run.cell(table, row, named, ""), filled

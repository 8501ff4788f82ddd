"""`hexmark run`: runs a generator, a calculator or a tracker, or gives the odds of a result."""

from collections import Counter
from collections.abc import Generator, Mapping, Sequence
from dataclasses import asdict, replace
from typing import Any

from hexmark.base.errors import Faults, Refusal
from hexmark.base.features import player_of
from hexmark.base.wording import key_of, whole_number
from hexmark.blocks.musters import MAX_OF_A_KIND, groups_in
from hexmark.blocks.names import suggestion
from hexmark.blocks.odds.outcomes import MAX_ODDS_WORK
from hexmark.blocks.odds.result_odds import exact_chances
from hexmark.blocks.reading.definitions import definition_of
from hexmark.blocks.running.chance import SeededChance
from hexmark.blocks.running.inputs import check_given, given_values, numbered_seeds
from hexmark.blocks.running.recruiting import recruits
from hexmark.blocks.running.script import as_played, whole_run
from hexmark.blocks.running.steps import Run
from hexmark.blocks.running.summary import named_values, summary_of
from hexmark.blocks.syntax.definition import Definition, Section
from hexmark.blocks.values import Value
from hexmark.book.rulebook import Rulebook
from hexmark.dice.chances import percent
from hexmark.dice.source import Dice
from hexmark.dice.streams import Stream
from hexmark.host.commands import DICE, SEED, BookWithFaults, Command, Shell, option
from hexmark.host.drawing.later import finish
from hexmark.tables.block_source import BlockSource
from hexmark.tables.calls import call_faults
from hexmark.tables.model import slug


def _run(args: Any, shell: Shell) -> None:
    source, book = _sound_block(args, shell)
    if (player := player_of(source.kind)).calls:
        if args.set or args.press or args.odds or args.count or args.dice or args.who:
            raise Refusal(f"A {source.kind} takes no option but --seed.")
        if not player.report:
            raise Refusal(f"{source.title} is a {source.kind}, which is played on the site.")
        data, text = player.report(source, book, shell.seed())
        for line in data if args.json and isinstance(data, list) else [data]:
            shell.report(line, text)
    else:
        _run_steps(args, shell, source, book)


def _run_steps(args: Any, shell: Shell, source: BlockSource, book: Rulebook) -> None:
    definition, presses = as_played(definition_of(source, book), args.press)
    given = given_values(definition, args.set)
    if args.who is not None and (source.kind != "tracker" or args.odds or args.count):
        raise Refusal("--with adds copies to a tracker, and takes no --odds and no --count.")
    if args.odds is not None:
        _print_odds(args, shell, definition, book, presses, given)
        return
    if (count := whole_number(args.count or "1")) < 1:
        raise Refusal("--count: Ask for at least one run.")
    steps, dice, reports = whole_run(definition, presses), shell.dice(), []
    if args.who is None:
        seeds = numbered_seeds(shell.seed(), count)
        runs = ((seed, Run(definition, book, SeededChance(dice, seed))) for seed in seeds)
    else:
        runs = _mustered(args.who, definition, book, dice, shell.seed())
    for seed, done in runs:
        done.given = given
        done.names = {key: each for key, each in done.names.items() if key not in given}
        done.perform(steps)
        reports.append(_report(done, presses, seed))
        dice.take_rolls()
    dice.finish()
    for data, text in reports:
        shell.report(data, text + "\n" * (len(reports) > 1))


def _mustered(
    who: str, tracker: Definition, book: Rulebook, dice: Dice, seed: str
) -> Generator[tuple[str, Run], None, None]:
    groups, seen = groups_in(who, tracker.source, book), Counter[str]()
    seeds = numbered_seeds(seed, MAX_OF_A_KIND * len(groups))
    for each in recruits(groups, tracker, book, dice.using(Stream(seed, "how many")), seeds):
        seen[each.name] += 1
        name = f"{each.name} {seen[each.name]}" if seen[each.name] > 1 else each.name
        done = Run(tracker, book, each.chance)
        done.names = {key: value for key, value in each.filled.items() if value.text}
        done.names["name"] = Value(name)
        yield each.seed, done


def _find(name: str, shell: Shell) -> tuple[BlockSource, Rulebook, BookWithFaults]:
    block_id, tried = slug(name), []
    for compiled in shell.books():
        book = compiled.book
        if block_id in book.retired:
            book = book.with_edition(book.retired[block_id])
        titled = (each for each in book.blocks.values() if slug(each.title) == block_id)
        if source := book.find_block(block_id) or next(titled, None):
            return source, book, compiled
        tried.append(compiled)
    if tried[0].faults:
        raise Faults(tried[0].faults)
    mend = suggestion(block_id, [known for each in tried for known in each.book.blocks])
    raise Refusal(f"There is no generator, calculator or tracker called {name}.{mend}")


def _sound_block(args: Any, shell: Shell) -> tuple[BlockSource, Rulebook]:
    source, book, compiled = _find(args.id, shell)
    # A collection with a fault has no entries, and that is the one to mend.
    lists = {(e.file, e.line) for e in book.blocks.values() if e.kind == "collection"}
    if args.who and (slips := [e for e in compiled.faults if (e.file, e.line) in lists]):
        raise Faults(slips)
    tables, blocks = book.reach([source.id])
    needed = replace(book, tables=tables, blocks=blocks | {source.id: source})
    faults = [
        fault
        for each in needed.blocks.values()
        for fault in player_of(each.kind).check(each, book, ())[0]
    ]
    if faults := faults or list(call_faults(book, (*tables, *needed.blocks))):
        # A table with faults of its own is missing from the book, and that is the one to mend.
        broken = compiled.broken_tables
        wanted = [name for name in broken if any(name in slug(each.cause) for each in faults)]
        raise Faults([*sorted({each for name in wanted for each in broken[name]}), *faults])
    return source, book


def _report(done: Run, presses: Sequence[Section], seed: str) -> tuple[dict[str, object], str]:
    ran = summary_of(done, presses, seed)
    hidden = done.definition.hidden
    values, results = named_values(done, presses)
    if "name" in done.names and "name" not in done.definition.names:
        values = {"Name": done.names["name"], **values}
        ran = replace(ran, values={"Name": values["Name"].text, **ran.values})
    shown = values | results
    lines = [f"{name}: {each.shown}" for name, each in shown.items() if key_of(name) not in hidden]
    return asdict(ran), "\n\n".join(filter(None, (ran.text, "\n".join([*lines, *ran.remarks]))))


def _print_odds(
    args: Any,
    shell: Shell,
    definition: Definition,
    book: Rulebook,
    presses: Sequence[Section],
    given: Mapping[str, str],
) -> None:
    if (key := key_of(args.odds)) not in definition.names and key not in definition.borrowed:
        mend = suggestion(args.odds, definition.names.values())
        raise Refusal(f"{definition.source.title} has no result called {args.odds}.{mend}")
    if args.dice is not None or args.count is not None:
        raise Refusal("--odds rolls nothing, so it takes no --dice and no --count.")
    check_given(definition, book, presses, given)
    found = finish(exact_chances(definition, book, whole_run(definition, presses), key, given))
    if found is None:
        raise Refusal(
            f"The exact odds of {args.odds} would take more than the limit of "
            f"{MAX_ODDS_WORK:,} steps, or have no end. The site shows an estimate."
        )
    data: dict[str, object] = {"odds": {text: str(each) for text, each in found.outcomes.items()}}
    rows = list(found.outcomes.items())
    if found.more:
        data["more"] = str(found.more)
        rows.append(("more", found.more))
    width = min(40, max(len(text) for text, _ in rows))
    shell.report(
        data, "\n".join(f"{text:<{width}}  {percent(each):>7}  {each}" for text, each in rows)
    )


COMMANDS = [
    Command(
        "run",
        "Run a generator, a tracker, a sheet or any other block.",
        _run,
        [
            option("id", metavar="ID", help="the block's id, or its title"),
            option("--set", action="append", default=[], metavar="NAME=VALUE"),
            option("--press", action="append", default=[], metavar="BUTTON"),
            option("--with", dest="who", help='add these to a tracker: "3 Bog Hound, Heron"'),
            option("--odds", metavar="NAME", help="give the exact odds of this result"),
            option("--count", metavar="K", help="how many: from the seed S, then S-2, S-3, ..."),
            SEED,
            DICE,
        ],
        any_folder=True,
    )
]

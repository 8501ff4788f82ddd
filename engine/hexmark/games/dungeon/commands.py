"""`hexmark dungeon`: a whole dungeon, as its key, its map or JSON."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from hexmark.base.codec import from_data
from hexmark.base.errors import Refusal
from hexmark.base.wording import whole_number
from hexmark.book.turn import Turn
from hexmark.games.dungeon.rules.generator import Recipe, generate
from hexmark.games.dungeon.rules.plan import MOST_COUNTED
from hexmark.games.dungeon.rules.state import Dungeon
from hexmark.games.dungeon.views.exports import export_dungeon
from hexmark.games.dungeon.views.records import dungeon_record
from hexmark.host.commands import SEED, Command, Shell, option


def _dungeon(args: Any, shell: Shell) -> None:
    count = whole_number(args.count)
    if count < 1:
        raise Refusal("--count: Ask for at least one dungeon.")
    if args.json and args.format:
        raise Refusal("Choose either --json or --format.")
    if args.format == "svg" and count > 1:
        raise Refusal("An SVG file holds one map, so --format svg takes no --count.")
    for dungeon in _dungeons(args, shell, count):
        if args.json:
            shell.report(dungeon_record(dungeon), "")
        else:
            shell.report({}, export_dungeon(dungeon, shell.render, args.format or "markdown").text)


def _dungeons(args: Any, shell: Shell, count: int) -> Iterator[Dungeon]:
    asked = {name: getattr(args, name) for name in ("rooms", "level", "theme", "every_door")}
    try:
        recipe = from_data(Recipe, {**asked, "seed": shell.seed()}, typed=True)
    except Refusal as refusal:
        raise Refusal(f"--{refusal.field}: {refusal.reason}") from None
    book = shell.book()
    for number in range(1, count + 1):
        seed = recipe.seed if number == 1 else f"{recipe.seed}-{number}"
        turn = Turn(book, shell.dice(), repeats=args.generator == "1")
        yield generate(replace(recipe, seed=seed), turn)


COMMANDS = (
    Command(
        "dungeon",
        "Roll a whole dungeon.",
        _dungeon,
        [
            SEED,
            option("--rooms", metavar="N", help=f"1 to {MOST_COUNTED}; rolled if not given"),
            option("--level", metavar="N", help="rolled if not given"),
            option("--theme", default="mixed", metavar="mixed|row", help="how D6 is rolled"),
            option("--every-door", action="store_true", help="the option of D-f"),
            option(
                "--generator",
                choices=("1", "2"),
                default="2",
                help="a link's v: 2, as in the tool, repeats no line, and 1 is release 1.0.0's",
            ),
            option(
                "--count",
                default="1",
                metavar="K",
                help="how many: from the seed S, then S-2, S-3, ...",
            ),
            option("--format", choices=("markdown", "svg"), help="the key (default) or the map"),
        ],
        tool="dungeon",
    ),
)

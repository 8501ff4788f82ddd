"""`hexmark dungeon`: a whole dungeon, as its key, its map or JSON."""

import argparse
import json
from collections.abc import Iterator
from dataclasses import replace

from hexmark.base.codec import from_data
from hexmark.base.errors import Refusal
from hexmark.base.wording import whole_number
from hexmark.book.turn import Turn
from hexmark.games.dungeon.rules.generator import Recipe, generate
from hexmark.games.dungeon.rules.plan import MOST_COUNTED
from hexmark.games.dungeon.rules.state import Dungeon
from hexmark.games.dungeon.views.exports import export_dungeon
from hexmark.games.dungeon.views.records import dungeon_record
from hexmark.host.drawing.rendering import Renderer
from hexmark_site.commands.common import (
    Commands,
    add_seed,
    book_from,
    dice_from,
    engine_command,
    seed_from,
)
from hexmark_site.features import template_loader


def register(commands: Commands) -> None:
    parser = engine_command(commands, "dungeon", "Roll a whole dungeon.", run)
    add_seed(parser)
    parser.add_argument("--rooms", metavar="N", help=f"1 to {MOST_COUNTED}; rolled if not given")
    parser.add_argument("--level", metavar="N", help="rolled if not given")
    parser.add_argument("--theme", default="mixed", metavar="mixed|row", help="how D6 is rolled")
    parser.add_argument("--every-door", action="store_true", help="the option of D-f")
    parser.add_argument(
        "--generator",
        choices=("1", "2"),
        default="2",
        help="a link's v: 2, as in the tool, repeats no line, and 1 is release 1.0.0's",
    )
    parser.add_argument(
        "--count", default="1", metavar="K", help="how many: from the seed S, then S-2, S-3, ..."
    )
    parser.add_argument(
        "--format", choices=("markdown", "svg"), help="the key (default) or the map"
    )


def run(args: argparse.Namespace) -> None:
    count = whole_number(args.count)
    if count < 1:
        raise Refusal("--count: Ask for at least one dungeon.")
    if args.json and args.format:
        raise Refusal("Choose either --json or --format.")
    if args.format == "svg" and count > 1:
        raise Refusal("An SVG file holds one map, so --format svg takes no --count.")
    render = Renderer(template_loader())
    for dungeon in _dungeons(args, count):
        if args.json:
            print(json.dumps(dungeon_record(dungeon), ensure_ascii=False))
        else:
            print(export_dungeon(dungeon, render, args.format or "markdown").text)


def _dungeons(args: argparse.Namespace, count: int) -> Iterator[Dungeon]:
    asked = {name: getattr(args, name) for name in ("rooms", "level", "theme", "every_door")}
    try:
        recipe = from_data(Recipe, {**asked, "seed": seed_from(args)}, typed=True)
    except Refusal as refusal:
        raise Refusal(f"--{refusal.field}: {refusal.reason}") from None
    book = book_from(args)
    for number in range(1, count + 1):
        seed = recipe.seed if number == 1 else f"{recipe.seed}-{number}"
        turn = Turn(book, dice_from(args), repeats=args.generator == "1")
        yield generate(replace(recipe, seed=seed), turn)

"""`hexmark rest`: roll a rest, and print the exact odds of each new HP."""

import argparse

from hexmark.dice.chances import percent
from hexmark.games.marks.rules.party import Options
from hexmark.games.marks.rules.pool import read_pool
from hexmark.games.marks.rules.recovery import recover, rest_odds, rests_to_full
from hexmark.games.marks.rules.sheet import check_hp
from hexmark.games.marks.rules.terms import check_size, terms_of
from hexmark.games.marks.views.rest import decimal
from hexmark_site.commands.common import (
    Commands,
    add_dice,
    add_seed,
    book_from,
    dice_from,
    engine_command,
    report,
)


def register(commands: Commands) -> None:
    parser = engine_command(commands, "rest", "Roll a week's rest, with its exact odds.", run)
    parser.add_argument("--hd", required=True, metavar="2d6", help="the hit dice")
    parser.add_argument("--hp", required=True, type=int, metavar="3", help="HP before the rest")
    add_seed(parser)
    add_dice(parser)


def run(args: argparse.Namespace) -> None:
    terms = terms_of(book_from(args), Options())
    hit_dice = check_size(read_pool(args.hd), terms.all_sizes)
    check_hp(args.hp, hit_dice)
    dice = dice_from(args)
    faces = dice.numbers("HD", hit_dice.count, hit_dice.sides)
    dice.finish()
    hp = recover(args.hp, hit_dice, sum(faces), terms.low_roll_hp)
    odds = rest_odds(args.hp, hit_dice, terms.low_roll_hp)
    rests = decimal(rests_to_full(args.hp, hit_dice, terms.low_roll_hp))
    lines = [
        f"{hit_dice} rolls {sum(faces)} ({', '.join(map(str, faces))}): HP {args.hp} -> {hp}",
        "",
        "New HP  Chance",
        *(f"{new:>6}  {percent(chance):>6}  {chance}" for new, chance in odds.items()),
        "",
        f"Expected rests from {args.hp} HP to full: {rests}",
    ]
    data = {
        "hp": hp,
        "dice": faces,
        "odds": {new: str(chance) for new, chance in odds.items()},
        "rests_to_full": float(rests),
    }
    report(args, data, "\n".join(lines))

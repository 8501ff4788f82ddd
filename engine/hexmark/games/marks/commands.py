"""`hexmark rest` rolls a rest, and `hexmark marks` prices the cheapest way to better dice."""

from dataclasses import replace
from typing import Any

from hexmark.base.wording import counted
from hexmark.dice.chances import percent
from hexmark.games.marks.rules.party import Options
from hexmark.games.marks.rules.planner import cheapest_plan, wishes_between
from hexmark.games.marks.rules.pool import read_pool
from hexmark.games.marks.rules.recovery import recover, rest_odds, rests_to_full
from hexmark.games.marks.rules.sheet import STAND_IN, Character, check_hp
from hexmark.games.marks.rules.terms import check_size, terms_of
from hexmark.games.marks.views.rest import decimal
from hexmark.host.commands import DICE, SEED, Command, Shell, option


def _rest(args: Any, shell: Shell) -> None:
    terms = terms_of(shell.book(), Options())
    hit_dice = check_size(read_pool(args.hd), terms.all_sizes)
    check_hp(args.hp, hit_dice)
    dice = shell.dice()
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
    shell.report(data, "\n".join(lines))


def _marks(args: Any, shell: Shell) -> None:
    terms = terms_of(shell.book(), Options(d20=args.d20))
    start, goal = (check_size(read_pool(text), terms.sizes) for text in (args.start, args.goal))
    trick = replace(terms.new_trick(2, "Trick"), dice=start)
    domain = replace(terms.new_domain(1, "Domain"), tricks=(trick,))
    sheet = Character(STAND_IN, start, 0, domains=(domain,))
    wishes = wishes_between(trick if args.trick else sheet, goal, terms)
    plan = cheapest_plan(replace(sheet, wishes=wishes), terms)
    offers = [step.offer for step in plan.steps]
    steps = [{"from": o.before, "to": o.after, "marks": o.price, "rule": o.rule} for o in offers]
    lines = [f"{o.before} -> {o.after}: {counted(o.price, 'mark')} ({o.rule})" for o in offers]
    total = f"{start} to {goal} costs {counted(plan.price, 'mark')}."
    shell.report({"marks": plan.price, "steps": steps}, "\n".join([*lines, total]))


COMMANDS = (
    Command(
        "rest",
        "Roll a week's rest, with its exact odds.",
        _rest,
        [
            option("--hd", required=True, metavar="2d6", help="the hit dice"),
            option("--hp", required=True, type=int, metavar="3", help="HP before the rest"),
            SEED,
            DICE,
        ],
        tool="rest",
    ),
    Command(
        "marks",
        "Price the cheapest way to better dice.",
        _marks,
        [
            option("--from", dest="start", required=True, metavar="1d6", help="the dice now"),
            option("--to", dest="goal", required=True, metavar="3d8", help="the dice wanted"),
            option("--trick", action="store_true", help="price a trick's dice, not HD"),
            option("--d20", action="store_true", help="let a d20 follow the d12"),
        ],
        tool="marks",
    ),
)

"""`hexmark marks`: the cheapest way from one pool of dice to a better one."""

import argparse
from dataclasses import replace

from hexmark.base.wording import counted
from hexmark.games.marks.rules.party import Options
from hexmark.games.marks.rules.planner import cheapest_plan, wishes_between
from hexmark.games.marks.rules.pool import read_pool
from hexmark.games.marks.rules.sheet import STAND_IN, Character
from hexmark.games.marks.rules.terms import check_size, terms_of
from hexmark_site.commands.common import Commands, book_from, engine_command, report


def register(commands: Commands) -> None:
    parser = engine_command(commands, "marks", "Price the cheapest way to better dice.", run)
    parser.add_argument("--from", dest="start", required=True, metavar="1d6", help="the dice now")
    parser.add_argument("--to", dest="goal", required=True, metavar="3d8", help="the dice wanted")
    parser.add_argument("--trick", action="store_true", help="price a trick's dice, not HD")
    parser.add_argument("--d20", action="store_true", help="let a d20 follow the d12")


def run(args: argparse.Namespace) -> None:
    terms = terms_of(book_from(args), Options(d20=args.d20))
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
    report(args, {"marks": plan.price, "steps": steps}, "\n".join([*lines, total]))

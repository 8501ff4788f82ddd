"""`hexmark odds`: the exact chance of each total of an expression."""

import argparse

from hexmark.dice.chances import percent
from hexmark.dice.notation import odds_of, parse
from hexmark.dice.notation.tree import is_symbols
from hexmark_site.commands.common import Commands, engine_command, report


def register(commands: Commands) -> None:
    parser = engine_command(commands, "odds", "List the exact odds of some dice.", run)
    parser.add_argument("expression", nargs="+", metavar="EXPR")


def run(args: argparse.Namespace) -> None:
    expression = " ".join(args.expression)
    odds = odds_of(expression)
    rows = [(str(total), chance) for total, chance in odds.chances.items()]
    data: dict[str, object] = {"odds": {total: str(chance) for total, chance in rows}}
    if odds.more:
        data["more"] = str(odds.more)
        rows = [("less", odds.more), *rows] if odds.more_is_below else [*rows, ("more", odds.more)]
    width = max(len(total) for total, _ in rows)
    lines = [f"{total:>{width}}  {percent(chance):>6}  {chance}" for total, chance in rows]
    if is_symbols(parse(expression)):
        lines.insert(0, "How many dice show any one chosen symbol:")
    report(args, data, "\n".join(lines))

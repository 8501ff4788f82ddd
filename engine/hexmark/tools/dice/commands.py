"""`hexmark roll` rolls an expression, and `hexmark odds` lists the chance of each total."""

import re
from typing import Any

from hexmark.base.language import tr
from hexmark.dice.chances import percent
from hexmark.dice.letters import with_d
from hexmark.dice.notation import odds_of, parse
from hexmark.dice.notation.roll import roll_expression
from hexmark.dice.notation.tree import is_symbols
from hexmark.dice.notation.words import in_words
from hexmark.host.commands import DICE, SEED, Command, Shell, option

# What every dice roller reads alike needs no explaining.
_PLAIN = re.compile(r"(?:[-+*()0-9% ]|d[0-9%fs]|[kd][hl])*", re.IGNORECASE)


def _roll(args: Any, shell: Shell) -> None:
    expression = " ".join(args.expression)
    dice = shell.dice()
    outcome = roll_expression(expression, dice, expression.strip())
    dice.finish()
    data: dict[str, object] = {
        "total": outcome.total,
        "dice": outcome.roll.faces,
        "dropped": outcome.dropped,
        "meaning": in_words(expression),
    }
    text = f"{expression.strip()}: {outcome.text}"
    if outcome.total is None:
        data["symbols"] = [face.lower() for face in outcome.faces]
    elif outcome.faces:
        faces = (f"{face} {tr(outcome.fate(at))}".strip() for at, face in enumerate(outcome.faces))
        text += f" ({', '.join(faces)})"
    if not _PLAIN.fullmatch(with_d(expression)):
        text += f"\n{data['meaning']}"
    shell.report(data, text)


def _odds(args: Any, shell: Shell) -> None:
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
    shell.report(data, "\n".join(lines))


COMMANDS = (
    Command(
        "roll",
        "Roll dice, such as 2d6+1, 4d6kh3 or 3ds.",
        _roll,
        [option("expression", nargs="+", metavar="EXPR"), SEED, DICE],
    ),
    Command(
        "odds",
        "List the exact odds of some dice.",
        _odds,
        [option("expression", nargs="+", metavar="EXPR")],
    ),
)

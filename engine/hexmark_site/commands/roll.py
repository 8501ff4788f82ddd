"""`hexmark roll`: rolls an expression."""

import argparse
import re

from hexmark.base.language import tr
from hexmark.dice.letters import with_d
from hexmark.dice.notation.roll import roll_expression
from hexmark.dice.notation.words import in_words
from hexmark_site.commands.common import (
    Commands,
    add_dice,
    add_seed,
    dice_from,
    engine_command,
    report,
)

# What every dice roller reads alike needs no explaining.
_PLAIN = re.compile(r"(?:[-+*()0-9% ]|d[0-9%fs]|[kd][hl])*", re.IGNORECASE)


def register(commands: Commands) -> None:
    parser = engine_command(commands, "roll", "Roll dice, such as 2d6+1, 4d6kh3 or 3ds.", run)
    parser.add_argument("expression", nargs="+", metavar="EXPR")
    add_seed(parser)
    add_dice(parser)


def run(args: argparse.Namespace) -> None:
    expression = " ".join(args.expression)
    dice = dice_from(args)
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
    report(args, data, text)

"""`hexmark march`: one member's exact odds in a forced march."""

from typing import Any

from hexmark.base.errors import Refusal
from hexmark.base.wording import whole_number
from hexmark.dice.chances import percent
from hexmark.games.travel.rules.matching import Faces
from hexmark.games.travel.rules.numbers import number
from hexmark.games.travel.rules.odds import check_limits, miss_odds, prepare
from hexmark.games.travel.rules.peril_table import read_symbols
from hexmark.games.travel.rules.wording import spelt
from hexmark.host.commands import Command, Shell, option


def _count(text: str, flag: str) -> int:
    try:
        count = whole_number(text)
    except Refusal as refusal:
        raise Refusal(f"{flag}: {refusal.reason}") from None
    if count < 0:
        raise Refusal(f"{flag} cannot be less than 0.")
    return count


def _symbols(text: str) -> Faces:
    if symbols := read_symbols(text):
        return symbols
    raise Refusal("--symbols needs at least one symbol, such as sun,wyld.")


def _march(args: Any, shell: Shell) -> None:
    body, pool = _count(args.body, "--body"), _count(args.pool, "--pool")
    symbols, burns = _symbols(args.symbols), read_symbols(args.burn)
    check_limits(body, pool, len(symbols))
    if len(burns) > body:
        raise Refusal(f"--burn: each card fixes a die, and Body {body} has too few.")
    price = number(shell.book(), "Health per march miss")
    missed = miss_odds(symbols, prepare(body, pool, burns))
    odds = {misses * price: chance for misses, chance in missed.items()}
    lines = [f"Body {body}, Explode Pool {pool}, needing {spelt(symbols)}", "Health lost  Chance"]
    lines += [f"{lost:>11}  {percent(chance):>6}  {chance}" for lost, chance in odds.items()]
    data = {"odds": {str(lost): str(chance) for lost, chance in odds.items()}}
    shell.report(data, "\n".join(lines))


COMMANDS = (
    Command(
        "march",
        "List the exact odds of a forced march.",
        _march,
        [
            option("--body", required=True, help="how many dice are rolled"),
            option("--pool", default="0", help="the Explode Pool"),
            option("--symbols", required=True, metavar="sun,wyld", help="the symbols needed"),
            option("--burn", default="", metavar="sun", help="the symbols of burned cards"),
        ],
        tool="travel",
    ),
)

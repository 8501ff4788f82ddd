"""Reads what may follow dice or a group: rerolls, explosions, limits, keeping and counting."""

import math
import re
from dataclasses import replace

from hexmark.base.language import tr, trn
from hexmark.dice.notation.scanner import LETTER, TIMES, Scanner
from hexmark.dice.notation.tree import Explosion, Faces, Group, Node, Pool, Tally
from hexmark.dice.source import Die

# Each way of writing a modifier, and the one by which it is known here.
_SPELLINGS = {
    spelling: name
    for name, spellings in {
        "r": "r rr reroll",
        "ro": "ro rerollonce",
        "!": "! x e explode exploding",
        "!o": "!o xo",
        "!!": "!!",
        "!p": "!p",
        "!!p": "!!p",
        "min": "min mi",
        "max": "max ma",
        "kh": "kh k keep keephighest keepbest",
        "kl": "kl keeplowest keepworst",
        "dl": "dl d pl drop droplowest dropworst",
        "dh": "dh ph drophighest dropbest",
        "cs": "cs",
        "cf": "cf",
        "f": "f df",
        "sort": "s sa sd",
    }.items()
    for spelling in spellings.split()
}
_LONGEST_FIRST = sorted(_SPELLINGS, key=len, reverse=True)
_SPACED = "|".join(r"\s*".join(spelling) for spelling in _LONGEST_FIRST)
# After a space it must be a whole word, or "2d6 fire" would count failures.
_MODIFIER = re.compile(
    rf"(?!{TIMES})(?:(?:{_SPACED})(?:(?!{LETTER})|(?={TIMES}))|(?<!\s)(?:{'|'.join(_LONGEST_FIRST)})|!)"
)
_MINUS = re.compile("-")
COMPARISON = re.compile(r"[<>=]\s*=|<\s*>|[<>=≤≥≠]")


def compared(sign: str, number: int) -> Faces:
    below, above = (-math.inf, number - 1), (number + 1, math.inf)
    sign = "".join(sign.split()).replace("<=", "≤").replace(">=", "≥").replace("<>", "≠")
    runs: dict[str, tuple[tuple[float, float], ...]] = {
        "<": (below,),
        ">": (above,),
        "≤": ((-math.inf, number),),
        "≥": ((number, math.inf),),
        "≠": (below, above),
    }
    return Faces(runs.get(sign, ((number, number),)))


class Modifiers:
    """All that follow `count` dice, or with no `die`, a group of that many totals."""

    def __init__(
        self, scanner: Scanner, count: int, die: Die | None = None, digits: int = 1
    ) -> None:
        self.scanner, self.count, self.die, self.digits = scanner, count, die, digits
        self.dropped = {"l": 0, "h": 0}
        self.rerolls = self.successes = self.failures = Faces()
        self.rerolls_once = False
        self.explosion: Explosion | None = None
        self.limits: dict[str, int] = {}
        # Where each kind of modifier was last written.
        self.places: dict[str, int] = {}
        while match := scanner.take(_MODIFIER) or scanner.peek(COMPARISON):
            self.read(_SPELLINGS.get("".join(match[0].split()), "cs"), match)

    def read(self, name: str, match: re.Match[str]) -> None:
        at = match.start()
        self.check_allowed(name, at)
        if name in ("kh", "kl", "dh", "dl"):
            self.drop(name, at)
        elif name in ("r", "ro") and self.die:
            if self.rerolls and self.rerolls_once != (name == "ro"):
                raise self.scanner.refusal(tr("Use r or ro on these dice, not both"), at)
            self.rerolls |= self.faces(self.die.faces[0])
            self.rerolls_once = name == "ro"
        elif name[0] == "!" and self.die:
            self.explode(name, self.faces(None if match[0] == "e" else self.die.sides), at)
        elif name in ("min", "max"):
            self.limits[name] = self.number()
        elif name == "cs":
            self.successes |= self.faces(self.die.faces[-1] if self.die else None)
        elif name in ("f", "cf"):
            self.failures |= self.faces(None)
        self.places[{"ro": "r"}.get(name, "!" if name[0] == "!" else name)] = at

    def check_allowed(self, name: str, at: int) -> None:
        keeps, explodes = name[0] in "kd" or name == "sort", name[0] == "!"
        cause = ""
        if self.die is None:
            if not keeps and name not in ("cs", "cf", "f"):
                cause = tr("A group can only be kept or counted: put this on its dice")
        elif explodes and (self.die.kind != "number" or self.digits > 1):
            cause = tr("Only ordinary numbered dice explode here")
        elif self.die.kind == "symbol":
            cause = tr("Symbols have no highest or lowest")
        elif self.digits > 1 and not keeps:
            cause = tr("Dice read as digits can only be kept or dropped")
        if cause:
            raise self.scanner.refusal(cause, at)

    def number(self) -> int:
        sign = -1 if self.scanner.take(_MINUS) else 1
        if (number := self.scanner.number()) is None:
            raise self.scanner.unexpected(tr("a number"))
        return sign * number

    def faces(self, usual: int | None) -> Faces:
        if sign := self.scanner.take(COMPARISON):
            return compared(sign[0], self.number())
        face = self.scanner.number()
        if face is None and (face := usual) is None:
            raise self.scanner.unexpected(tr("a face such as 1, or a test such as >=5"))
        return compared("=", face)

    def explode(self, name: str, on: Faces, at: int) -> None:
        explosion = Explosion(on, "o" in name, "!!" in name, "p" in name)
        if self.explosion and replace(self.explosion, on=on) != explosion:
            raise self.scanner.refusal(tr("These dice can explode in only one way"), at)
        self.explosion = replace(explosion, on=on | self.explosion.on if self.explosion else on)

    def drop(self, name: str, at: int) -> None:
        one_letter = self.scanner.at == at + 1
        if one_letter and self.scanner.peek(COMPARISON):
            raise self.scanner.refusal(tr("Keep or drop a number of dice, as in 4d6kh3"), at)
        written = self.scanner.number()
        number, left = 1 if written is None else written, self.keep
        going = left - number if name[0] == "k" else number
        if not 0 <= going < left:
            dice, totals = trn("{n} die", "{n} dice", left), trn("{n} total", "{n} totals", left)
            holes = {"number": number, "dice": dice if self.die else totals}
            if name[0] == "k":
                cause = tr("You cannot keep {number} of {dice}", **holes)
            else:
                cause = tr("You cannot drop {number} of {dice}", **holes)
            raise self.scanner.refusal(cause, at)
        self.dropped["h" if name in ("kl", "dh") else "l"] += going

    @property
    def keep(self) -> int:
        return self.count - sum(self.dropped.values())

    @property
    def order(self) -> tuple[bool, int]:
        """Whether the lowest come first, and how many of the first are passed over."""
        low, high = self.dropped["l"], self.dropped["h"]
        return (False, high) if low else (bool(high), 0)

    def tally(self) -> Tally | None:
        if self.successes:
            return Tally(self.successes, self.failures)
        if "f" in self.places:
            cause = tr("Say what succeeds as well as what fails, as in 5d10>=8f1")
            raise self.scanner.refusal(cause, self.places["f"])
        # Foundry's cf, by itself, counts the failures.
        return Tally(self.failures) if self.failures else None

    def group(self, members: tuple[Node, ...]) -> Group:
        return Group(members, self.keep, *self.order, self.tally())

    def pool(self, die: Die) -> Pool:
        lowest, skip = self.order
        usual = Explosion(compared("=", die.sides))
        pool = Pool(
            self.count,
            die,
            self.keep,
            lowest,
            bool(self.explosion),
            self.digits,
            skip,
            self.rerolls,
            self.rerolls_once,
            None if self.explosion == usual else self.explosion,
            self.limits.get("min"),
            self.limits.get("max"),
            self.tally(),
        )
        if fault := _fault_of(pool):
            raise self.scanner.refusal(fault[0], self.places[fault[1]])
        return pool


def _fault_of(pool: Pool) -> tuple[str, str] | None:
    """Why the modifiers cannot go together, and the one to point at."""
    die, explosion = pool.die, pool.explosion
    never_kept = Faces() if pool.rerolls_once else pool.rerolls
    if never_kept.count_on(die) == die.sides:
        return tr("Every face would be rolled again, so this never ends"), "r"
    if pool.least is not None and pool.most is not None and pool.least > pool.most:
        return tr("The min is above the max"), "max"
    if not explosion:
        return None
    if not explosion.once and (never_kept | explosion.on).count_on(die) == die.sides:
        if die.sides == 1:
            return tr("An exploding d1 never ends"), "!"
        return tr("Every face would explode, so this never ends"), "!"
    if explosion.compounds and (pool.least, pool.most) != (None, None):
        return tr("min and max apply to each face, so use them with ! and not !!"), "!"
    if pool.counts_each_face and pool.keep < pool.count:
        return tr("To keep some exploding dice and then count them, use !!"), "!"
    return None

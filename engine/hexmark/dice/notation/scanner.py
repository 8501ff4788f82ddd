"""A place in an expression's text, and refusals that point at it."""

import re

from hexmark.base.errors import Refusal
from hexmark.base.language import figure, tr
from hexmark.dice.letters import d_pattern
from hexmark.dice.notation.tree import FIELD, MAX_TOTAL

LETTER = r"[^\W\d_]"
FUNCTION = r"(min|max|abs|floor|ceil|round)\s*\("
# An x before something to multiply by. Any other is Foundry's mark for exploding.
TIMES = rf"x(?=\s*(?:[-+0-9({{]|d\s*[0-9%fs(]|{FUNCTION}))"

# Each character stands for one, so positions hold.
_SPELLINGS = str.maketrans(
    "−–—‒‑×·÷＋ABCDEFGHIJKLMNOPQRSTUVWXYZ", "-----**/+abcdefghijklmnopqrstuvwxyz"
)
_SPACE = re.compile(r"\s*")
_NUMBER = re.compile(r"[0-9]+")
_WITH_COMMAS = re.compile(r"[1-9][0-9]{0,2}(?:,[0-9]{3})+(?![0-9])|[0-9]+")


class Scanner:
    def __init__(self, written: str) -> None:
        self.written = written
        self.text = written.translate(_SPELLINGS)
        if (d := d_pattern()) != "d":
            self.text = re.sub(rf"(x\s*){d}(?=[0-9%])", r"\1d", self.text)
        self.at = 0

    def expect_dice(self) -> None:
        """Reads the book's own letter as d, here only: the second k of 4k6 k3 keeps dice."""
        if (d := d_pattern()) != "d":
            start = re.compile(rf"\s*(?:[0-9]+\s*)?({d})(?=\s*[0-9%(]|f\b)")
            if found := start.match(self.text, self.at):
                self.text = f"{self.text[: found.start(1)]}d{self.text[found.end(1) :]}"

    def peek(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if space := _SPACE.match(self.text, self.at):
            self.at = space.end()
        return pattern.match(self.text, self.at)

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if match := self.peek(pattern):
            self.at = match.end()
        return match

    def number(self, *, commas: bool = False) -> int | None:
        if not (match := self.take(_WITH_COMMAS if commas else _NUMBER)):
            return None
        if (number := int(match[0].replace(",", ""))) > MAX_TOTAL:
            raise self.refusal(
                tr("A number may be at most {most}", most=figure(MAX_TOTAL)), match.start()
            )
        return number

    def refusal(self, cause: str, at: int) -> Refusal:
        return Refusal(tr("{cause} (at character {place}).", cause=cause, place=at + 1), FIELD)

    def unexpected(self, wanted: str) -> Refusal:
        if found := self.written[self.at :].split():
            cause = tr("Expected {wanted}, not “{found}”", wanted=wanted, found=found[0][:12])
            return self.refusal(cause, self.at)
        return self.refusal(tr("It ends early: expected {wanted}", wanted=wanted), self.at)

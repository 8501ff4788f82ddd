"""Reads the words that people put among their dice: "2d6 [fire]", "d20+5 to hit"."""

import re

from hexmark.base.language import tr
from hexmark.dice.notation.scanner import LETTER, TIMES, Scanner

_BRACKETED = re.compile(r"\[([^\[\]]*)\]")
_COMMENT = re.compile(r"#(.*)", re.DOTALL)
# A letter and whatever accents it has. A word that runs into a number may be dice.
_WORD = re.compile(
    rf"(?<=\s)(?!{TIMES}){LETTER}(?:[^\x00-@\[-`{{-\x7f\s≤≥≠]|['-](?={LETTER}{{2}}))*+(?![0-9%(])[.!?]?"
)
_ADVANTAGE = re.compile(
    r"(?:(?:with|mit|avec|con) )?(?:(adv(?:antage)?|vorteil|avantage|ventaja)"
    r"|dis(?:adv(?:antage)?)?|nachteil|d[ée]savantage|desventaja)"
)
# Passing over one of these would roll something other than what was meant.
_INSTRUCTION = re.compile(
    r"(?:keep|drop|re-?roll|explod)\w*|highest|lowest|best|worst|plus|minus|times|divided|twice"
    r"|doubled?|half|halved|even|odd|unique|adv|dis|(?:dis)?advantage|df|u|uo|ra"
    r"|mal|geteilt|doppelt|halbiert|h[öo]chste\w?|niedrigste\w?|vorteil|nachteil"
    r"|moins|fois|divisé|meilleurs?|pires?|(?:dés)?avantage|más|menos|veces|mejor(?:es)?|peor(?:es)?"
    r"|(?:des)?ventaja"
)


class Labels:
    def __init__(self, scanner: Scanner) -> None:
        self.scanner = scanner
        self.found: list[str] = []
        # Where advantage was asked for, and whether it is in fact disadvantage.
        self.advantage: tuple[int, bool] | None = None

    def bracketed(self) -> None:
        while match := self.scanner.take(_BRACKETED):
            self.add(*match.span(1))

    def after_term(self) -> None:
        self.bracketed()
        words = []
        while word := self.scanner.take(_WORD):
            words.append(word)
        for size in (2, 1):
            if asked := _ADVANTAGE.fullmatch(" ".join(word[0] for word in words[-size:])):
                self.advantage = (words[-size:][0].start(), not asked[1])
                del words[-size:]
                break
        for word in words:
            if _INSTRUCTION.fullmatch(word[0].rstrip(".!?")):
                cause = tr(
                    "“{word}” is not understood here. If it is a label, put it in [ ]",
                    word=word[0][:12],
                )
                raise self.scanner.refusal(cause, word.start())
        if words:
            self.add(words[0].start(), words[-1].end())
        if comment := self.scanner.take(_COMMENT):
            self.add(*comment.span(1))

    def add(self, start: int, stop: int) -> None:
        self.found.append(" ".join(self.scanner.written[start:stop].split()))

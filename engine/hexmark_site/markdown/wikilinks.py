"""Reads Obsidian's `[[links]]`, and the `dice:` spans of its Dice Roller."""

import re
from dataclasses import dataclass

WIKILINK = re.compile(r"!?\[\[[^\[\]\n]++\]\]")
_DICE_SPAN = re.compile(r"dice(?:[+-]|-mod)?:(.++)")
# What may follow the dice or the table after a bar, to say how the result is drawn.
_FLAGS = re.compile(r"(?:no)?(?:dice|render|form|paren)|avg|none|line|paragraph|text\(.*|[+-]|")


@dataclass(frozen=True)
class Wikilink:
    name: str
    # A heading, or a block's id after a ^.
    place: str
    label: str
    embedded: bool

    @property
    def words(self) -> str:
        heading = "" if self.place.startswith("^") else self.place
        name = self.name.rpartition("/")[2]
        return self.label or " › ".join(filter(None, (name, heading))) or self.place[1:]


def read_wikilink(written: str) -> Wikilink:
    target, _, label = written.lstrip("!")[2:-2].replace("\\|", "|").partition("|")
    target, caret, block = target.partition("^")
    name, _, heading = target.partition("#")
    place = f"^{block.strip()}" if caret else heading.rpartition("#")[2].strip()
    return Wikilink(name.strip(), place, label.strip(), written.startswith("!"))


@dataclass(frozen=True)
class DiceSpan:
    """It rolls on a note's table, or else it rolls dice."""

    table: Wikilink | None
    column: str
    # The dice, or how many times the table is rolled.
    dice: str

    @property
    def times(self) -> str:
        """In the plugin, `2d[[Omens]]` also rolls twice."""
        times = self.dice.removesuffix("d")
        return "" if times == "1" else times


def read_dice_span(code: str) -> DiceSpan | None:
    if not (span := _DICE_SPAN.fullmatch(code.strip().replace("\\|", "|"))):
        return None
    if not (link := WIKILINK.search(span[1])):
        return DiceSpan(None, "", span[1].partition("|")[0].strip())
    options = (each.strip() for each in span[1][link.end() :].split("|"))
    column = next((each for each in options if not _FLAGS.fullmatch(each)), "")
    return DiceSpan(read_wikilink(link[0]), column, span[1][: link.start()].strip())

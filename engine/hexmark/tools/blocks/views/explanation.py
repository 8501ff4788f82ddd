"""A block's steps in words, with those just taken and their dice marked."""

import re
from dataclasses import dataclass

from hexmark.base.language import spoken, tr, tr_later
from hexmark.blocks.reading.outline import Item, head_and_text
from hexmark.blocks.reading.value_rows import table_named
from hexmark.blocks.running.chance import dice_of
from hexmark.blocks.syntax.definition import Section
from hexmark.book.rulebook import Rulebook
from hexmark.dice.source import Die
from hexmark.tables.cell_text import pieces_of
from hexmark.tools.blocks.playing.loading import Loaded
from hexmark.tools.blocks.playing.saved import Card

_SIGNS = {
    ">=": "≥",
    "<=": "≤",
    "!=": "≠",
    "*": "×",
    " / ": " ÷ ",
    " - ": " − ",
    "{{": "",
    "}}": "",
    "[[": "",
    "]]": "",
}
_SIGN = re.compile("|".join(map(re.escape, _SIGNS)))

_KEYWORDS = {
    each.lower(): each
    for each in (
        *(tr_later("Otherwise if"), tr_later("Otherwise"), tr_later("If"), tr_later("Refuse")),
        *(tr_later("For each copy"), tr_later("and"), tr_later("or"), tr_later("not")),
        *(tr_later("is"), tr_later("has"), tr_later("one of"), tr_later("at")),
        *(tr_later("different"), tr_later("(secret)"), tr_later("(hidden)"), tr_later("(add)")),
        tr_later("(remove)"),
    )
}
_KEYWORD = re.compile(
    rf'"[^"]*"|(?<!\S)(?:{"|".join(map(re.escape, _KEYWORDS))})(?!\S)', re.IGNORECASE
)


@dataclass(frozen=True)
class Words:
    text: str
    # "sum", "roll", or nothing for plain words. A roll may have its table's id.
    kind: str = ""
    table: str = ""


@dataclass(frozen=True)
class StepLine:
    depth: int
    head: str
    words: list[Words]
    taken: bool
    dice: list[tuple[Die, int]]


def _signs(text: str) -> str:
    """With its keywords in the book's language."""
    if spoken().words:
        text = _KEYWORD.sub(lambda word: tr(_KEYWORDS.get(word[0].lower(), word[0])), text)
    return _SIGN.sub(lambda sign: _SIGNS[sign[0]], text)


def _words(text: str, book: Rulebook) -> list[Words]:
    words = []
    for kind, piece in pieces_of(text, braces=True):
        if kind == "call":
            name, colon, column = piece.partition(":")
            table = table_named(name.strip(), book)
            shown = (
                f"{table.title}{colon}{column}" if table else _signs(piece).replace(" x ", " × ")
            )
            words.append(Words(shown, "roll", table.id if table else ""))
        else:
            words.append(Words(_signs(piece), "sum") if kind == "braces" else Words(piece))
    return words


def as_read(text: str, book: Rulebook) -> str:
    """A step's text without its brackets."""
    return "".join(each.text for each in _words(text, book))


def explanation(block: Loaded, card: Card | None) -> list[tuple[Section, list[StepLine]]]:
    """The steps before any heading, and then each button's."""
    definition, version = block.definition, (block.home if block.kind == "move" else block).version
    taken = card.taken if card and card.version == version else {}
    moves = (each.title for each in definition.buttons if each.move and block.kind == "sheet")
    if card and card.button in moves:
        # A move counts its own lines.
        taken = {}
    own = [each for each in definition.sections if not each.move]
    starts = [each.line for each in own]
    sections: list[tuple[Section, list[StepLine]]] = [(each, []) for each in own]
    for line, depth, written in definition.written:
        head, text = head_and_text(Item(line, 0, written))
        dice = dice_of(taken.get(str(line)) or taken.get(str(-line), ()))
        step = StepLine(
            depth, _signs(head), _words(text or "", block.book), str(line) in taken, dice
        )
        sections[sum(start < line for start in starts[1:])][1].append(step)
    return [each for each in sections if each[1]]

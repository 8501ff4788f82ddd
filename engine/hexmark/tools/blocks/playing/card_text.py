"""A card as text: to copy, to keep, to send, or for the journal."""

from collections.abc import Iterator, Mapping

from hexmark.base.language import tr
from hexmark.base.wording import key_of
from hexmark.blocks.reading.bands import label_of
from hexmark.blocks.running.emphasis import escaped, plain
from hexmark.blocks.syntax.definition import Definition
from hexmark.blocks.syntax.expressions import Name, Node, Operation, Text
from hexmark.blocks.values import Value
from hexmark.book.turn import Turn
from hexmark.tools.blocks.playing.loading import Loaded, log_told
from hexmark.tools.blocks.playing.saved import Card, Held


def _filled_in(part: str | Node) -> str:
    """The name whose whole text this is, if any."""
    if isinstance(part, Operation) and part.name == "capital":
        return _filled_in(part.operands[0])
    return part.key if isinstance(part, Name) else ""


def _gave(line: Text, texts: Mapping[str, str], printed: str) -> bool:
    """Whether a line of the block's quote, with these texts in it, reads as this one does."""
    pieces = [""]
    for part in line.parts:
        if isinstance(part, str) or _filled_in(part) in texts:
            pieces[-1] += part if isinstance(part, str) else escaped(texts[_filled_in(part)])
        else:
            pieces.append("")
    rest = f"\n{printed.casefold()}\n"
    pieces[0] = "\n" + pieces[0]
    pieces[-1] += "\n"
    for piece in map(str.casefold, pieces):
        if piece not in rest:
            return False
        rest = rest.partition(piece)[2]
    return True


def unquoted(card: Card, definition: Definition, for_players: bool) -> Iterator[Held]:
    """The parts and values that its quote does not name. A number is always worth its label."""
    parts = {
        key_of(each.name): each
        for each in card.parts
        if each.text and not each.depth and not (for_players and each.secret)
    }
    texts, quoted = {key: Value(each.text).shown for key, each in parts.items()}, set[str]()
    printed = (card.quote_for_players if for_players else card.quote).split("\n")
    for section in (each for each in definition.sections if each.title == card.button):
        for _, line in section.quote:
            filled = line.reads & section.results.keys() <= texts.keys()
            if filled and any(_gave(line, texts, each) for each in printed):
                quoted.update(map(_filled_in, line.parts))
    return (each for key, each in parts.items() if key not in quoted or Value(each.text).is_number)


def as_markdown(
    card: Card, definition: Definition, *, for_players: bool = False, values: bool = False
) -> str:
    """Its quote, any part that the quote leaves out, and perhaps the values that were set."""
    parts = list(unquoted(card, definition, for_players))
    secret = " " + tr("(secret)")
    lines = [
        f"- **{escaped(label_of(part.name))}{secret * part.secret}:** "
        + escaped(Value(part.text).shown)
        for role in ("shown", "value")[: 1 + values]
        for part in parts
        if part.role == role
    ]
    said = (card.quote_for_players,) if for_players else (escaped(card.refused), card.quote)
    return "\n\n".join(filter(None, (*said, "\n".join(lines))))[:100_000]


def in_one_line(card: Card, definition: Definition, *, for_players: bool = False) -> str:
    parts = (each for each in unquoted(card, definition, for_players) if each.role == "shown")
    quote = " ".join(plain(card.quote_for_players if for_players else card.quote).split())
    said = (quote, *(f"{label_of(each.name)}: {Value(each.text).shown}" for each in parts))
    return " · ".join(filter(None, said if for_players else (card.refused, *said, *card.remarks)))


def log_card(turn: Turn, block: Loaded, card: Card, who: str = "", known_as: str = "") -> None:
    """`known_as` is who players are told that it was."""
    text, told = (in_one_line(card, block.definition, for_players=e) for e in (False, True))
    line = f"{who or block.title}: " + (text or tr("done."))
    log_told(turn, block, line, told and f"{known_as or block.title}: {told}")

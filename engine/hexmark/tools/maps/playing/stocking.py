"""Rolls a hex's card on the generator or table that fills a map, and words it."""

from collections.abc import Collection
from dataclasses import replace

from hexmark.base.errors import Refusal
from hexmark.base.wording import key_of, keys_for
from hexmark.blocks.reading.definitions import definition_of
from hexmark.blocks.running.emphasis import escaped
from hexmark.book.rulebook import Rulebook
from hexmark.dice.source import Dice
from hexmark.dice.streams import Stream
from hexmark.tables.model import Table
from hexmark.tables.rolling import roll_table
from hexmark.tools.blocks.playing.card_text import as_markdown
from hexmark.tools.blocks.playing.cards import make_card
from hexmark.tools.blocks.playing.loading import Loaded, loaded
from hexmark.tools.blocks.playing.saved import BlockState, Card, Held
from hexmark.tools.blocks.playing.secrets import as_marked_today

# The results that are drawn on the map.
FACE = ("Name", "Terrain")


def _is_among(name: str, words: Collection[str]) -> bool:
    return any(key_of(name) in keys_for(word.title()) for word in words)


def generator_for(fill: str, book: Rulebook) -> Loaded | None:
    return loaded(fill, book) if fill and not book.find(fill) else None


def _row(table: Table, book: Rulebook, dice: Dice, seed: str) -> Card:
    """A table cannot mark its secrets, so all of a row is secret but what is drawn on the map."""
    try:
        rolled = roll_table(table, book, dice.using(Stream(seed, "hex")))
    except Refusal as refusal:
        if refusal.field == "dice":
            raise
        return Card(seed, refused=refusal.reason)

    def calls_a_secret(cell: str) -> bool:
        called = book.reach([table.id])[1].values() if "[[" in cell else ()
        return any(definition_of(each, book).secret for each in called)

    cells = zip(table.columns, rolled.cells, table.rows[rolled.index].cells, strict=True)
    parts = (
        Held(column, text, secret=not _is_among(column, FACE) or calls_a_secret(written))
        for column, text, written in cells
    )
    return Card(seed, tuple(parts))


def roll_card(fill: str, book: Rulebook, dice: Dice, seed: str) -> Card:
    if block := generator_for(fill, book):
        return make_card(block, dice, seed, {})
    return _row(book.table(fill), book, dice, seed)


def with_secrets_of_today(card: Card, block: Loaded | None) -> Card:
    """An author may mark a result secret after a campaign has kept it."""
    return as_marked_today(BlockState(cards=(card,)), block).cards[0] if block else card


def result(card: Card | None, word: str) -> Held | None:
    parts = card.parts if card else ()
    return next((each for each in parts if not each.depth and _is_among(each.name, [word])), None)


def card_text(card: Card, block: Loaded | None, *, for_players: bool = False) -> str:
    """As Markdown. The results on its face are left out, unless its quote has them."""
    if block and card.version:
        parts = (replace(e, role="hidden") if _is_among(e.name, FACE) else e for e in card.parts)
        card = replace(card, parts=tuple(parts))
        return as_markdown(card, block.definition, for_players=for_players)
    if for_players:
        return ""
    lines = [
        f"- **{escaped(each.name)}:** {escaped(each.text)}" if each.name else escaped(each.text)
        for each in card.parts
        if each.text and not each.depth and each.role == "shown" and not _is_among(each.name, FACE)
    ]
    return "\n\n".join(filter(None, (escaped(card.refused), card.quote, "\n".join(lines))))

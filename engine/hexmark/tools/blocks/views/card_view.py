"""A card, as it is drawn."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from hexmark.base.codec import to_data
from hexmark.base.wording import key_of
from hexmark.blocks.reading.bands import label_of
from hexmark.blocks.reading.definitions import definition_of
from hexmark.blocks.reading.kin import sheets_from
from hexmark.blocks.running.chance import dice_of, owner_of
from hexmark.blocks.running.dependencies import with_own_working
from hexmark.blocks.values import Value
from hexmark.dice.source import Die
from hexmark.tables.block_source import BlockSource
from hexmark.tools.blocks.playing.card_text import as_markdown, unquoted
from hexmark.tools.blocks.playing.copies import only
from hexmark.tools.blocks.playing.loading import Loaded
from hexmark.tools.blocks.playing.saved import Card, grouped
from hexmark.tools.blocks.views.bands import BandTable


@dataclass(frozen=True)
class PartView:
    name: str
    text: str
    secret: bool
    locked: bool
    # Whether it has dice of its own, and whether the block has lost it since.
    rolls: bool
    gone: bool
    # Each item's text, and whether it can be rolled again alone.
    items: list[tuple[str, bool]] | None

    @property
    def label(self) -> str:
        return label_of(self.name)


@dataclass(frozen=True)
class CardView:
    card: Card
    parts: list[PartView]
    markdown: str
    # Whether the block has been edited since.
    is_old: bool
    bands: Sequence[BandTable] = ()
    # The names of the parts that neither its quote nor a lit band has told.
    untold: Collection[str] = ()
    # What its button was told, beyond what goes without saying.
    answers: Sequence[str] = ()
    block: str = ""

    @property
    def dice(self) -> list[tuple[Die, int]]:
        lines = self.card.taken.items()
        return [each for _, throws in lines for each in dice_of(throws)][:40]


def _answers(card: Card, block: Loaded) -> Iterator[str]:
    told = {key_of(e.name): e.text for e in card.parts if e.role == "value" and not e.depth}
    buttons = (each for each in block.definition.buttons if each.title == card.button)
    for setting in (each for button in buttons for each in button.settings):
        text = told.get(setting.key, "")
        if key_of(text) in block.definition.names or key_of(text) in block.definition.borrowed:
            if not any(remark.startswith(f"{text} ") for remark in card.remarks):
                yield text
        elif text not in ("", "0", "no", *setting.options[:1]):
            yield f"{setting.name} {Value(text).shown}"


def card_view(card: Card, block: Loaded, bands: Sequence[BandTable] = ()) -> CardView:
    owners = {owner_of(place) for place in card.throws}
    places = {place.partition("/")[0] for place in card.throws}
    parts = []
    for held, *under in grouped(card.parts):
        key = key_of(held.name)
        if held.role == "shown" and (held.text or key in card.locked):
            texts = [each.text for each in under if each.depth == 1 and not each.name]
            items = [(text, f"{key}#{at}" in places) for at, text in enumerate(texts)]
            gone = key not in block.definition.names
            rolls = key in owners or not owners.isdisjoint(with_own_working(block.definition, key))
            parts.append(
                PartView(
                    held.name,
                    Value(held.text).shown,
                    held.secret,
                    key in card.locked,
                    rolls and not gone,
                    gone,
                    items if held.is_list else None,
                )
            )
    return CardView(
        card,
        parts,
        as_markdown(card, block.definition),
        bool(card.version) and card.version != block.version,
        bands,
        {each.name for each in unquoted(card, block.definition, for_players=False)}
        - {each.name for each in bands if any(row.lit for row in each.rows)},
        [*_answers(card, block)],
        block.id,
    )


def sheets_for(card: Card, block: Loaded) -> list[tuple[BlockSource, object]]:
    """Each sheet that is made from this generator, and the parts of this card that fill it."""
    found: list[tuple[BlockSource, object]] = []
    for sheet in () if card.refused else sheets_from(block.id, block.book):
        keys = definition_of(sheet, block.book).settings
        found.append((sheet, [*map(to_data, only(card.parts, keys))]))
    return found

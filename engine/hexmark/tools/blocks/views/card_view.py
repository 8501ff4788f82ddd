"""A card, as it is drawn."""

from dataclasses import dataclass

from hexmark.blocks.names import key_of
from hexmark.blocks.running.chance import dice_of, owner_of
from hexmark.blocks.running.dependencies import with_own_working
from hexmark.dice.source import Die
from hexmark.tools.blocks.playing.card_text import as_markdown
from hexmark.tools.blocks.playing.loading import Loaded
from hexmark.tools.blocks.playing.saved import Card, grouped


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


@dataclass(frozen=True)
class CardView:
    card: Card
    parts: list[PartView]
    markdown: str
    # Whether the block has been edited since.
    is_old: bool

    @property
    def dice(self) -> list[tuple[Die, int]]:
        lines = self.card.taken.items()
        return [each for _, throws in lines for each in dice_of(throws)][:40]


def card_view(card: Card, block: Loaded) -> CardView:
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
                    held.text,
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
    )

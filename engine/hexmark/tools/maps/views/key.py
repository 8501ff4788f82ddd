"""The key of one hex or place, and the whole map in words."""

from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup, escape

from hexmark.base.wording import key_of, keys_for
from hexmark.book.rulebook import Rulebook
from hexmark.host.drawing.light_markdown import light, light_inline
from hexmark.host.drawing.tappable import with_tappable_dice
from hexmark.tables.block_source import BLOCK_TOOL
from hexmark.tables.cell_text import name_and_column
from hexmark.tables.model import slug
from hexmark.tools.maps.plan import CALL
from hexmark.tools.maps.playing.land import OpenMap
from hexmark.tools.maps.playing.saved import Spot
from hexmark.tools.maps.playing.stocking import result
from hexmark.tools.maps.views.drawing import Tile, stamp, tile

_BUTTON = Markup('<button type="button" class="live-dice" {}="{}">{}</button>')
_FIGHT = Markup(
    '<a role="button" tabindex="0" class="live-dice" data-fight="{0}" data-with="{1}">'
    '<svg class="icon" aria-hidden="true"><use href="#icon-fight"/></svg>{1}</a>'
)
# Holds a call's place while the words round it are formatted. No saved text has this character.
_GAP = "\0"


def _call(call: str, book: Rulebook) -> Markup:
    if muster := book.muster(call):
        return _FIGHT.format(muster.tracker, muster.words)
    name = slug(name_and_column(call)[0])
    table, block = book.find(name), book.find_block(name)
    if table and table.die:
        return _BUTTON.format("data-roll-on", table.id, table.title)
    if block and block.kind == "generator":
        return _BUTTON.format("data-generate-in", BLOCK_TOOL + block.id, block.title)
    return escape(call.rpartition("|")[2])


def live(text: str, book: Rulebook, *, inline: bool = False) -> Markup:
    """Light Markdown, in which dice and calls roll at a tap."""
    pieces = CALL.split(text.replace(_GAP, ""))
    words = with_tappable_dice((light_inline if inline else light)(_GAP.join(pieces[::2])))
    calls = [*(_call(each, book) for each in pieces[1::2]), Markup()]
    return Markup().join(a + b for a, b in zip(words.split(_GAP), calls, strict=False))


class KeyedPlace(NamedTuple):
    tile: Tile
    spot: Spot
    terrain: str
    # Where it lies on a picture.
    bearing: str
    has_party: bool
    # The rest is there only for a whole entry.
    link: str = ""
    columns: Sequence[tuple[str, Markup]] = ()
    markdown: str = ""
    text: Markup = Markup()
    # Which of its name and its terrain players are not told.
    secrets: Sequence[str] = ()

    @property
    def id(self) -> str:
        return stamp(self.tile.key, self.link)


def entry(on: OpenMap, key: str, *, whole: bool = False) -> KeyedPlace:
    land, place, spot = on.land, on.place(key), on.play.spot(key)
    bearing = on.plan.sheet.bearing(place.at) if place and not on.plan.hexes else ""
    face = land.face(key, spot)
    brief = KeyedPlace(
        tile(land, key, spot, face), spot, face.terrain, bearing, key == on.play.party
    )
    if not whole:
        return brief
    if place:
        columns = [
            (heading, live(text, on.book, inline=True))
            for heading, text in place.key
            if key_of(heading) not in keys_for("Terrain")
        ]
        return brief._replace(link=place.link, columns=columns)
    card, text = land.card(key, spot), land.text(key, spot)
    held = filter(None, (result(card, name) for name in face._fields))
    secrets = [key_of(each.name) for each in held if each.secret]
    return brief._replace(markdown=text, text=live(text, on.book), secrets=secrets)

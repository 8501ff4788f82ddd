"""What the GM keeps with each card."""

from dataclasses import replace

from hexmark.base.errors import Refusal
from hexmark.base.named_lists import Who, replaced, without
from hexmark.base.wording import shortened
from hexmark.book.turn import Turn
from hexmark.games.city.rules import people
from hexmark.games.city.rules.places import Place
from hexmark.games.city.rules.state import City, Notes, Site


def write_notes(city: City, turn: Turn, *, place: Place, notes: Notes) -> City:
    notes = notes.strip()
    turn.log(f"Notes on {city.name_of(place)}: {shortened(notes) or 'none.'}", "C-h")
    return city.with_site(place, replace(city.site(place), notes=notes))


def forget_npc(city: City, turn: Turn, *, place: Place, npc: Who) -> City:
    site = city.site(place)
    at = _find(site, npc)
    turn.log(f"{people.name_of(site.npcs[at])} is struck off {city.name_of(place)}.", "C-h")
    if city.scene and city.scene.kind == "npc" and (place, at) == (city.at, len(site.npcs) - 1):
        city = replace(city, scene=None)
    return city.with_site(place, replace(site, npcs=without(site.npcs, at)))


def describe_npc(city: City, turn: Turn, *, place: Place, npc: Who, text: str = "") -> City:
    """Put the GM's words in place of what was rolled about someone. With none, forget them."""
    if not text.strip():
        return forget_npc(city, turn, place=place, npc=npc)
    site = city.site(place)
    at = _find(site, npc)
    described = replace(site.npcs[at], description=text.strip())
    turn.log(f"{people.name_of(described)}: {shortened(described.description)}", "C-h")
    return city.with_site(place, replace(site, npcs=replaced(site.npcs, at, described)))


def _find(site: Site, npc: Who) -> int:
    """By their key, or by their place in the card's list."""
    for at, each in enumerate(site.npcs):
        if npc in (at, str(at), people.key_of(each)):
            return at
    raise Refusal("That card lists no such NPC.")

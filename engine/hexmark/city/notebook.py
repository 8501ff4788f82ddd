"""What the GM keeps with each card."""

from dataclasses import replace

from hexmark.city import people
from hexmark.city.places import Place
from hexmark.city.state import City, Notes
from hexmark.core.errors import Refusal
from hexmark.core.turn import Turn


def write_notes(city: City, turn: Turn, *, place: Place, notes: Notes) -> City:
    notes = notes.strip()
    turn.log(f"Notes on {city.name_of(place)}: {notes or 'none.'}", "C-h")
    return city.with_site(place, replace(city.site(place), notes=notes))


def forget_npc(city: City, turn: Turn, *, place: Place, npc: int) -> City:
    site = city.site(place)
    if not 0 <= npc < len(site.npcs):
        raise Refusal("That card lists no such NPC.")
    turn.log(f"{people.name_of(site.npcs[npc])} is struck off {city.name_of(place)}.", "C-h")
    if city.scene and city.scene.kind == "npc" and (place, npc) == (city.at, len(site.npcs) - 1):
        city = replace(city, scene=None)
    return city.with_site(place, replace(site, npcs=site.npcs[:npc] + site.npcs[npc + 1 :]))

"""The notebook: what is kept with each card, in brief."""

from collections.abc import Iterator
from dataclasses import replace

from hexmark.book.notes import Note, ToolNote
from hexmark.book.rulebook import Rulebook
from hexmark.games.city.rules import people
from hexmark.games.city.rules.places import PLACES, Place
from hexmark.games.city.rules.state import City, FoundDungeon, Site
from hexmark.games.dungeon.rules.wording import progress_in
from hexmark.games.dungeon.views.dungeon_lists import room_notes, room_texts

# A card's line in the contents names its latest few; its own page has them all.
_NAMED = 4
# These are meant to change who someone is, or to forget them.
_RECASTING = ("forget_npc", "reroll_level", "reroll_scene", "reroll_trait", "write_scene")
# Each card's notes as they last were, since they are looked over at every action.
_remembered: dict[Place, tuple[Site, tuple[str, str], list[ToolNote]]] = {}


def progress(found: FoundDungeon) -> str:
    return progress_in(found.crawl) if found.crawl else "not entered"


def _latest(names: list[str], count: int) -> list[str]:
    return [*names, f"{count - len(names)} more"] if count > len(names) else names


def _summary(site: Site) -> str:
    npcs = [people.name_of(npc) for npc in site.npcs[-_NAMED:]]
    dungeons = [each.crawl.name if each.crawl else "a dungeon" for each in site.dungeons[-_NAMED:]]
    kept = _latest(npcs + dungeons, len(site.npcs) + len(site.dungeons))
    return ", ".join(["notes", *kept] if site.notes else kept)


def contents(city: City) -> list[tuple[Place, str]]:
    """Each card that has anything kept with it, and what."""
    sites = ((place, city.sites[place]) for place in PLACES if place in city.sites)
    return [(place, _summary(site)) for place, site in sites if not site.is_blank]


def ways_down(city: City) -> list[tuple[int, FoundDungeon]]:
    """The latest dungeons on the party's card that are not finished, newest first."""
    found = reversed(list(enumerate(city.here.dungeons)))
    return [(at, each) for at, each in found if not (each.crawl and each.crawl.finished)][:_NAMED]


def notes(city: City, _book: Rulebook) -> Iterator[ToolNote]:
    """For the campaign's notebook: each room's and card's notes, and the people met there."""
    for place, site in city.sites.items():
        title, last = (city.seed, city.name_of(place)), _remembered.get(place)
        if not (last and last[0] is site and last[1] == title):
            last = _remembered[place] = (site, title, [*_notes_at(place, site, *title)])
        yield from last[2]


def _notes_at(place: Place, site: Site, seed: str, name: str) -> Iterator[ToolNote]:
    crawls = {f"{place}-{at}": each.crawl for at, each in enumerate(site.dungeons) if each.crawl}
    yield from room_notes(crawls, "city")
    here, view = {"place": place}, {"tab": "notebook", "page": place, "dungeon": ""}
    page = Note(name, site.notes, "note", "city", f"{name}, in the city “{seed}”", view)
    if site.notes:
        yield ToolNote(f"{seed}/{place}", page, "write_notes", here, "notes")
    for key, npc in {people.key_of(npc): npc for npc in site.npcs}.items():
        title, args = people.name_of(npc)[:200], here | {"npc": key}
        person = replace(page, title=title, text=people.about(npc), kind="person")
        yield ToolNote(f"{place}/{key}", person, "describe_npc", args, changed_by=_RECASTING)


def texts(city: City, _book: Rulebook) -> Iterator[Note]:
    """For Search: the scene, and the rooms beneath the cards."""
    if city.scene and city.scene.text:
        yield Note(city.name_of(city.at), city.scene.text, "note", "city", "City", {"dungeon": ""})
    yield from room_texts(city.dungeons, "city")

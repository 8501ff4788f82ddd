"""What the party finds on entering a card, and the GM's changes to it."""

from dataclasses import replace
from typing import Annotated

from hexmark.base.errors import Refusal
from hexmark.base.shapes import Length
from hexmark.book.rulebook import Rulebook
from hexmark.book.turn import Turn
from hexmark.games.city.rules import people
from hexmark.games.city.rules.numbers import MOST, NUMBERS, Level
from hexmark.games.city.rules.places import GRID, Place
from hexmark.games.city.rules.state import City, CityScene, FoundDungeon, Kind, Npc, Trait
from hexmark.tables.model import slug

POINTS = "city-points-of-interest"
ANY_STREET = "city-any-street"
TEXT_TABLES: dict[Kind, str] = {
    "quiet": "city-quiet",
    "clue": "city-clues",
    "dungeon": "city-entrances",
}
KIND_NAMES: dict[Kind, str] = {
    "quiet": "Quiet",
    "clue": "Clue",
    "npc": "NPC",
    "encounter": "Encounter",
    "dungeon": "Dungeon",
    "other": "Point of interest",
}
_SPELLINGS: dict[str, Kind] = {
    **{slug(name): kind for kind, name in KIND_NAMES.items() if kind != "other"},
    "district-encounter": "encounter",
    "quiet-moment": "quiet",
}


def encounter_table(book: Rulebook, district: str) -> str:
    """C12: the district's own table, or the one for any street if it has none."""
    for table_id in (f"city-encounters-{slug(district)}", slug(district)):
        if (table := book.find(table_id)) and table.die:
            return table_id
    return ANY_STREET


def open_scene(city: City, turn: Turn) -> City:
    """C8, C-g: roll a level, then a point of interest. Off the grid it is an encounter."""
    level = _roll_level(turn)
    if city.at in GRID:
        return _roll_point(city, turn, level)
    return _roll_kind(city, turn, level, "encounter")


def take_encounter(city: City, turn: Turn) -> City:
    """C-g: Home and Work offer their encounters once a day."""
    if city.at != "home" and city.at != "work":
        raise Refusal("Only Home and Work offer an encounter. Elsewhere, entering rolls one.")
    if city.at in city.encountered:
        raise Refusal(f"{city.name_of(city.at)} has had its encounter today.")
    return open_scene(replace(city, encountered=(*city.encountered, city.at)), turn)


def _roll_level(turn: Turn) -> int:
    rolled = turn.roll(turn.book.value(NUMBERS, "Scene level"), "The scene's level")
    return min(max(rolled, 0), MOST)


def _roll_point(city: City, turn: Turn, level: int) -> City:
    point = turn.table(POINTS)
    spelt = slug(point.text).removeprefix("a-").removeprefix("an-").removesuffix("s")
    if kind := _SPELLINGS.get(spelt):
        return _roll_kind(city, turn, level, kind)
    return _stage(city, turn, CityScene(level, "other", _whole_row(point.cells)))


def _roll_kind(city: City, turn: Turn, level: int, kind: Kind) -> City:
    if kind == "other":
        return _roll_point(city, turn, level)
    if kind == "npc":
        return _stage(city, turn, CityScene(level, kind), people.roll_traits(turn))
    table = TEXT_TABLES.get(kind) or encounter_table(turn.book, city.district_at(city.at))
    rolled, recent = turn.fresh_row(table, city.recent)
    scene = CityScene(level, kind, _whole_row(rolled.cells))
    return _stage(replace(city, recent=recent), turn, scene)


def _whole_row(cells: tuple[str, ...]) -> str:
    return " — ".join(cell for cell in cells if cell)


def _stage(
    city: City, turn: Turn, scene: CityScene, traits: tuple[Trait, ...] = (), described: str = ""
) -> City:
    """Make it the scene, and list its NPC or dungeon with the card (C-h)."""
    site = city.here
    if scene.kind == "npc":
        npc = Npc(city.day, scene.level, traits, described)
        city = city.with_site(city.at, replace(site, npcs=(*site.npcs, npc)))
    elif scene.kind == "dungeon":
        found = FoundDungeon(city.day, scene.level, scene.text)
        city = city.with_site(city.at, replace(site, dungeons=(*site.dungeons, found)))
    turn.log(journal_line(city, scene), "C8" if city.at in GRID else "C-g")
    return replace(city, scene=scene)


def journal_line(city: City, scene: CityScene) -> str:
    told = scene.text
    if scene.kind == "npc":
        npc = city.here.npcs[-1]
        told = f"{people.as_sentence(people.name_of(npc))} {people.about(npc)}".strip()
    return f"{KIND_NAMES[scene.kind]}, level {scene.level}: {told}"


def is_settled(city: City) -> bool:
    """A dungeon that has been entered can no longer be rolled away."""
    return bool(city.scene and city.scene.kind == "dungeon" and city.here.dungeons[-1].crawl)


def _withdraw(city: City) -> tuple[City, CityScene, tuple[Trait, ...]]:
    """Take back the scene, with the NPC or dungeon that it listed, so as to stage another."""
    scene, site = city.scene, city.here
    if scene is None:
        raise Refusal("There is no scene here to change.")
    if is_settled(city):
        raise Refusal("The party has been into this dungeon, so it stays as it is.")
    if scene.kind == "npc":
        without = city.with_site(city.at, replace(site, npcs=site.npcs[:-1]))
        return without, scene, site.npcs[-1].traits
    if scene.kind == "dungeon":
        city = city.with_site(city.at, replace(site, dungeons=site.dungeons[:-1]))
    return city, scene, ()


def reroll_level(city: City, turn: Turn) -> City:
    without, scene, traits = _withdraw(city)
    described = city.here.npcs[-1].description if traits else ""
    return _stage(without, turn, replace(scene, level=_roll_level(turn)), traits, described)


def reroll_scene(city: City, turn: Turn, *, kind: Kind | None = None) -> City:
    """Keep the level, and roll a point of interest of this kind, or of any."""
    city, scene, _ = _withdraw(city)
    if kind is None:
        return _roll_point(city, turn, scene.level)
    return _roll_kind(city, turn, scene.level, kind)


def reroll_trait(city: City, turn: Turn, *, trait: int) -> City:
    city, scene, traits = _withdraw(city)
    if not 0 <= trait < len(traits):
        raise Refusal("The scene has no such part.")
    label = traits[trait].label
    if turn.book.table(people.PEOPLE).column(label) is None:
        raise Refusal(f"The table of people no longer has a column called {label}.")
    rolled = people.roll_trait(turn, label)
    return _stage(city, turn, scene, (*traits[:trait], rolled, *traits[trait + 1 :]))


def write_scene(
    city: City,
    turn: Turn,
    *,
    level: Level,
    text: str = "",
    traits: Annotated[tuple[str, ...], Length(0, 100)] = (),
    place: Place | None = None,
) -> City:
    """Put the GM's own level and words in place of the rolled ones."""
    if place not in (None, city.at):
        raise Refusal("The party has left the card that this was written for.")
    city, scene, rolled = _withdraw(city)
    if scene.kind != "npc":
        if not text.strip():
            raise Refusal("Say what is going on.", "text")
        return _stage(
            city,
            turn,
            CityScene(level, scene.kind, text.strip(), scene.written or text.strip() != scene.text),
        )
    if len(traits) != len(rolled) or not any(each.strip() for each in traits):
        raise Refusal("Say who this is.", "traits")
    own = tuple(Trait(old.label, new.strip()) for old, new in zip(rolled, traits, strict=True))
    return _stage(city, turn, CityScene(level, "npc", written=scene.written or own != rolled), own)

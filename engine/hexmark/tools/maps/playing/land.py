"""A map in play: what is at each hex and place, for the GM and for the players."""

import re
from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from hashlib import blake2b
from typing import Any, NamedTuple, TypeVar

from hexmark.base.errors import Refusal
from hexmark.base.language import tr
from hexmark.base.wording import key_of, keys_for, shortened
from hexmark.book.rulebook import Rulebook
from hexmark.dice.source import Dice
from hexmark.dice.streams import Stream
from hexmark.tables.plain import plain_text
from hexmark.tools.blocks.playing.loading import Loaded
from hexmark.tools.blocks.playing.saved import Card
from hexmark.tools.maps.plan import MAX_NAME, MapPlan, Place
from hexmark.tools.maps.playing.fog import between, bounds, painted_over
from hexmark.tools.maps.playing.saved import BARE, UNPLAYED, MapPlay, Patch, Spot, patch_name
from hexmark.tools.maps.playing.stocking import (
    card_text,
    generator_for,
    result,
    roll_card,
    with_secrets_of_today,
)
from hexmark.tools.maps.seen import MAX_TERRAIN, MAX_TEXT, SeenMap, SeenPlace, title_of
from hexmark.tools.maps.sheet import area_of

T = TypeVar("T")
_HEXES_A_STEP, _LANDS_KEPT = 8, 8
_NUMBERED = re.compile(r"[A-Z]?[0-9]{1,3}[a-z]?\b")


class Face(NamedTuple):
    """What the GM's map shows of a hex or a place."""

    name: str = ""
    terrain: str = ""


def _face(card: Card | None, spot: Spot) -> Face:
    name, terrain = result(card, "Name"), result(card, "Terrain")
    named = shortened(name.text, MAX_NAME) if name and name.role != "hidden" else ""
    ground = shortened(terrain.text, MAX_TERRAIN) if terrain else ""
    return Face(
        named if spot.name is None else spot.name, ground if spot.terrain is None else spot.terrain
    )


@dataclass(eq=False)
class Land:
    """A plan as one seed fills it. It remembers what has been worked out, for the next tap."""

    plan: MapPlan
    book: Rulebook
    seed: str
    _faces: dict[str, Face] = field(default_factory=dict)
    _by_patch: dict[tuple[object, str], tuple[Patch, Any]] = field(default_factory=dict)

    @cached_property
    def generator(self) -> Loaded | None:
        return generator_for(self.plan.fill, self.book)

    @cached_property
    def patches(self) -> Mapping[str, Sequence[str]]:
        """The keys in each."""
        found: dict[str, list[str]] = {}
        for key in self.plan.keys:
            found.setdefault(patch_name(key), []).append(key)
        return found

    @cached_property
    def numbers(self) -> Mapping[str, str]:
        """The label of each place's pin: the number that its name starts with, or its row's."""
        own = {key: _NUMBERED.match(place.name) for key, place in self.plan.by_key.items()}
        if any(own.values()):
            return {key: found[0] if found else key[0].upper() for key, found in own.items()}
        return {key: str(row) for row, key in enumerate(own, 1)}

    def once(self, work: Callable[["Land"], T]) -> T:
        if (work, "") not in self._by_patch:
            self._by_patch[work, ""] = BARE, work(self)
        made: T = self._by_patch[work, ""][1]
        return made

    def by_patch(self, work: Callable[["Land", str, Patch], T], play: MapPlay) -> Iterator[T]:
        """What `work` makes of each patch. It is asked again only for one that has changed."""
        for name in self.patches:
            patch, known = play.patches.get(name, BARE), self._by_patch.get((work, name))
            if not known or (known[0] is not patch and known[0] != patch):
                known = self._by_patch[work, name] = patch, work(self, name, patch)
            elif known[0] is not patch:
                self._by_patch[work, name] = patch, known[1]
            yield known[1]

    def is_filled(self, key: str) -> bool:
        return bool(self.plan.fill) and key not in self.plan.by_key

    def card(self, key: str, spot: Spot = UNPLAYED) -> Card | None:
        """The one that the campaign keeps, or else the one that the seed gives."""
        if key in self.plan.by_key:
            return None
        if spot.card or not self.plan.fill:
            return spot.card
        return _seeded_card(self, key)

    def face(self, key: str, spot: Spot = UNPLAYED) -> Face:
        if place := self.plan.by_key.get(key):
            ground = next(
                (text for head, text in place.key if key_of(head) in keys_for("Terrain")), ""
            )
            return Face(place.name, shortened(plain_text(ground), MAX_TERRAIN))
        if spot is not UNPLAYED:
            return _face(self.card(key, spot), spot)
        if key not in self._faces:
            self._faces[key] = _face(self.card(key), spot)
        return self._faces[key]

    def text(self, key: str, spot: Spot) -> str:
        """For the GM, as Markdown."""
        if spot.text is not None and key not in self.plan.by_key:
            return spot.text
        return card_text(card, self.generator) if (card := self.card(key, spot)) else ""

    def seen(self, key: str, spot: Spot) -> SeenPlace:
        """What revealing it gives away. What was secret stays so when it is written over."""
        sheet = self.plan.sheet
        if place := self.plan.by_key.get(key):
            at = key if sheet.hexes else str(area_of(place.at).middle)
            return SeenPlace(at, *self.face(key), keyed=True)
        if not (card := self.card(key, spot)):
            return SeenPlace(key, *_face(None, spot))
        card = with_secrets_of_today(card, self.generator)
        name, terrain = (
            "" if (held := result(card, part)) and held.secret else text
            for part, text in _face(card, spot)._asdict().items()
        )
        written_over = (spot.name, spot.terrain, spot.text) != (None, None, None)
        text = "" if written_over else card_text(card, self.generator, for_players=True)
        return SeenPlace(key, name, terrain, shortened(text, MAX_TEXT))


@lru_cache(maxsize=16)
def _seeded_card(land: Land, key: str) -> Card | None:
    name = f"{land.seed}\n{land.plan.id}\n{key}"
    seed = blake2b(name.encode(), digest_size=8).hexdigest()
    return roll_card(land.plan.fill, land.book, Dice(Stream()), seed)


def survey(land: Land) -> Generator[None, None, bool]:
    """Rolls a large map a little at a time, between taps."""
    for count, key in enumerate(land.plan.keys):
        land.face(key)
        if not count % _HEXES_A_STEP:
            yield
    return True


_lands: list[Land] = []


def land_of(plan: MapPlan, book: Rulebook, seed: str) -> Land:
    for each in _lands:
        if each.book is book and each.seed == seed and (each.plan is plan or each.plan == plan):
            each.plan = plan
            return each
    _lands[:] = [Land(plan, book, seed), *_lands[: _LANDS_KEPT - 1]]
    return _lands[0]


def _revealed(land: Land, name: str, patch: Patch) -> dict[str, SeenPlace]:
    spots = ((key, patch.spots.get(key, UNPLAYED)) for key in land.patches[name])
    return {key: land.seen(key, spot) for key, spot in spots if spot.revealed}


@dataclass(frozen=True)
class OpenMap:
    plan: MapPlan
    play: MapPlay
    book: Rulebook

    @cached_property
    def land(self) -> Land:
        return land_of(self.plan, self.book, self.play.seed)

    def key(self, at: str) -> str:
        """That of the hex or the place which the reader has named."""
        if self.plan.has(key := key_of(at)):
            return key
        named = (k for k, place in self.plan.by_key.items() if key_of(place.name) == key)
        if found := next(named, ""):
            return found
        raise Refusal(tr("“{name}” is not on this map.", name=at[:60]), "at")

    def place(self, key: str) -> Place | None:
        return self.plan.by_key.get(key)

    def title(self, key: str) -> str:
        """For the GM."""
        face = self.land.face(key, self.play.spot(key))
        return title_of(key if self.plan.hexes else "", *face)

    def seen(self) -> SeenMap:
        plan, play = self.plan, self.play
        if play.sent:
            return play.sent
        patches = self.land.by_patch(_revealed, play)
        revealed = {key: each for patch in patches for key, each in patch.items()}
        places = tuple(revealed[key] for key in plan.keys if key in revealed)
        seen = SeenMap(plan.title, plan.sheet, places, revealed.get(play.party))
        if plan.hexes or not plan.picture:
            return seen
        areas = {key: area_of(place.at) for key, place in plan.by_key.items()}
        shown = [each for key, each in areas.items() if key in revealed]
        hidden = [each for key, each in areas.items() if key not in revealed]
        shown += between(hidden) if play.rest_revealed else []
        return replace(
            seen,
            boxes=tuple(each for each in shown if each.size),
            rounds=tuple(bounds(plan.picture, each) for each in shown if not each.size),
            painted_over=tuple(painted_over(plan.picture, shown, hidden)),
        )

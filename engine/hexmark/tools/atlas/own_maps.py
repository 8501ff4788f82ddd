"""What a campaign keeps of the GM's own maps, and how they are made and keyed."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Annotated

from hexmark.base.errors import Refusal
from hexmark.base.language import tr
from hexmark.base.own_pictures import own_picture
from hexmark.base.shapes import Between, Length
from hexmark.book.rulebook import Rulebook
from hexmark.book.turn import Turn
from hexmark.tools.maps.plan import MAX_PLACES, At, MapPlan, Name, Place
from hexmark.tools.maps.playing.land import OpenMap
from hexmark.tools.maps.playing.saved import UNPLAYED, Key, MapPlay
from hexmark.tools.maps.seen import Text
from hexmark.tools.maps.sheet import MapPicture

MAX_MAPS = 100
Id = Annotated[str, Length(0, 10)]


@dataclass(frozen=True)
class Atlas:
    # By number, oldest first. Play is apart, so that a tap does not store the key again.
    plans: Annotated[Mapping[Id, MapPlan], Length(0, MAX_MAPS)] = field(default_factory=dict)
    plays: Annotated[Mapping[Id, MapPlay], Length(0, MAX_MAPS)] = field(default_factory=dict)
    made: Annotated[int, Between(0, 99_999_999)] = 0

    def validate(self) -> None:
        if not all(plan.picture and plan.picture.is_own for plan in self.plans.values()):
            raise Refusal(tr("Choose a picture first."))


def opened(state: Atlas, book: Rulebook, which: str) -> OpenMap:
    if which not in state.plans:
        raise Refusal(tr("That map has been removed."))
    return OpenMap(state.plans[which], state.plays.get(which) or MapPlay(), book)


def with_play(state: Atlas, which: str, play: MapPlay) -> Atlas:
    return replace(state, plays={**state.plays, which: play})


def _with_plan(state: Atlas, plan: MapPlan) -> Atlas:
    return replace(state, plans={**state.plans, plan.id: plan})


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _free_title(state: Atlas, title: str, which: str) -> str:
    """The players' window tells maps apart by their names."""
    taken = {plan.title for key, plan in state.plans.items() if key != which}
    if (title := _one_line(title)) in taken:
        raise Refusal(tr("There is already a map called {name}.", name=title), "title")
    numbered = (tr("Map {number}", number=number) for number in count(len(taken) + 1))
    return title or next(each for each in numbered if each not in taken)


def add_map(state: Atlas, turn: Turn, *, picture: str = "", title: Name = "") -> Atlas:
    if len(state.plans) >= MAX_MAPS:
        raise Refusal(tr("An atlas holds at most {most} maps. Remove one first.", most=MAX_MAPS))
    own, which = own_picture(picture), str(state.made + 1)
    title = _free_title(state, title, which)
    turn.log(tr("{name} is in the atlas.", name=title), working=True)
    plan = MapPlan(title, MapPicture(own.name, own.width, own.height), id=which)
    return replace(_with_plan(state, plan), made=state.made + 1)


def rename_map(state: Atlas, turn: Turn, *, map: Id, title: Name = "") -> Atlas:
    plan, title = opened(state, turn.book, map).plan, _free_title(state, title, map)
    turn.log(tr("{old} is now called {new}.", old=plan.title, new=title), working=True)
    return _with_plan(state, replace(plan, title=title))


def remove_map(state: Atlas, turn: Turn, *, map: Id) -> Atlas:
    title = opened(state, turn.book, map).plan.title
    turn.log(tr("{name} is removed. Undo brings it back.", name=title), working=True)
    plans = {key: each for key, each in state.plans.items() if key != map}
    return Atlas(plans, {key: each for key, each in state.plays.items() if key != map}, state.made)


def key_text(place: Place) -> str:
    return "".join(text for _, text in place.key)


def covers_something(on: OpenMap, key: str) -> bool:
    """Whether players would see more of the picture if this place were not there."""
    others = tuple(each for other, each in on.plan.by_key.items() if other != key)
    now, then = on.seen(), replace(on, plan=replace(on.plan, places=others)).seen()
    return not on.play.spot(key).revealed and now != then


def _place(plan: MapPlan, at: str, name: str, text: str, instead_of: str = "") -> Place:
    """Refuses one that cannot join the others."""
    if not at.strip():
        raise Refusal(tr("Tap or drag on the picture to say where it is."), "at")
    others = {key: each for key, each in plan.by_key.items() if key != instead_of}
    numbered = (Place(tr("Place {number}", number=n), at) for n in count(len(others) + 1))
    name = _one_line(name) or next(e.name for e in numbered if plan.key_of(e) not in others)
    key = (("", text.strip()),) if text.strip() else ()
    plan.free_key(place := Place(name, plan.sheet.checked(at), key=key), others)
    return place


def add_place(
    state: Atlas, turn: Turn, *, map: Id, at: At = "", name: Name = "", text: Text = ""
) -> Atlas:
    plan = opened(state, turn.book, map).plan
    if len(plan.places) >= MAX_PLACES:
        raise Refusal(tr("A map holds at most {most} places.", most=MAX_PLACES))
    place = _place(plan, at, name, text)
    turn.log(tr("{name} is on the map.", name=place.name), working=True)
    return _with_plan(state, replace(plan, places=(*plan.places, place)))


def change_place(
    state: Atlas, turn: Turn, *, map: Id, was: Key, at: At = "", name: Name = "", text: Text = ""
) -> Atlas:
    """One that is moved is hidden again, since it would uncover another part of the picture."""
    on = opened(state, turn.book, map)
    old = on.plan.by_key[was := on.key(was)]
    new = _place(on.plan, at, name, text, was)
    key, spot, moved = on.plan.key_of(new), on.play.spot(was), new.at != old.at
    if moved and spot.revealed:
        turn.log(tr("{name} is moved, and hidden again.", name=new.name), working=True)
    else:
        turn.log(tr("{name} is changed.", name=new.name), working=True)
    spot = replace(spot, revealed=spot.revealed and not moved)
    party = on.play.party if on.play.party != was else "" if moved else key
    play = replace(on.play, party=party).with_spots({was: UNPLAYED} | {key: spot})
    plan = replace(on.plan, places=tuple(new if each is old else each for each in on.plan.places))
    return with_play(_with_plan(state, plan), map, play)


def remove_place(state: Atlas, turn: Turn, *, map: Id, at: Key) -> Atlas:
    on = opened(state, turn.book, map)
    old = on.plan.by_key[key := on.key(at)]
    turn.log(tr("{name} is removed. Undo brings it back.", name=old.name), working=True)
    play = replace(on.play, party="" if on.play.party == key else on.play.party)
    plan = replace(on.plan, places=tuple(each for each in on.plan.places if each is not old))
    return with_play(_with_plan(state, plan), map, play.with_spots({key: UNPLAYED}))

"""What a GM does on a map."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Annotated

from hexmark.base.errors import Refusal
from hexmark.base.language import tr
from hexmark.base.shapes import Length
from hexmark.book.notes import Note
from hexmark.book.turn import Turn
from hexmark.dice.seeds import fresh_seed
from hexmark.tools.blocks.playing.loading import log
from hexmark.tools.maps.plan import Name
from hexmark.tools.maps.playing.land import OpenMap
from hexmark.tools.maps.playing.saved import Key, MapPlay, Spot
from hexmark.tools.maps.playing.stocking import roll_card
from hexmark.tools.maps.seen import Terrain, Text, title_of


def _log(on: OpenMap, turn: Turn, text: str, *, working: bool = False) -> None:
    log(turn, f"{on.plan.title}: {text}", working=working)


def _tell(on: OpenMap, turn: Turn, text: str) -> None:
    """A line that the players' Recap has too."""
    turn.tell(f"{on.plan.title}: {text}")


def _played(on: OpenMap, key: str) -> Spot:
    """With its card, which from now on outlives any edit to the tables."""
    spot = on.play.spot(key)
    return replace(spot, card=spot.card or on.land.card(key))


def _known_as(on: OpenMap, key: str) -> str:
    seen = on.land.seen(key, on.play.spot(key))
    return title_of(key if on.plan.hexes else "", seen.name, seen.terrain)


def _revealing(on: OpenMap, keys: Iterable[str]) -> MapPlay:
    hidden = (key for key in keys if not on.play.spot(key).revealed)
    return on.play.with_spots({key: replace(_played(on, key), revealed=True) for key in hidden})


def _own_hex(on: OpenMap, at: str) -> str:
    if place := on.place(key := on.key(at)):
        raise Refusal(
            tr("{name} is a keyed place, so only its note can be changed.", name=place.name)
        )
    return key


def reveal(on: OpenMap, turn: Turn, *, at: Key) -> MapPlay:
    if on.play.spot(key := on.key(at)).revealed:
        raise Refusal(tr("{name} is revealed already.", name=on.title(key)))
    _tell(on, turn, tr("{name} is revealed.", name=_known_as(on, key)))
    return _revealing(on, [key])


def reveal_around(on: OpenMap, turn: Turn, *, at: Key) -> MapPlay:
    if not on.plan.hexes:
        raise Refusal(tr("Only a hex has neighbours."))
    key = on.key(at)
    _tell(on, turn, tr("The hexes around {hex} are revealed.", hex=key))
    return _revealing(on, filter(None, (key, *on.plan.sheet.neighbours(key).values())))


def reveal_all(on: OpenMap, turn: Turn) -> MapPlay:
    _tell(on, turn, tr("The whole map is revealed."))
    return replace(_revealing(on, on.plan.keys), rest_revealed=True)


def reveal_rest(on: OpenMap, turn: Turn, *, shown: bool) -> MapPlay:
    _log(
        on,
        turn,
        tr("The picture between its places is revealed.")
        if shown
        else tr("The picture between its places is hidden."),
    )
    return replace(on.play, rest_revealed=shown)


def hide(on: OpenMap, turn: Turn, *, at: Key) -> MapPlay:
    if not (spot := on.play.spot(key := on.key(at))).revealed:
        raise Refusal(tr("{name} is hidden already.", name=on.title(key)))
    _log(on, turn, tr("{name} is hidden.", name=on.title(key)))
    play = on.play.with_spots({key: replace(spot, revealed=False)})
    return replace(play, party="" if play.party == key else play.party)


def hide_all(on: OpenMap, turn: Turn) -> MapPlay:
    if not (on.play.rest_revealed or any(each.revealed for _, each in on.play.spots())):
        raise Refusal(tr("Nothing is revealed yet."))
    _log(on, turn, tr("The whole map is hidden."))
    play = on.play.with_spots({key: replace(each, revealed=False) for key, each in on.play.spots()})
    return replace(play, party="", rest_revealed=False)


def move(on: OpenMap, turn: Turn, *, at: Key) -> MapPlay:
    if (key := on.key(at)) == on.play.party:
        raise Refusal(tr("The party is here already."))
    _tell(on, turn, tr("The party comes to {name}.", name=_known_as(on, key)))
    return replace(_revealing(on, [key]), party=key)


def note(on: OpenMap, turn: Turn, *, at: Key, text: Text) -> MapPlay:
    """One on a place that has left the book can still be changed, from the notebook."""
    if on.play.spot(at).note and not on.plan.has(at):
        key, title, spot = at, at, on.play.spot(at)
    else:
        key = on.key(at)
        title, spot = on.title(key), _played(on, key)
    _log(on, turn, tr("The note on {name} is changed.", name=title), working=True)
    return on.play.with_spots({key: replace(spot, note=text.strip())})


def reroll(on: OpenMap, turn: Turn, *, at: Key) -> MapPlay:
    spot = on.play.spot(key := _own_hex(on, at))
    if not on.plan.fill:
        raise Refusal(tr("This map has no table to roll its hexes on."))
    if spot.locked:
        raise Refusal(tr("Hex {hex} is locked. Unlock it to roll it again.", hex=key))
    card = roll_card(on.plan.fill, on.book, turn.dice, fresh_seed(turn.dice.stream))
    after = replace(on, play=on.play.with_spots({key: Spot(spot.revealed, False, spot.note, card)}))
    _log(on, turn, tr("{name} is rolled afresh.", name=after.title(key)))
    return after.play


def rewrite(
    on: OpenMap, turn: Turn, *, at: Key, name: Name = "", terrain: Terrain = "", text: Text = ""
) -> MapPlay:
    spot = _played(on, key := _own_hex(on, at))
    face, name, terrain = on.land.face(key, spot), " ".join(name.split()), " ".join(terrain.split())
    same_text = text.split() == on.land.text(key, spot).split()
    spot = replace(
        spot,
        name=spot.name if name == face.name else name,
        terrain=spot.terrain if terrain == face.terrain else terrain,
        text=spot.text if same_text else text.strip(),
    )
    _log(on, turn, tr("Hex {hex} is written over.", hex=key))
    return on.play.with_spots({key: spot})


def lock(on: OpenMap, turn: Turn, *, at: Key, locked: bool) -> MapPlay:
    spot = _played(on, key := _own_hex(on, at))
    said = tr("Hex {hex} is locked.", hex=key) if locked else tr("Hex {hex} is unlocked.", hex=key)
    _log(on, turn, said, working=True)
    return on.play.with_spots({key: replace(spot, locked=locked)})


def new_land(on: OpenMap, turn: Turn, *, seed: Annotated[str, Length(0, 60)] = "") -> MapPlay:
    """The book's places and the locked hexes stay. The notebook takes the notes of the others."""
    if not on.plan.fill:
        raise Refusal(tr("This map has no table to roll its hexes on."))
    kept = {key: each for key, each in on.play.spots() if each.locked or on.place(key)}
    # The host rescues notes only from the book's own tools.
    for key, spot in on.play.spots() if on.plan.id in on.book.own_blocks else ():
        if spot.note and key not in kept:
            turn.notes.append(Note(on.title(key), spot.note, "place", source=on.plan.title))
    seed, party = seed.strip() or fresh_seed(turn.dice.stream), on.play.party
    _log(on, turn, tr("New land is rolled, from the seed {seed}.", seed=seed))
    return replace(on.play, seed=seed, patches={}, party=party * (party in kept)).with_spots(kept)


def put_away(on: OpenMap, turn: Turn) -> MapPlay:
    _log(on, turn, tr("The players’ map is put away."), working=True)
    return replace(on.play, sent=None, kept=False)


ACTIONS = (
    *(reveal, reveal_around, reveal_all, reveal_rest, hide, hide_all, move, note),
    *(reroll, rewrite, lock, new_land, put_away),
)

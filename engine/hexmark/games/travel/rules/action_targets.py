"""Lets a page name an action's target by what it is, where the rules take a place in a list."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from inspect import Parameter, Signature, signature
from typing import Annotated, Any
from zlib import crc32

from hexmark.base.errors import Refusal
from hexmark.base.named_lists import Who, handle, place_of
from hexmark.base.shapes import Length
from hexmark.book.turn import Turn
from hexmark.games.travel.rules.journey import Journey
from hexmark.games.travel.rules.party import MAX_MEMBERS, Member, Seat, Seats

Action = Callable[..., Journey]

# The annotation that a form is read by, in place of each that holds members' seats.
_BY_NAME: Mapping[object, object] = {
    Seat: Who,
    Seat | None: Who | None,
    Seats: Annotated[tuple[Who, ...], Length(0, MAX_MEMBERS)],
}


def handles(state: Journey) -> list[Who]:
    return [handle(state.party, seat) for seat in range(len(state.party))]


def _keys(labels: Iterable[object]) -> list[str]:
    """Things that are alike are numbered."""
    seen: Counter[object] = Counter()
    keys = []
    for label in labels:
        seen[label] += 1
        keys.append(f"{crc32(str(label).encode()):08x}-{seen[label]}")
    return keys


def encounter_keys(state: Journey) -> list[str]:
    return _keys(each.kind + each.warning + each.text for each in state.encounters)


def effect_keys(state: Journey) -> list[str]:
    return _keys(each.ability + each.target for each in state.effects)


def gift_keys(state: Journey) -> list[str]:
    return _keys(state.check.gifts if state.check else ())


def injury_keys(member: Member) -> list[str]:
    return _keys(each.name for each in member.injuries)


def _keys_for(action: str, state: Journey, arguments: Mapping[str, Any]) -> list[str]:
    """Those of the list that this action's `index` is a place in."""
    if action == "correct_injury":
        return injury_keys(state.member(arguments["member"]))
    lists = {"keep_spare": gift_keys, "spring_peril": effect_keys, "correct_effect": effect_keys}
    return lists.get(action, encounter_keys)(state)


def _index(keys: list[str], target: Who) -> int:
    for at, key in enumerate(keys):
        if target in (key, at, str(at)):
            return at
    raise Refusal("That is no longer there.")


def by_identity(action: Action) -> Action:
    """The action, taking a member's name for each seat, and a key for its `index`."""
    own = [p for p in signature(action).parameters.values() if p.kind is Parameter.KEYWORD_ONLY]
    seats = [each.name for each in own if each.annotation in _BY_NAME]

    def act(state: Journey, turn: Turn, **arguments: Any) -> Journey:
        for name in seats:
            if isinstance(given := arguments.get(name), tuple):
                arguments[name] = tuple(place_of(state.party, who) for who in given)
            elif given is not None:
                arguments[name] = place_of(state.party, given)
        if "index" in arguments:
            keys = _keys_for(action.__name__, state, arguments)
            arguments["index"] = _index(keys, arguments["index"])
        return action(state, turn, **arguments)

    hints = {
        p.name: Who if p.name == "index" else _BY_NAME.get(p.annotation, p.annotation) for p in own
    }
    act.__annotations__ = hints
    act.__signature__ = Signature(own)  # type: ignore[attr-defined]
    return act

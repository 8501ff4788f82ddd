"""Who changed what of a character, so that two copies of it can be told apart and joined.

Each campaign is a hand that counts its own changes. A copy knows how far it has seen each hand, and
which change last set each of its parts. No clock is trusted.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from hashlib import blake2b
from typing import Annotated, Any, Generic, Literal, NamedTuple, Protocol, TypeVar

from hexmark.base.shapes import Between, Length

# A hand that is forgotten costs a question at worst.
MAX_HANDS = 12
Uid = Annotated[str, Length(0, 40)]
HandName = Annotated[str, Length(0, 8)]
Count = Annotated[int, Between(0, 10**15)]
Standing = Literal["same", "newer", "older", "apart"]


class Hand(NamedTuple):
    """A campaign, and a number that rises with its every action, Undo included."""

    name: str
    number: int


class Postmark(NamedTuple):
    """When a link is made, and by whom."""

    utc: str = ""
    hand: Hand | None = None


# Stands for the reader's own hand until the change is saved.
_MINE = ("", 0)


@dataclass(frozen=True)
class Lineage:
    seen: Annotated[Mapping[HandName, Count], Length(0, 2 * MAX_HANDS + 1)] = field(
        default_factory=dict
    )
    # By the part's key. One that is as it began is left out.
    changed: Mapping[str, tuple[HandName, Count]] = field(default_factory=dict)
    # When its latest link was made, in UTC, and whether it was played here since.
    sent: Annotated[str, Length(0, 16)] = ""
    played: bool = False
    # The families of parts that were kept from this copy, being secret.
    withheld: tuple[str, ...] = ()
    # Of a secret family that it has, how far it has seen each hand whose links have left that out.
    behind: Mapping[str, Mapping[HandName, Count]] = field(default_factory=dict)

    def has_seen(self, change: tuple[str, int] | None) -> bool:
        return not change or self.seen.get(change[0], 0) >= change[1]

    def of_family(self, family: str) -> "Lineage":
        """With only what it has seen of these parts."""
        seen = {} if family in self.withheld else {**self.seen, **self.behind.get(family, {})}
        return replace(self, seen=seen)

    def signed(self, hand: str, number: int) -> "Lineage":
        """A hand has seen all of its own changes, secret or not."""
        others = [each for each in self.seen.items() if each[0] not in (hand, _MINE[0])]
        behind = {
            family: left
            for family, seen in self.behind.items()
            if (left := {name: at for name, at in seen.items() if name != hand})
        }
        return replace(self, seen=dict([*others, (hand, number)][-MAX_HANDS:]), behind=behind)

    @property
    def is_unsaved(self) -> bool:
        return _MINE[0] in self.seen

    def touching(self, keys: Iterable[str] = ()) -> "Lineage":
        """With a change of the reader's own to these parts."""
        changed = {**self.changed, **dict.fromkeys(keys, _MINE)}
        return replace(self, seen={**self.seen, _MINE[0]: 0}, changed=changed)


@dataclass(frozen=True)
class Part:
    """What can change by itself, such as HP or one item. Two are equal if their `gist` is."""

    gist: object
    label: str = field(compare=False)
    text: str = field(compare=False)
    value: Any = field(compare=False)
    # What is secret, or not, as a whole.
    family: str = field(default="", compare=False)


Parts = Mapping[str, Part]


class Travels(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def uid(self) -> str: ...

    @property
    def lineage(self) -> Lineage | None: ...


C = TypeVar("C", bound=Travels)


@dataclass(frozen=True)
class Anatomy(Generic[C]):
    """How a game's characters come apart and go together."""

    parts: Callable[[C], Parts]
    # With these parts in place of its own. It refuses those that do not go together.
    made_of: Callable[[C, Parts], C]
    renamed: Callable[[C, str], C]

    def known(self, character: C) -> Parts:
        withheld, parts = lineage_of(character).withheld, self.parts(character)
        return {key: each for key, each in parts.items() if each.family not in withheld}


def lineage_of(character: Travels) -> Lineage:
    return character.lineage or Lineage()


def with_fields(character: C, **fields: object) -> C:
    return replace(character, **fields)  # type: ignore[type-var]


def code_of(text: str, length: int) -> str:
    number = int.from_bytes(blake2b(text.encode(), digest_size=8).digest())
    return "".join("abcdefghijklmnopqrstuvwxyz"[number // 26**at % 26] for at in range(length))


def differing(one: Parts, other: Parts) -> list[str]:
    return [key for key in {**one, **other} if one.get(key) != other.get(key)]


def stamped(old: C | None, new: C, hand: Hand, anatomy: Anatomy[C]) -> C:
    """`new`, knowing what this hand has changed in it. One that has just arrived knows already."""
    lineage = lineage_of(new)
    if old is new or (new.uid and not old and new.lineage and not lineage.is_unsaved):
        return new
    parts = anatomy.known(new)
    if not old:
        lineage = lineage.touching()
    elif lineage == lineage_of(old) and (keys := differing(anatomy.known(old), parts)):
        lineage = replace(lineage.touching(keys), played=True)
    if not lineage.is_unsaved:
        return new
    now = (hand.name, max(hand.number, lineage.seen.get(hand.name, 0) + 1))
    changed = {k: now if e == _MINE else e for k, e in lineage.changed.items() if k in parts}
    lineage = replace(lineage.signed(*now), changed=changed)
    return with_fields(new, uid=new.uid or code_of(f"{now}{new.name}", 8), lineage=lineage)


def all_stamped(
    before: Sequence[C], after: Sequence[C], hand: Hand, anatomy: Anatomy[C]
) -> tuple[C, ...]:
    """One with no identity yet is known by its name or its place, and gets one as it changes."""
    by_uid = {each.uid: each for each in before if each.uid}
    by_name = {each.name: each for each in before if not each.uid}
    in_place = [None if e.uid else e for e in before] if len(before) == len(after) else []
    olds = (
        by_uid.get(each.uid) or by_name.get(each.name) or (in_place[at] if in_place else None)
        for at, each in enumerate(after)
    )
    return tuple(stamped(old, new, hand, anatomy) for old, new in zip(olds, after, strict=True))


def _furthest(one: Lineage, other: Lineage) -> dict[str, int]:
    return {e: max(one.seen.get(e, 0), other.seen.get(e, 0)) for e in {**one.seen, **other.seen}}


class Meeting(Generic[C]):
    """The reader's copy of a character, and one that has come in a link."""

    def __init__(self, mine: C, theirs: C, anatomy: Anatomy[C]) -> None:
        self.mine, self.theirs, self.anatomy = mine, theirs, anatomy
        self._own, self._sent = own, sent = lineage_of(mine), lineage_of(theirs)
        self.my_parts, given = anatomy.known(mine), anatomy.known(theirs)
        # A secret that was left out of the link stays as it is, and one that is new here is taken.
        kept = {k: e for k, e in self.my_parts.items() if e.family in sent.withheld}
        self._told = {k: e for k, e in given.items() if e.family in own.withheld}
        self.their_parts = {**given, **kept}
        self._keys = [k for k in differing(self.my_parts, self.their_parts) if k not in self._told]
        standings: dict[frozenset[str], Standing] = {
            frozenset(): "same",
            frozenset({"theirs"}): "newer",
            frozenset({"mine"}): "older",
        }
        self.standing = standings.get(frozenset(map(self._winner, self._keys)), "apart")

    def _winner(self, key: str) -> Literal["mine", "theirs", "both"]:
        family = (self.my_parts.get(key) or self.their_parts[key]).family
        own, sent = self._own.of_family(family), self._sent.of_family(family)
        ahead = not all(map(own.has_seen, sent.seen.items()))
        behind = not all(map(sent.has_seen, own.seen.items()))
        if not (ahead and behind):
            return "theirs" if ahead else "mine" if behind else "both"
        mine_is_news = not sent.has_seen(own.changed.get(key))
        theirs_is_news = not own.has_seen(sent.changed.get(key))
        # What one side has seen and no longer has, it has removed.
        if key not in self.their_parts:
            return "mine" if mine_is_news else "theirs"
        if key not in self.my_parts:
            return "theirs" if theirs_is_news else "mine"
        return "both" if mine_is_news == theirs_is_news else "mine" if mine_is_news else "theirs"

    @property
    def clashes(self) -> list[str]:
        return [key for key in self._keys if self._winner(key) == "both"]

    def joined(self, *, mine_wins: bool = False) -> C:
        """Each side's changes. To settle a clash is a change of the reader's own."""
        wanted = ("theirs",) if mine_wins else ("theirs", "both")
        return self._taking([e for e in self._keys if self._winner(e) in wanted], self.clashes)

    def as_sent(self) -> C:
        return self._taking(self._keys, self._keys)

    def _behind(self, seen: Mapping[str, int]) -> Iterator[tuple[str, Mapping[str, int]]]:
        own, sent = self._own, self._sent
        for family in sorted({*own.behind, *sent.behind} | {*own.withheld} ^ {*sent.withheld}):
            known = _furthest(own.of_family(family), sent.of_family(family))
            if lacking := {e: known.get(e, 0) for e in seen if known.get(e, 0) < seen[e]}:
                yield family, lacking

    def _taking(self, keys: Sequence[str], settled: Sequence[str]) -> C:
        own, sent, taken = self._own, self._sent, {*keys, *self._told}
        sides = (self.my_parts, self.their_parts)
        order = {**sides[1], **sides[0]} if self.standing == "newer" else {**sides[0], **sides[1]}
        parts = {key: part for key in order if (part := sides[key in taken].get(key))}
        changed = {}
        for key in parts:
            mine, theirs = own.changed.get(key), sent.changed.get(key)
            agreed = key not in self._keys and not own.has_seen(theirs)
            if change := theirs if key in taken or agreed else mine:
                changed[key] = change
        seen = dict([*_furthest(own, sent).items()][-MAX_HANDS:])
        lineage = Lineage(
            seen,
            changed,
            max(own.sent, sent.sent),
            own.played and bool(differing(parts, self.their_parts)),
            tuple(each for each in own.withheld if each in sent.withheld),
            dict(self._behind(seen)),
        )
        # What the reader has put where a secret would be is in no link, but is theirs all the same.
        held = self.anatomy.parts(self.mine).items()
        parts |= {k: e for k, e in held if k not in self.my_parts and k not in parts}
        whole = self.anatomy.made_of(self.mine, parts) if taken else self.mine
        return with_fields(whole, lineage=lineage.touching(settled) if settled else lineage)

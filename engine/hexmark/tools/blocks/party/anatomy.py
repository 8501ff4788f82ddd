"""A sheet's character as parts that change by themselves: values, items and trackers' copies."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, count
from operator import attrgetter
from typing import NamedTuple

from hexmark.base.language import tr
from hexmark.base.lineage import Anatomy, Hand, Part, Parts, all_stamped
from hexmark.base.wording import all_of, key_of
from hexmark.blocks.items import MEASURES
from hexmark.tools.blocks.playing.copies import NAME
from hexmark.tools.blocks.playing.saved import Belonging, BlockState, Copy, Held, grouped

# The key of a name that is in no value, and what sets a tracker's id apart from a value's key.
_CALLED, OWNED = "=", "+"
# Follows an item's key in that of its size and uses, which may change while it is moved elsewhere.
_MEASURES = "\n"


class _Item(NamedTuple):
    # Its key, but for the number that tells it from its twins.
    kind: str
    # The key of the tracker's copy that has it, if one does, and the name of its list.
    holder: str
    place: str
    family: str
    held: tuple[Held, ...]
    measures: tuple[Held, ...]
    number: int = 0


def _gist(flat: Iterable[Held]) -> object:
    """Where a row stands in its table is no change to a character."""
    return tuple((key_of(e.name), e.depth, "" if e.is_list else e.text) for e in flat)


def _measures_text(measures: Iterable[Held]) -> str:
    def said(each: Held) -> str:
        if each.name == "used":
            return tr("{n} used", n=each.text)
        return (
            tr("slots: {n}", n=each.text) if each.name == "slots" else tr("uses: {n}", n=each.text)
        )

    return ", ".join(map(said, measures))


def _without_items(values: Iterable[Held]) -> Iterator[tuple[Held, ...]]:
    for head, *under in grouped(values):
        own = (each for each in grouped(under, 1) if each[0].name or not head.is_list)
        yield (head, *(held for each in own for held in each))


def _owned(character: Copy) -> Iterator[tuple[str, str, Belonging]]:
    """Each tracker's copy, after its key and its family."""
    for tracker, copies in character.belongings.items():
        met = Counter[str]()
        for copy in copies:
            yield f"{OWNED}{tracker}/{copy.name}#{met[copy.name]}", OWNED + tracker, copy
            met[copy.name] += 1


def _items(character: Copy) -> Iterator[_Item]:
    for holder, family, copy in (("", "", character), *_owned(character)):
        all_secret = bool(holder) and bool(copy.tainted or any(e.secret for e in copy.values))
        for head, *under in (each for each in grouped(copy.values) if each[0].is_list):
            own_family = family or key_of(head.name)
            for item in (each for each in grouped(under, 1) if not each[0].name):
                # A secret one is no twin of any that a player knows.
                kind = f"{own_family * (all_secret or head.secret)}/{item[0].text[:80]}"
                measures = tuple(e for e in item if e.depth == 2 and e.name in MEASURES)
                held = tuple(each for each in item if each not in measures)
                yield _Item(kind, holder, head.name, own_family, held, measures)


def _numbered_items(character: Copy) -> Iterator[_Item]:
    numbers: dict[str, Iterator[int]] = {}
    for item in _items(character):
        if item.kind not in numbers:
            known = character.twins.get(item.kind, ())
            numbers[item.kind] = chain(known, count(max(known, default=-1) + 1))
        yield item._replace(number=next(numbers[item.kind]))


def _twins(items: Iterable[_Item]) -> dict[str, tuple[int, ...]]:
    found: dict[str, list[int]] = {}
    for item in items:
        found.setdefault(item.kind, []).append(item.number)
    return {kind: (*each,) for kind, each in found.items() if each != [*range(len(each))]}


def _following_items(old: Copy, new: Copy) -> Copy:
    """Each item keeps the number of the one that it most likely was."""
    left, items, numbers = [*_numbered_items(old)], [*_items(new)], dict[int, int]()
    spare = Counter({e.kind: e.number + 1 for e in sorted(left, key=attrgetter("number"))})
    for fields in (("holder", "place", "measures"), ("holder", "place"), ("measures",), ()):
        likeness, alike = attrgetter("kind", *fields), dict[object, list[_Item]]()
        for item in left:
            alike.setdefault(likeness(item), []).append(item)
        for at, item in enumerate(items):
            if at not in numbers and (found := alike.get(likeness(item))):
                numbers[at] = found.pop(0).number
        left = [*chain.from_iterable(alike.values())]
    for at, item in enumerate(items):
        if at not in numbers:
            numbers[at] = spare[item.kind]
            spare[item.kind] += 1
    twins = _twins(item._replace(number=numbers[at]) for at, item in enumerate(items))
    return new if twins == new.twins else replace(new, twins=twins)


def parts_of(character: Copy) -> Parts:
    name, parts = character.name, {}
    if not any(key_of(e.name) == NAME and e.text == name for e in character.values if not e.depth):
        parts[_CALLED] = Part(name, tr("Name"), name, name, NAME)
    for own in _without_items(character.values):
        head, key = own[0], key_of(own[0].name)
        parts[key] = Part(_gist(own), head.name, "" if head.is_list else head.text, own, key)
    labels = {}
    for key, family, copy in _owned(character):
        bare = tuple(held for each in _without_items(copy.values) for held in each)
        shown = (e for e in bare if not (e.depth or e.is_list) and key_of(e.name) != NAME)
        said = (f"{each.name} {each.text}" for each in shown if each.text)
        label = labels[key] = copy.name or family.removeprefix(OWNED)
        gist: object = (not copy.id, _gist(bare))
        parts[key] = Part(gist, label, ", ".join(said) or label, replace(copy, values=bare), family)
    for item in _numbered_items(character):
        key, words = f"{item.kind}#{item.number}", item.held[0].text
        label = f"{labels[item.holder]}: {item.place}" if item.holder else item.place
        gist = (item.holder, key_of(item.place), _gist(item.held))
        parts[key] = Part(gist, label, words, item, item.family)
        if measures := item.measures:
            text = _measures_text(measures)
            parts[key + _MEASURES] = Part(_gist(measures), words, text, measures, item.family)
    return parts


def _numbered(copies: Sequence[Belonging]) -> tuple[Belonging, ...]:
    """Both sides may have given a new copy the same number."""
    spare, taken, numbered = count(max(each.id for each in copies) + 1), set(), []
    for each in copies:
        numbered.append(replace(each, id=next(spare)) if each.id in taken else each)
        taken.add(each.id)
    return tuple(numbered)


def _with_items(
    values: Iterable[Held], items: Sequence[_Item], placed: list[_Item]
) -> tuple[Held, ...]:
    """A list that has gone is put back for those that were in it. `placed` gains them in order."""
    groups = {key_of(each[0].name): each for each in grouped(values)}
    for item in items:
        groups.setdefault(key_of(item.place), [Held(item.place, "", role="value", is_list=True)])
    whole: list[Held] = []
    for key, (head, *rest) in groups.items():
        own = [each for each in items if head.is_list and key_of(each.place) == key]
        placed += own
        text = all_of(each.held[0].text for each in own) if own else ""
        under = (held for each in own for held in (*each.held, *each.measures))
        whole += [replace(head, text=text) if head.is_list else head, *under, *rest]
    return tuple(whole)


def made_of(character: Copy, parts: Parts) -> Copy:
    items, owned = dict[str, list[_Item]](), dict[str, dict[str, Belonging]]()
    for key, part in parts.items():
        if isinstance(part.value, Belonging):
            owned.setdefault(part.family.removeprefix(OWNED), {})[key] = part.value
        elif isinstance(part.value, _Item):
            measures = parts.get(key + _MEASURES)
            item = part.value._replace(measures=measures.value if measures else ())
            # One that was given to a hireling whom the other side has dismissed is the character's.
            items.setdefault(item.holder if item.holder in parts else "", []).append(item)
    own = (held for key, e in parts.items() if key == e.family for held in e.value)
    placed: list[_Item] = []
    values = _with_items(own, items.get("", ()), placed)
    belongings = {
        tracker: _numbered(
            [
                replace(e, values=_with_items(e.values, items.get(k, ()), placed))
                for k, e in copies.items()
            ]
        )
        for tracker, copies in owned.items()
    }
    called = parts.get(_CALLED) or parts.get(NAME)
    secret = {key_of(each.name) for each in values if each.secret and not each.depth}
    return replace(
        character,
        name=" ".join(called.text.split())[:80] or character.name if called else character.name,
        values=values,
        tainted=tuple(sorted({*character.tainted, *secret})),
        outcome=None,
        belongings=belongings,
        twins=_twins(placed),
    )


def _renamed(character: Copy, name: str) -> Copy:
    values = (
        replace(e, text=name) if not e.depth and key_of(e.name) == NAME and not e.is_list else e
        for e in character.values
    )
    return replace(character, name=name, values=tuple(values))


ANATOMY = Anatomy(parts_of, made_of, _renamed)


def _travelling(character: Copy) -> object:
    """All of it but its rolls."""
    return character.uid, character.name, character.values, character.belongings, character.lineage


def stamped(before: BlockState, after: BlockState, hand: Hand) -> BlockState:
    """A tracker's copies have no identity, and are left alone."""
    if before.copies is after.copies or not any(e.uid or e.lineage for e in after.copies):
        return after
    olds = {each.uid: each for each in before.copies if each.uid}
    was, now = ([*map(_travelling, each.copies)] for each in (before, after))
    if was == now and len(olds) == len(now) and not before.example:
        return after
    followed = [
        _following_items(old, new)
        if (old := olds.get(new.uid)) and old is not new and old.lineage == new.lineage
        else new
        for new in after.copies
    ]
    copies = all_stamped(() if before.example else before.copies, followed, hand, ANATOMY)
    named = (new.uid for old, new in zip(after.copies, copies, strict=True) if not old.uid)
    return replace(after, copies=copies, playing=after.playing or next(named, ""))

"""A sheet's character as parts that change by themselves: values, items and trackers' copies."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import count

from hexmark.base.language import tr
from hexmark.base.lineage import Anatomy, Hand, Part, Parts, all_stamped
from hexmark.base.wording import all_of, key_of
from hexmark.blocks.items import MEASURES
from hexmark.tools.blocks.playing.copies import NAME
from hexmark.tools.blocks.playing.saved import Belonging, BlockState, Copy, Held, grouped

# The key of a name that is in no value, and what sets a tracker's id apart from a value's key.
_CALLED, OWNED = "=", "+"


def _gist(flat: Iterable[Held]) -> object:
    """Where a row stands in its table is no change to a character."""
    return tuple((key_of(e.name), e.depth, "" if e.is_list else e.text) for e in flat)


def _item_text(item: Sequence[Held]) -> str:
    own = {e.name: e.text for e in item[1:] if e.depth == item[0].depth + 1 and e.name in MEASURES}
    words = {
        "slots": tr("slots: {n}", n=own.get("slots")),
        "uses": tr("uses: {n}", n=own.get("uses")),
        "used": tr("{n} used", n=own.get("used")),
    }
    return f"{item[0].text} ({', '.join(words[e] for e in own)})" if own else item[0].text


def _parts(character: Copy) -> Iterator[tuple[str, Part]]:
    name = character.name
    if not any(key_of(e.name) == NAME and e.text == name for e in character.values if not e.depth):
        yield _CALLED, Part(name, tr("Name"), name, name, NAME)
    for head, *under in grouped(character.values):
        key, inner = key_of(head.name), grouped(under, 1)
        items = [each for each in inner if head.is_list and not each[0].name]
        own = (head, *(e for each in inner if each not in items for e in each))
        yield key, Part(_gist(own), head.name, "" if head.is_list else head.text, own, key)
        for item in items:
            part = Part(_gist(item), head.name, _item_text(item), tuple(item), key)
            yield f"{key}/{item[0].text[:80]}", part
    for tracker, copies in character.belongings.items():
        for copy in copies:
            text = ", ".join(f"{e.name} {e.text}" for e in copy.values if e.text and not e.depth)
            label = copy.name or tracker
            part = Part(
                (not copy.id, _gist(copy.values)), label, text or label, copy, OWNED + tracker
            )
            yield f"{OWNED}{tracker}/{copy.name}", part


def parts_of(character: Copy) -> Parts:
    parts, met = {}, Counter[str]()
    for key, part in _parts(character):
        parts[f"{key}#{met[key]}" if met[key] else key] = part
        met[key] += 1
    return parts


def _numbered(copies: Sequence[Belonging]) -> tuple[Belonging, ...]:
    """Both sides may have given a new copy the same number."""
    spare, taken, numbered = count(max(each.id for each in copies) + 1), set(), []
    for each in copies:
        numbered.append(replace(each, id=next(spare)) if each.id in taken else each)
        taken.add(each.id)
    return tuple(numbered)


def made_of(character: Copy, parts: Parts) -> Copy:
    heads: dict[str, tuple[Held, ...]] = {}
    items, owned = dict[str, list[Held]](), dict[str, list[Belonging]]()
    for key, part in parts.items():
        if isinstance(part.value, Belonging):
            owned.setdefault(part.family.removeprefix(OWNED), []).append(part.value)
        elif key != _CALLED and part.value[0].depth:
            items.setdefault(part.family, []).extend(part.value)
            heads.setdefault(part.family, (Held(part.label, "", role="value", is_list=True),))
        elif key != _CALLED:
            heads[part.family] = part.value
    values: list[Held] = []
    for key, (head, *rest) in heads.items():
        under = items.get(key, []) if head.is_list else []
        text = all_of(e.text for e in under if e.depth == 1 and e.text) if under else ""
        values += [replace(head, text=text) if head.is_list else head, *under, *rest]
    called = parts.get(_CALLED) or parts.get(NAME)
    secret = {key_of(each.name) for each in values if each.secret and not each.depth}
    return replace(
        character,
        name=" ".join(called.text.split())[:80] or character.name if called else character.name,
        values=tuple(values),
        tainted=tuple(sorted({*character.tainted, *secret})),
        outcome=None,
        belongings={tracker: _numbered(copies) for tracker, copies in owned.items()},
    )


def _renamed(character: Copy, name: str) -> Copy:
    values = (
        replace(e, text=name) if not e.depth and key_of(e.name) == NAME and not e.is_list else e
        for e in character.values
    )
    return replace(character, name=name, values=tuple(values))


ANATOMY = Anatomy(parts_of, made_of, _renamed)


def stamped(before: BlockState, after: BlockState, hand: Hand) -> BlockState:
    """A tracker's copies have no identity, and are left alone."""
    if before.copies is after.copies or not any(e.uid or e.lineage for e in after.copies):
        return after
    copies = all_stamped(() if before.example else before.copies, after.copies, hand, ANATOMY)
    named = (new.uid for old, new in zip(after.copies, copies, strict=True) if not old.uid)
    return replace(after, copies=copies, playing=after.playing or next(named, ""))

"""Characters as a link holds them: docs/formats.md has the form, and none of it may change.

It is read with no table, so it needs no edition, and reads the same after any edit to the book.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, groupby, repeat
from typing import Annotated, Any

from hexmark.base.lineage import Lineage, lineage_of
from hexmark.base.shapes import Length
from hexmark.base.wording import all_of
from hexmark.host.contract import ShortForm
from hexmark.tables.library import Library
from hexmark.tools.blocks.party.anatomy import parts_of
from hexmark.tools.blocks.playing.saved import MAX_COPIES, Belonging, Copy, Held, grouped

_NUMBER = re.compile("0|-?[1-9][0-9]{0,8}")
_ROW_NAME, _MAX = 24, "Max "
# What each place of a value, and of a character, holds if the link stops short of it.
_VALUE: tuple[Any, ...] = ("", "", 0, {}, None, None, False, None)
_CHARACTER: tuple[Any, ...] = ("", {}, "", {}, [], "", {}, {}, [], [], {})


@dataclass(frozen=True)
class CharacterLink:
    characters: Annotated[tuple[Copy, ...], Length(1, MAX_COPIES)]
    # In the workshop, whose sheet they are.
    sheet: Annotated[str, Length(0, 80)] = ""


def _trimmed(places: list[Any], usual: Sequence[Any]) -> list[Any]:
    while places[1:] and places[-1] == usual[len(places) - 1]:
        places.pop()
    return places


def _short_value(group: Sequence[Held]) -> object:
    held, under = group[0], grouped(group[1:], group[0].depth + 1)
    items = [_short_value(each) for each in under if not each[0].name] if held.is_list else None
    table, row, began = held.row or ("", 0, held.text[:_ROW_NAME])
    parts = {each[0].name: _short_value(each) for each in under if each[0].name}
    faces = None if held.faces is None else [*held.faces]
    rest = [
        table,
        row,
        parts,
        None if began == held.text[:_ROW_NAME] else began,
        faces,
        held.secret,
    ]
    if rest == [*_VALUE[1:-1]]:
        if items is None:
            return int(held.text) if _NUMBER.fullmatch(held.text) else held.text
        if not held.depth:
            return {"": items}
    return _trimmed([held.text, *rest, items], _VALUE)


def _whole_value(name: str, short: Any, depth: int) -> Iterator[Held]:
    places = [*_VALUE[:-1], short[""]] if isinstance(short, dict) else short
    places = places if isinstance(places, list) else [str(short)]
    text, table, row, parts, began, faces, secret, items = (*places, *_VALUE[len(places) :])
    named = (*(("", each) for each in items or ()), *parts.items())
    under = [held for part, each in named for held in _whole_value(part, each, depth + 1)]
    if isinstance(short, dict) and items:
        text = all_of(each.text for each in under if each.depth == depth + 1 and each.text)
    place = (table, row, text[:_ROW_NAME] if began is None else began) if table else None
    role, is_list = "shown" if depth else "value", items is not None
    yield Held(name, text, depth, role, secret, is_list, faces and tuple(faces), place)  # type: ignore[arg-type]
    yield from under


def _short_values(flat: Iterable[Held], book: Library) -> dict[str, object]:
    short: dict[str, object] = {}
    for group in grouped(_needing_its_row(each, book) for each in flat):
        name, value, pool = group[0].name, _short_value(group), next(reversed(short), "")
        if name == _MAX + pool and type(value) is type(short.get(pool)) is int:
            name, value = pool, [short[pool], value]
        short[name] = value
    return short


def _whole_values(short: dict[str, Any]) -> tuple[Held, ...]:
    named: list[tuple[str, Any]] = []
    for name, each in short.items():
        is_pool = isinstance(each, list) and isinstance(each[0], int)
        named += zip((name, _MAX + name), each, strict=True) if is_pool else [(name, each)]
    return tuple(held for name, each in named for held in _whole_value(name, each, 0))


def _runs(numbers: Iterable[int]) -> list[int]:
    """Each run of zeros as minus its length."""
    runs = ([*run] if number else [-len([*run])] for number, run in groupby(numbers))
    return [each for run in runs for each in run]


def _spread(runs: Iterable[int]) -> Iterator[int]:
    return chain.from_iterable(repeat(0, -each) if each < 0 else [each] for each in runs)


def _needing_its_row(held: Held, book: Library) -> Held:
    """A row that is only its words gives nothing more."""
    table = book.find(held.row[0]) if held.row else None
    is_bare = table and len(table.columns) == 1 and not table.entry_of(0)
    return replace(held, row=None) if is_bare else held


def _short(character: Copy, book: Library) -> list[Any]:
    lineage, values = lineage_of(character), _short_values(character.values, book)
    changes = [lineage.changed.get(key) for key in parts_of(character)]
    hands = [*dict.fromkeys([*lineage.seen, *(each[0] for each in changes if each)])]
    owned = {
        tracker: [[e.id, e.name, _short_values(e.values, book), *e.tainted] for e in copies]
        for tracker, copies in character.belongings.items()
    }
    places = [
        character.uid,
        values,
        re.sub("[-T:]", "", lineage.sent),
        {each: lineage.seen.get(each, 0) for each in hands},
        _runs(e[1] * len(hands) + hands.index(e[0]) if e else 0 for e in changes),
        "" if character.name == values.get("Name") else character.name,
        owned,
        {kind: [*numbers] for kind, numbers in character.twins.items()},
        [*lineage.withheld],
        [*character.tainted],
        {family: {**seen} for family, seen in lineage.behind.items()},
    ]
    return _trimmed(places, _CHARACTER)


def _whole(number: int, short: list[Any]) -> Copy:
    places = (*short, *_CHARACTER[len(short) :])
    uid, values, sent, seen, changes, name, owned, twins, withheld, tainted, behind = places
    belongings = {
        tracker: tuple(Belonging(e[0], e[1], _whole_values(e[2]), (), (*e[3:],)) for e in copies)
        for tracker, copies in owned.items()
    }
    name, held, hands = name or values.get("Name", ""), _whole_values(values), [*seen]
    character = Copy(number, name, held, tainted=(*tainted,), uid=uid, belongings=belongings)
    character = replace(character, twins={kind: (*each,) for kind, each in twins.items()})
    pairs = zip(parts_of(character), _spread(changes) if hands else (), strict=False)
    changed = {key: (hands[e % len(hands)], e // len(hands)) for key, e in pairs if e}
    sent = re.sub("^(....)(..)(..)(..)(..)$", r"\1-\2-\3T\4:\5", sent)
    lineage = Lineage(seen, changed, sent, withheld=(*withheld,), behind=behind)
    return replace(character, lineage=lineage)


SHORT_FORM = ShortForm(
    CharacterLink,
    lambda link, book: [link.sheet, *(_short(each, book) for each in link.characters)],
    lambda short, _book: CharacterLink(
        tuple(_whole(*each) for each in enumerate(short[1:], 1)), short[0]
    ),
)

"""Turns an author's taps and drags on a map into the rows of its table."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from hexmark.base.errors import Refusal
from hexmark.base.language import tr
from hexmark.tables.model import slug
from hexmark.tools.maps.plan import MapPlan, Place
from hexmark.tools.maps.sheet import Sheet, area_of
from hexmark.tools.maps.views.drawing import Tile


class Marking(NamedTuple):
    # The At and name of each new place, with the one in hand if it is sound.
    rows: Sequence[tuple[str, str]]
    tiles: Sequence[Tile]
    markdown: str
    in_hand: bool
    problem: str


def outline(sheet: Sheet, at: str, name: str = "") -> Tile:
    """Where an At lies."""
    box = sheet.box(area) if not sheet.hexes and (area := area_of(at)).size else None
    return Tile(at, *sheet.centre(at), name, box=box)


def _row(at: str, name: str) -> str:
    words = re.sub(r"[|\[\]\\]", " ", name)
    return f"| [{' '.join(words.split())}](#{slug(name)}) | {at} |"


def marking(plan: MapPlan, drafted: Sequence[tuple[str, str]], at: str, name: str) -> Marking:
    taken, problem, in_hand = dict(plan.by_key), "", False
    rows: list[tuple[str, str]] = []
    name = name.strip() or tr("Place {number}", number=len(taken) + len(drafted) + 1)
    for row in (*drafted, *[(at, name)] * bool(at)):
        try:
            place = Place(row[1], plan.sheet.checked(row[0]))
            taken[plan.free_key(place, taken)] = place
            rows.append((place.at, place.name))
            problem, in_hand = "", bool(at)
        except Refusal as refusal:
            # An earlier one that the book now has is simply done with.
            problem, in_hand = refusal.reason if at else "", False
    head = [] if plan.places else ["| Place | At |", "|---|---|"]
    markdown = "\n".join([*head, *(_row(*each) for each in rows)]) if rows else ""
    return Marking(rows, [outline(plan.sheet, *each) for each in rows], markdown, in_hand, problem)

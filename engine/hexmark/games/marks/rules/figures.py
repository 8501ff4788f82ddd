"""A sheet as bare figures, which is what a readable link holds.

Domains and tricks are numbered from 1, and each list has an entry for each; entries left out take
their starting values. A wish is a pool and a gain: `hd-die`, `domain2-slot`, `trick1-use`. Domains
and tricks that are wished for take the next numbers.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Any

from hexmark.base.codec import to_data
from hexmark.base.errors import Refusal
from hexmark.base.shapes import Length
from hexmark.games.marks.rules.clearing import wish_for
from hexmark.games.marks.rules.pool import read_die, read_pool
from hexmark.games.marks.rules.sheet import (
    HD,
    MAX_COUNT,
    MAX_WISHES,
    STAND_IN,
    AtLeastOne,
    Character,
    Count,
    Domain,
    Gain,
    Hp,
    Marks,
    Phase,
    Trick,
    Wish,
    dice_text,
)
from hexmark.games.marks.rules.terms import Terms

_EACH = Length(0, MAX_COUNT * MAX_COUNT)
Words = Annotated[str, Length(0, 1200)]


@dataclass(frozen=True, kw_only=True)
class Figures:
    hd: Words = ""
    hp: Hp | None = None
    marks: Marks = 0
    companions: Count | None = None
    domains: Words = ""
    domain_marks: Annotated[tuple[Marks, ...], _EACH] = ()
    slots: Annotated[tuple[AtLeastOne, ...], _EACH] = ()
    tricks: Words = ""
    # The number of each trick's domain.
    trick_in: Annotated[tuple[AtLeastOne, ...], _EACH] = ()
    trick_marks: Annotated[tuple[Marks, ...], _EACH] = ()
    uses: Annotated[tuple[AtLeastOne, ...], _EACH] = ()


def _words(text: str) -> list[str]:
    return text.lower().replace(",", " ").split()


def _entry(entries: Sequence[int], at: int, default: int) -> int:
    return entries[at] if at < len(entries) else default


def sheet_from(figures: Figures, terms: Terms) -> Character:
    """A rested sheet, so that whoever opens it can buy at once."""
    dice = read_pool(figures.hd, "hd") if figures.hd else terms.starting_hd
    companions = terms.starting_companions if figures.companions is None else figures.companions
    sheet = Character(
        STAND_IN,
        dice,
        hp=dice.maximum if figures.hp is None else figures.hp,
        marks=figures.marks,
        companions=("",) * companions,
        domains=_domains_from(figures, terms),
        phase=Phase.RESTED,
    )
    # Writing it out checks every limit.
    to_data(sheet)
    return sheet


def _domains_from(figures: Figures, terms: Terms) -> tuple[Domain, ...]:
    dice = _words(figures.domains)
    held: list[list[Trick]] = [[] for _ in dice]
    for at, text in enumerate(_words(figures.tricks)):
        home = _entry(figures.trick_in, at, 1)
        if home > len(dice):
            raise Refusal(f"Trick {at + 1} is in domain {home}, which is not given.", "trick_in")
        trick = replace(
            terms.new_trick(len(dice) + at + 1, f"Trick {at + 1}"),
            dice=read_pool(text, "tricks"),
            uses=_entry(figures.uses, at, terms.trick_uses),
            marks=_entry(figures.trick_marks, at, 0),
        )
        held[home - 1].append(trick)
    return tuple(
        Domain(
            at + 1,
            f"Domain {at + 1}",
            read_die(text, "domains"),
            slots=_entry(figures.slots, at, max(terms.domain_slots, len(held[at]))),
            marks=_entry(figures.domain_marks, at, 0),
            tricks=tuple(held[at]),
        )
        for at, text in enumerate(dice)
    )


def figures_of(sheet: Character) -> dict[str, Any]:
    """The fields of `Figures`."""
    tricks = [trick for domain in sheet.domains for trick in domain.tricks]
    return {
        "hd": str(sheet.dice),
        "hp": sheet.hp,
        "marks": sheet.marks,
        "companions": len(sheet.companions),
        "domains": ",".join(map(dice_text, sheet.domains)),
        "domain_marks": tuple(domain.marks for domain in sheet.domains),
        "slots": tuple(domain.slots for domain in sheet.domains),
        "tricks": ",".join(map(dice_text, tricks)),
        "trick_in": tuple(at + 1 for at, each in enumerate(sheet.domains) for _ in each.tricks),
        "trick_marks": tuple(trick.marks for trick in tricks),
        "uses": tuple(trick.uses for trick in tricks),
    }


def _next_label(labels: dict[int, str], kind: str) -> str:
    return f"{kind}{1 + sum(label.startswith(kind) for label in labels.values())}"


def wishes_from(text: str, sheet: Character) -> tuple[Wish, ...]:
    labels = {each.id: each.name.lower().replace(" ", "") for each in sheet.holders()} | {HD: "hd"}
    words = _words(text)
    if len(words) > MAX_WISHES:
        raise Refusal(f"A wish list holds {MAX_WISHES} wishes.")
    for word in words:
        label, _, gain = word.partition("-")
        pool = next((pool for pool in labels if labels[pool] == label), None)
        if pool is None or gain not in list(Gain):
            raise Refusal(f"“{word}” is not a pool of this sheet and a gain, such as hd-size.")
        new_label = _next_label(labels, gain)
        wish = wish_for(sheet, Gain(gain), pool, f"{gain.title()} {new_label.removeprefix(gain)}")
        if wish.new_id is not None:
            labels[wish.new_id] = new_label
        sheet = replace(sheet, wishes=(*sheet.wishes, wish))
    return sheet.wishes


def wishes_text(wishes: Sequence[Wish], sheet: Character) -> str:
    """Every wish must be for a pool that is on the sheet, or wished for before it."""
    labels = {HD: "hd"}
    for holder in list(sheet.holders())[1:]:
        labels[holder.id] = _next_label(labels, holder.kind)
    for wish in wishes:
        if wish.new_id is not None:
            labels[wish.new_id] = _next_label(labels, wish.gain)
    return ",".join(f"{labels[wish.pool]}-{wish.gain}" for wish in wishes)

"""Changing a sheet by hand, at any time and at no price."""

from dataclasses import replace
from typing import Annotated

from hexmark.base.errors import Refusal
from hexmark.base.named_lists import own_name
from hexmark.base.shapes import Between
from hexmark.book.turn import Turn
from hexmark.games.marks.rules.party import Party
from hexmark.games.marks.rules.pool import MAX_DICE, Pool, read_die, read_pool
from hexmark.games.marks.rules.sheet import (
    MAX_COUNT,
    AtLeastOne,
    Character,
    Count,
    Domain,
    Holder,
    Id,
    Marks,
    Name,
    NameOrBlank,
    Note,
    Phase,
    check_hp,
    title,
    without_orphans,
)
from hexmark.games.marks.rules.terms import check_size, terms_of


def set_hp(party: Party, turn: Turn, *, value: int) -> Party:
    check_hp(value, party.sheet.dice, "value")
    return _correct(party, turn, party.sheet.with_hp(value))


def set_marks(party: Party, turn: Turn, *, pool: Id, value: Marks) -> Party:
    return _correct(party, turn, replace(party.sheet.holder(pool), marks=value))


def set_hd_count(party: Party, turn: Turn, *, value: Annotated[int, Between(1, MAX_DICE)]) -> Party:
    return _set_hd(party, turn, replace(party.sheet.dice, count=value))


def set_hd_size(party: Party, turn: Turn, *, sides: int) -> Party:
    dice = replace(party.sheet.dice, sides=sides)
    return _set_hd(party, turn, _sized(party, turn, party.sheet, dice))


def _set_hd(party: Party, turn: Turn, dice: Pool) -> Party:
    return _correct(party, turn, party.sheet.with_hit_dice(dice))


def edit_character(
    party: Party,
    turn: Turn,
    *,
    name: Name,
    dice: str,
    companion_slots: Count,
    companions: tuple[NameOrBlank, ...] = (),
    phase: Phase,
    note: Note = "",
) -> Party:
    hit_dice = _sized(party, turn, party.sheet, read_pool(dice, "dice"))
    named = [each.strip() for each in companions if each.strip()]
    if len(named) > companion_slots:
        raise Refusal("Each companion needs a slot. Rub out a name first.", "companion_slots")
    sheet = replace(
        party.sheet.with_hit_dice(hit_dice),
        name=own_name(name, party.sheets, of=party.chosen),
        companions=(*named, *[""] * (companion_slots - len(named))),
        phase=phase,
        note=note.strip(),
    )
    return _correct(party, turn, sheet)


def edit_domain(
    party: Party, turn: Turn, *, pool: Id, name: Name, dice: str, slots: AtLeastOne
) -> Party:
    domain = party.sheet.holder(pool)
    if not isinstance(domain, Domain):
        raise Refusal("That is not a domain.")
    die = _sized(party, turn, domain, read_die(dice, "dice"))
    edited = replace(domain, name=name.strip(), dice=die, slots=slots)
    edited.validate()
    return _correct(party, turn, edited)


def edit_trick(
    party: Party,
    turn: Turn,
    *,
    pool: Id,
    name: Name,
    dice: str,
    uses: AtLeastOne,
    note: Note = "",
) -> Party:
    trick = party.sheet.trick(pool)
    edited = replace(
        trick,
        name=name.strip(),
        dice=_sized(party, turn, trick, read_pool(dice, "dice")),
        uses=uses,
        used=min(trick.used, uses),
        note=note.strip(),
    )
    return _correct(party, turn, edited)


def add_domain(party: Party, turn: Turn, *, name: Name) -> Party:
    sheet = party.sheet
    if len(sheet.domains) == MAX_COUNT:
        raise Refusal(f"A sheet has room for {MAX_COUNT} domains.", "name")
    domain = terms_of(turn.book, party.options).new_domain(sheet.fresh_id(), name.strip())
    turn.tell(f"{sheet.name}, by hand: added the domain {domain.name}.", "M14")
    return party.put(replace(sheet, domains=(*sheet.domains, domain)))


def erase(party: Party, turn: Turn, *, pool: Id) -> Party:
    """Take a domain or a trick off the sheet, along with the wishes for it."""
    sheet, holder = party.sheet, party.sheet.holder(pool)
    if isinstance(holder, Character):
        raise Refusal("HD cannot be rubbed out.")
    turn.tell(f"{sheet.name}, by hand: rubbed out the {holder.kind} {holder.name}.")
    domains = tuple(
        replace(domain, tricks=tuple(trick for trick in domain.tricks if trick.id != pool))
        for domain in sheet.domains
        if domain.id != pool
    )
    return party.put(without_orphans(replace(sheet, domains=domains, last_roll=None)))


def _sized(party: Party, turn: Turn, holder: Holder, dice: Pool) -> Pool:
    """A size that the pool has already may stay, though the rules no longer offer it."""
    if dice.sides == holder.dice.sides:
        return dice
    return check_size(dice, terms_of(turn.book, party.options).sizes, "dice")


def _correct(party: Party, turn: Turn, edited: Holder) -> Party:
    sheet = party.sheet
    old, new = _tracked(sheet.holder(edited.id)), _tracked(edited)
    changes = [f"{label} {old[label]} → {new[label]}" for label in old if old[label] != new[label]]
    whose = sheet.name if edited.kind == "hd" else f"{sheet.name}'s {title(edited)}"
    turn.tell(f"{whose}, by hand: {', '.join(changes) or 'details saved'}.")
    return party.put(sheet.put(edited))


def _tracked(holder: Holder) -> dict[str, object]:
    if isinstance(holder, Character):
        return {
            "name": holder.name,
            "HD": holder.dice,
            "HP": holder.hp,
            "HD marks": holder.marks,
            "companion slots": len(holder.companions),
            "standing": holder.phase,
        }
    own = {"slots": holder.slots} if isinstance(holder, Domain) else {"uses": holder.uses}
    return {"name": holder.name, "dice": holder.dice, "marks": holder.marks, **own}

"""A sheet as parts that change by themselves, so that two copies of it can be joined."""

from dataclasses import replace

from hexmark.base.codec import to_data
from hexmark.base.lineage import Anatomy, Hand, Part, Parts, all_stamped
from hexmark.base.wording import counted
from hexmark.games.marks.rules.party import Party
from hexmark.games.marks.rules.sheet import Character, Domain, Phase, dice_text, without_orphans

_PHASES = {Phase.NEW: "new", Phase.PLAYING: "in play", Phase.RESTED: "just rested"}


def _described(domain: Domain) -> str:
    tricks = (
        f"{e.name} {e.dice}, {counted(e.marks, 'mark')}, {e.used} of {e.uses} used"
        for e in domain.tricks
    )
    own = f"{domain.name} {dice_text(domain)}, {counted(domain.marks, 'mark')}"
    return "; ".join((f"{own}, {counted(domain.slots, 'slot')}", *tricks))


def _parts(sheet: Character) -> Parts:
    """Who sits out, and the last roll, are each table's own affair."""
    said = {
        "name": ("Name", sheet.name),
        "dice": ("HD", str(sheet.dice)),
        "hp": ("HP", str(sheet.hp)),
        "marks": ("HD marks", str(sheet.marks)),
        "companions": ("Companions", ", ".join(e or "an empty slot" for e in sheet.companions)),
        "wishes": ("Plan", counted(len(sheet.wishes), "wish", "wishes")),
        "phase": ("Standing", _PHASES[sheet.phase]),
        "note": ("Notes", sheet.note),
    }
    own = {key: Part(getattr(sheet, key), *e, getattr(sheet, key)) for key, e in said.items()}
    return own | {str(e.id): Part(e, "Domain", _described(e), e) for e in sheet.domains}


def _made_of(sheet: Character, parts: Parts) -> Character:
    own = {key: each.value for key, each in parts.items() if not key.isdigit()}
    domains = tuple(each.value for key, each in parts.items() if key.isdigit())
    whole = replace(sheet, **own, domains=domains, last_roll=None, hp_held=0)
    whole = without_orphans(whole.with_hit_dice(whole.dice))
    # Writing it out checks that the parts go together.
    to_data(whole)
    return whole


ANATOMY = Anatomy(_parts, _made_of, lambda sheet, name: replace(sheet, name=name))


def stamped(before: Party, after: Party, hand: Hand) -> Party:
    return replace(after, sheets=all_stamped(before.sheets, after.sheets, hand, ANATOMY))

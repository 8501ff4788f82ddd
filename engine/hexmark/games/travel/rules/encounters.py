"""Encounter checks, and what they bring."""

from dataclasses import replace
from typing import Annotated

from hexmark.base.errors import Refusal
from hexmark.base.named_lists import replaced
from hexmark.base.shapes import Length
from hexmark.book.rulebook import Rulebook
from hexmark.book.turn import Turn
from hexmark.games.travel.rules.checks import LONGEST_TEXT, clipped
from hexmark.games.travel.rules.journey import (
    MAX_ENCOUNTERS,
    MAX_SUPPLY,
    WATCH,
    Encounter,
    Index,
    Journey,
    Kind,
    pick,
)
from hexmark.games.travel.rules.numbers import ApUse, number
from hexmark.games.travel.rules.peril_table import PERILS, peril_in, read_count
from hexmark.games.travel.rules.terrain_table import encounter_table
from hexmark.games.travel.rules.wording import spelt
from hexmark.tables.model import same_name

CHANCES = "travel-encounter-chance"
DISPOSITION = "travel-disposition"
DISCOVERIES = "travel-discoveries"
SIGHTINGS = "travel-sightings"
OCCASIONS = (*(errand.label for errand in ApUse), WATCH)


def _chance_cell(book: Rulebook, occasion: str, column: str) -> str:
    table = book.table(CHANCES)
    row = table.named_row(occasion)
    return table.cell(row, column) if row else ""


def disposition_shift(book: Rulebook, occasion: str) -> int:
    """T4: Explore is likelier than usual to bring something good."""
    return book.number(CHANCES, occasion, "Shift") if _chance_cell(book, occasion, "Shift") else 0


def encounter_triggers(turn: Turn, occasion: str, label: str = "Encounter check") -> bool:
    (face,) = turn.dice.numbers(label, 1, number(turn.book, "Encounter die"))
    return face <= turn.book.number(CHANCES, occasion)


def _with_disposition(encounter: Encounter, turn: Turn) -> Encounter:
    rolled = turn.table(DISPOSITION, modifier=disposition_shift(turn.book, encounter.occasion))
    perils = not same_name(_chance_cell(turn.book, encounter.occasion, "Perils"), "no")
    kind: Kind = "meeting"
    if same_name(rolled["Brings"], "discovery"):
        kind = "discovery"
    elif same_name(rolled["Brings"], "peril") and perils:
        kind = "peril"
    manner = rolled["Manner"] if kind == "meeting" else ""
    return replace(
        encounter, kind=kind, disposition=clipped(rolled.in_full(turn.book)), manner=clipped(manner)
    )


def source_table(encounter: Encounter) -> str:
    others = {"peril": PERILS, "discovery": DISCOVERIES, "sighting": SIGHTINGS}
    return others.get(encounter.kind, encounter.table or encounter.terrain.encounters)


def _with_text(state: Journey, encounter: Encounter, turn: Turn) -> tuple[Journey, Encounter]:
    table = encounter_table(state.country(turn.book, encounter.terrain), turn.book)
    encounter = replace(encounter, table="" if table == encounter.terrain.encounters else table)
    rolled, recent = turn.fresh_row(source_table(encounter), state.recent)
    peril = peril_in(rolled, turn) if encounter.kind == "peril" else None
    supply = 0 if peril else read_count(rolled["Supply"])
    told = replace(
        encounter,
        text=clipped(rolled.in_full(turn.book)),
        peril=peril,
        supply=supply,
        rewritten=False,
    )
    return replace(state, recent=recent), told


def _announce(encounter: Encounter, turn: Turn, opening: str = "") -> None:
    mood = f" ({encounter.disposition.lower()})" if encounter.disposition else ""
    parts = [opening, f"{encounter.kind.title()}{mood}:", encounter.text, encounter.warning]
    if encounter.peril:
        parts.append(f"{encounter.peril.stat.label}, needing {spelt(encounter.peril.symbols)}.")
    turn.log(" ".join(filter(None, parts)), source_table(encounter))


def meet(state: Journey, turn: Turn, encounter: Encounter) -> Journey:
    """Roll up an encounter that has been triggered, and put it before the GM."""
    if encounter.kind != "sighting":
        encounter = _with_disposition(encounter, turn)
    state, encounter = _with_text(state, encounter, turn)
    _announce(encounter, turn)
    return with_encounter(state, turn, encounter)


def with_encounter(state: Journey, turn: Turn, encounter: Encounter) -> Journey:
    """When there is no room, the oldest goes, and one that is not waiting before one that is."""
    held = state.encounters
    if len(held) == MAX_ENCOUNTERS:
        oldest = min(range(len(held)), key=lambda at: held[at].waits)
        turn.log(f"To make room, this is set aside: {held[oldest].text}", "T-f")
        held = replaced(held, oldest)
    return replace(state, encounters=(*held, encounter))


def add_encounter(state: Journey, turn: Turn) -> Journey:
    """The GM calls for an encounter, with no check."""
    return meet(state, turn, Encounter("meeting", state.terrain, ApUse.MOVE.label))


def _changed(state: Journey, index: int, *encounters: Encounter) -> Journey:
    return replace(state, encounters=replaced(state.encounters, index, *encounters))


def reroll_encounter(state: Journey, turn: Turn, *, index: Index, mood: bool = False) -> Journey:
    """Roll its entry again, or with `mood` its disposition, which may change its kind."""
    old = new = pick(state.encounters, index, "encounter")
    if mood and old.kind == "sighting":
        raise Refusal("A sighting has no disposition.")
    if mood:
        new = _with_disposition(old, turn)
    if not mood or new.kind != old.kind:
        state, new = _with_text(state, new, turn)
    _announce(new, turn, "Rolled again.")
    return _changed(state, index, new)


def rewrite_encounter(
    state: Journey,
    turn: Turn,
    *,
    index: Index,
    text: Annotated[str, Length(1, LONGEST_TEXT)],
    disposition: Annotated[str, Length(0, 60)] = "",
) -> Journey:
    old = pick(state.encounters, index, "encounter")
    new = replace(
        old,
        rewritten=True,
        text=text.strip(),
        disposition=disposition.strip(),
        manner=old.manner if disposition.strip() == old.disposition else "",
        peril=old.peril and replace(old.peril, text=text.strip()),
    )
    _announce(new, turn, "In the GM's words.")
    return _changed(state, index, new)


def dismiss_encounter(state: Journey, turn: Turn, *, index: Index, avoid: bool = False) -> Journey:
    """T-h: under Stealth the party may avoid an encounter. The GM may set any aside."""
    encounter = pick(state.encounters, index, "encounter")
    if not avoid:
        turn.log(f"The {encounter.kind} is set aside.", source_table(encounter))
    elif encounter.avoidable:
        turn.tell(f"The party avoids the {encounter.kind}.", "T-h")
    else:
        raise Refusal("Only under Stealth does the party get the chance to slip past.")
    return _changed(state, index)


def take_supply(state: Journey, turn: Turn, *, index: Index) -> Journey:
    """T-f: Supply comes from discoveries."""
    found = pick(state.encounters, index, "encounter")
    if not found.supply:
        raise Refusal("There is no Supply here.")
    supply = min(state.supply + found.supply, MAX_SUPPLY)
    turn.tell(f"The party takes {found.supply} Supply, and has {supply}.", "T-f")
    return replace(_changed(state, index, replace(found, supply=0)), supply=supply)

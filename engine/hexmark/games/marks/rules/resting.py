"""Resting one character or the whole party, and the new scene that follows."""

from dataclasses import replace

from hexmark.base.errors import Refusal
from hexmark.base.wording import counted
from hexmark.book.turn import Turn
from hexmark.games.marks.rules.earning import marks_earned
from hexmark.games.marks.rules.party import LastRest, Party
from hexmark.games.marks.rules.recovery import recover
from hexmark.games.marks.rules.sheet import HD, Character, Phase
from hexmark.games.marks.rules.terms import terms_of


def rest(party: Party, turn: Turn) -> Party:
    return _rest(party, turn, party.chosen)


def rest_party(party: Party, turn: Turn) -> Party:
    resting = [place for place, sheet in enumerate(party.sheets) if not sheet.sits_out]
    if not resting:
        raise Refusal("Everyone is sitting out, so there is no one to rest.")
    turn.tell("The party rests for a week or more.", "M1")
    for place in resting:
        party = _rest(party, turn, place, brief=True)
    return party


def _rest(party: Party, turn: Turn, place: int, *, brief: bool = False) -> Party:
    """M1 to M3: roll HD for HP, and open the sheet to change (M-d)."""
    sheet, terms = party.sheets[place], terms_of(turn.book, party.options)
    faces = turn.dice.numbers(f"{sheet.name}'s HD", sheet.dice.count, sheet.dice.sides)
    hp = recover(sheet.hp, sheet.dice, sum(faces), terms.low_roll_hp)
    if brief:
        change = f"full at {hp}" if hp == sheet.hp else f"{sheet.hp} to {hp}"
        turn.tell(f"{sheet.name}: HP {change}.", "M2")
    else:
        outcome = _outcome(sheet, sum(faces), hp)
        turn.tell(f"{sheet.name} rests and rolls {sum(faces)}{outcome}", "M2")
    rested = replace(sheet.with_hp(hp), phase=Phase.RESTED, last_roll=None)
    if party.options.rest_marks and (earned := marks_earned(sheet.dice, faces, terms)):
        turn.tell(f"The resting roll earns {sheet.name} {counted(earned, 'HD mark')}.", "M-c")
        rested = rested.add_marks(HD, earned)
    return replace(party.put(rested, place), last_rest=LastRest(sheet.dice, sheet.hp, faces))


def _outcome(sheet: Character, rolled: int, hp: int) -> str:
    if hp == sheet.hp:
        return f": HP is already full at {hp}."
    if rolled > sheet.hp:
        return f": HP rises from {sheet.hp} to {hp}."
    return f", which does not beat {sheet.hp}: HP rises by {hp - sheet.hp} to {hp}."


def new_scene(party: Party, turn: Turn) -> Party:
    """M-d: for everyone, the clearing of marks closes and trick uses renew."""
    turn.tell("A new scene begins, and every trick's uses are renewed.", "M-d")
    return replace(party, sheets=tuple(map(_renewed, party.sheets)))


def _renewed(sheet: Character) -> Character:
    for domain in sheet.domains:
        for trick in domain.tricks:
            if trick.used:
                sheet = sheet.put(replace(trick, used=0))
    return replace(sheet, phase=Phase.PLAYING, last_roll=None)

"""M14: a new character."""

from hexmark.base.named_lists import own_name
from hexmark.base.wording import counted
from hexmark.book.turn import Turn
from hexmark.games.marks.rules.party import Party, check_room, join
from hexmark.games.marks.rules.sheet import Character, Name, Phase
from hexmark.games.marks.rules.terms import Terms, terms_of


def roll_character(name: str, turn: Turn, terms: Terms) -> Character:
    """M14: roll HD for HP, and make up for a low roll with domains."""
    hit_dice = terms.starting_hd
    hp = sum(turn.dice.numbers(f"{name}'s starting HP", hit_dice.count, hit_dice.sides))
    numbers = range(1, terms.hp_plus_domains - hp + 1)
    domains = tuple(terms.new_domain(number, f"Domain {number}") for number in numbers)
    turn.tell(f"{name} starts out with {hp} HP and {counted(len(domains), 'domain')}.", "M14")
    companions = ("",) * terms.starting_companions
    return Character(name, hit_dice, hp, companions=companions, domains=domains, phase=Phase.NEW)


def new_character(party: Party, turn: Turn, *, name: Name) -> Party:
    check_room(party, 1)
    sheet = roll_character(own_name(name, party.sheets), turn, terms_of(turn.book, party.options))
    return join(party, Party((sheet,)))

"""The people whom the party meets. Each column of their table is one trait."""

from zlib import crc32

from hexmark.book.turn import Turn
from hexmark.games.city.rules.state import Npc, Trait
from hexmark.tables.model import same_name

PEOPLE = "city-npcs"

_NAMES = ("Name", "Surname")
_PHRASES = {"role": "{}", "want": "wants {}"}


def roll_trait(turn: Turn, label: str) -> Trait:
    return Trait(label, turn.table(PEOPLE, column=label, label=f"The NPC: {label}").text)


def roll_traits(turn: Turn) -> tuple[Trait, ...]:
    return tuple(roll_trait(turn, label) for label in turn.book.table(PEOPLE).columns)


def _name_traits(npc: Npc) -> list[Trait]:
    """A table with no column of names is taken to start with one."""
    named = [each for each in npc.traits if any(same_name(each.label, name) for name in _NAMES)]
    return named or [npc.traits[0]]


def name_of(npc: Npc) -> str:
    return " ".join(each.text for each in _name_traits(npc) if each.text) or "A stranger"


def key_of(npc: Npc) -> str:
    """Tells them from the others on their card, whoever is struck off meanwhile."""
    traits = "\n".join(trait.text for trait in npc.traits)
    return f"{npc.day}-{npc.level}-{crc32(traits.encode()):08x}"


def about(npc: Npc) -> str:
    """All but the name, as sentences: "Locksmith. Wants an alibi. Attitude: brisk."."""
    if npc.description:
        return npc.description
    names = _name_traits(npc)
    phrases = (
        _PHRASES[each.label.lower()].format(each.text)
        if each.label.lower() in _PHRASES
        else f"{each.label}: {each.text}"
        for each in npc.traits
        if each.text and each not in names
    )
    return " ".join(as_sentence(phrase) for phrase in phrases)


def as_sentence(text: str) -> str:
    stop = "" if text.endswith((".", "!", "?", "…", "”", '"')) else "."
    return f"{text[:1].upper()}{text[1:]}{stop}"

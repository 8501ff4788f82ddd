"""The party that a first visit opens on."""

from hexmark.book.turn import Turn
from hexmark.games.marks.rules.party import Party
from hexmark.games.marks.rules.pool import Pool
from hexmark.games.marks.rules.sheet import Character, Domain, Trick


def sample_party(_turn: Turn, _seed: str) -> Party:
    d6, d8 = Pool(1, 6), Pool(1, 8)
    riposte = Trick(2, "Riposte", Pool(2, 6), 2, marks=4, note="Answer a missed blow at once.")
    papers = Trick(4, "False papers", d6, 1, marks=3, note="You have just the letter for this.")
    mirela = Character(
        "Mirela",
        Pool(2, 6),
        hp=3,
        marks=7,
        companions=("Purser, a jackdaw",),
        domains=(
            Domain(1, "Duelling", d8, 1, marks=3, tricks=(riposte,)),
            Domain(3, "Forgery", d6, 2, marks=6, tricks=(papers,)),
        ),
    )
    shoulder = Trick(2, "Shoulder first", d8, 1, marks=2, note="No door is quite shut.")
    crake = Character(
        "Crake",
        Pool(3, 8),
        hp=11,
        marks=12,
        companions=("", ""),
        domains=(Domain(1, "Brawling", d8, 1, marks=5, tricks=(shoulder,)),),
    )
    wind = Trick(2, "Whistle up a wind", d6, 1, note="It comes, though not always from astern.")
    odo = Character(
        "Odo",
        d6,
        hp=4,
        marks=1,
        companions=("",),
        domains=(Domain(1, "Weather lore", d6, 1, tricks=(wind,)), Domain(3, "Cookery", d6, 1)),
    )
    return Party((mirela, crake, odo))

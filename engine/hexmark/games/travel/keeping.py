"""What Keep takes from a link to the travel tool."""

from dataclasses import replace

from hexmark.base.wording import counted, listed
from hexmark.games.travel.rules.checks import Check, Roller
from hexmark.games.travel.rules.journey import Journey
from hexmark.games.travel.rules.start import carried_over
from hexmark.host.contract import Keeping


def keeps(mine: Journey, shown: Journey, kind: str) -> list[Keeping[Journey]]:
    if shown.handout:
        earlier = "the players’ map that you kept before" if mine.handout else ""
        kept = replace(mine, handout=shown.handout)
        return [Keeping("Keep this map", kept, "this players’ map", earlier)]
    journey, party = _journey(shown, "the"), _party(shown, "the")
    my_journey, my_party = _journey(mine, "your"), _party(mine, "your")
    if mine.handout:
        my_journey = f"the players’ map that you kept, {my_journey}"
    whole = Keeping("Keep it all", shown, f"{journey} and {party}", f"{my_journey} and {my_party}")
    if kind in ("world", "journey"):
        kept = replace(shown, party=carried_over(mine.party), check=None, faced=None)
        world = Keeping("Keep the world, with my party", kept, journey, my_journey, party)
        return [whole] if kept.party == shown.party else [whole, world]

    # The other kinds are shown in a world of no importance, until someone travels in it.
    travelled = shown.known.size > 1 or shown.day > 1 or shown.world.markings or shown.encounters
    roll = ", and the roll under way" if mine.check else ""
    alone = Keeping(
        "Keep only the party",
        replace(
            mine, party=shown.party, options=shown.options, check=None, faced=None, party_sent=True
        ),
        f"{party} and its options",
        f"{my_party} and its options{roll}",
        journey if travelled else "the roll" if shown.check else "",
    )
    if kind == "party" and not alone.leaves:
        return [alone]
    if shown.check is None or mine.check:
        return [whole, alone]
    check = Check(shown.check.kind, shown.check.peril, tuple(map(Roller, mine.present)))
    posed = replace(mine, check=check)
    pose = Keeping("Set this roll for my party", posed, "what the roll needs", leaves=party)
    return [whole, pose, alone] if shown.check.rolled or travelled else [pose, whole, alone]


def _journey(state: Journey, whose: str) -> str:
    known = counted(state.known.size, "hex", "hexes")
    return f"{whose} journey of {counted(state.day, 'day')} ({known} known)"


def _party(state: Journey, whose: str) -> str:
    return f"{whose} party ({listed(each.name for each in state.party)})"

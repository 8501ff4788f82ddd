"""What Keep takes from a link to the city."""

from dataclasses import replace

from hexmark.base.wording import counted, listed
from hexmark.games.city.rules.founding import rested
from hexmark.games.city.rules.state import City
from hexmark.host.contract import Keeping


def keeps(mine: City, shown: City, kind: str) -> list[Keeping[City]]:
    if shown.has_handout:
        kept = replace(mine, handout=shown.handout, dungeon_handout=shown.dungeon_handout)
        earlier = "the players’ map that you kept before" if mine.has_handout else ""
        return [Keeping("Keep this map", kept, "this players’ map", earlier)]
    game, party = _game(shown, "the"), _party(shown, "the")
    my_game, my_party = _game(mine, "your"), _party(mine, "your")
    if mine.has_handout:
        my_game = f"the players’ map that you kept, {my_game}"
    whole = Keeping("Keep it all", shown, f"{game} and {party}", f"{my_game} and {my_party}")
    if kind == "party":
        kept = replace(mine, members=shown.members, options=shown.options, party_sent=True)
        # A party is shown in a city of no importance, until someone plays in it.
        played = shown.turned or shown.sites or shown.night or shown.late or shown.day > 1
        played = played or shown.at != "home"
        takes, replaces = f"{party} and its options", f"{my_party} and its options"
        alone = Keeping("Keep only the party", kept, takes, replaces, game if played else "")
        return [whole, alone] if played else [alone]
    kept = replace(shown, members=rested(mine.members))
    board = Keeping("Keep the city, with my party", kept, game, my_game, party)
    return [whole] if kept == shown else [whole, board]


def _game(city: City, whose: str) -> str:
    sites = city.sites.values()
    held = {
        "note": sum(bool(site.notes) for site in sites),
        "NPC": sum(len(site.npcs) for site in sites),
        "dungeon": sum(len(site.dungeons) for site in sites),
    }
    parts = [f"day {city.day}", *(counted(count, what) for what, count in held.items() if count)]
    return f"{whose} city ({', '.join(parts)})"


def _party(city: City, whose: str) -> str:
    return f"{whose} party ({listed(who.name for who in city.members)})"

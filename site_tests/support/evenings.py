"""Plays each chapter for an evening, as a table would."""

from contextlib import suppress

from hexmark.base.errors import Refusal
from hexmark.dice.streams import Stream

NOTE = "The caretaker saw them, and will tell Mrs Pell."


def crawl(player, tool, rooms, seed, *, real_dice=False):
    """Opens exits at random, until the dungeon on show has so many rooms or no more."""
    stream = Stream(seed, "crawl")
    while True:
        state = player.state(tool)
        dungeon = state.dungeon if tool == "dungeon" else state.here.dungeons[state.inside].crawl
        if len(dungeon.key) > rooms or dungeon.next_kind is None:
            return
        if dungeon.next_kind == "bonus" and not dungeon.boss_beaten:
            player.act(tool, "beat_boss")
        way = stream.choice([way for way in dungeon.plan.exits if way.unexplored])
        dice, exit_ = [] if real_dice else None, {"room": way.room, "side": way.side}
        while "ask" in (reply := player.act(tool, "open_exit", dice=dice, **exit_)):
            dice += [1 + stream.below(die["sides"]) for die in reply["wanted"]]


def in_the_city(player, seed, days=3):
    """Some twenty scenes, a note a day, and a dungeon."""
    stream = Stream(seed, "city")
    player.act("city", "deal_city", seed=seed)
    for day in range(days):
        for place in ("station", stream.choice(["a1", "c3", "e5"])):
            player.act("city", "move", to=place)
        if not day:
            player.act("city", "reroll_scene", kind="dungeon")
            player.act("city", "enter_dungeon", dungeon=0)
            crawl(player, "city", 8, seed)
            player.act("city", "leave_dungeon")
        for _ in range(40):
            with suppress(Refusal):
                player.act("city", "move", to=stream.choice(player.state("city").turned))
        player.act("city", "write_notes", place=player.state("city").at, notes=f"{day}. {NOTE}")
        player.act("city", "end_day")
        player.act("city", "sleep")


def on_the_road(player, seed, days=6):
    """With a note a day, and nothing that waits ever dismissed."""
    stream = Stream(seed, "road")
    player.act("travel", "new_world", seed=seed)
    player.act("travel", "correct", what="supply", value=days)
    for day in range(days):
        for action in ("move", "scout", "move", stream.choice(["move", "explore"])):
            player.act("travel", action, direction=stream.choice(["east", "south-east"]))
        q, r = player.state("travel").known.party
        player.act("travel", "note_hex", q=q, r=r, note=f"{day}. {NOTE}")
        player.act("travel", "make_camp")
        player.act("travel", "break_camp")

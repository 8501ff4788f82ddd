from random import Random

import pytest

from hexmark.base.codec import from_data, to_data
from hexmark.book.options import set_option, switches
from hexmark.games.city.rules.actions import ACTIONS
from hexmark.games.city.rules.dungeons import crawl_of
from hexmark.games.city.rules.founding import new_city
from hexmark.games.city.rules.places import BASES, PLACES
from hexmark.games.city.rules.scenes import is_settled
from hexmark.games.city.rules.state import City
from hexmark.games.city.rules.streets import open_steps, streets_of
from support.rules import turn_with


def in_a_dungeon(crawl):
    if crawl.plan.boss_room in crawl.seen and not crawl.boss_beaten:
        return [("beat_boss", {})]
    exits = [way for way in crawl.plan.exits if way.unexplored and crawl.next_kind]
    return [("open_exit", {"room": way.room, "side": way.side}) for way in exits]


def legal_actions(city, book):
    if crawl := crawl_of(city):
        return [*in_a_dungeon(crawl), ("leave_dungeon", {})]
    if city.night:
        return [("choose_downtime", {"member": 0, "slot": 0, "row": 1}), ("sleep", {})]
    steps = [step for step in open_steps(city, streets_of(city, book)) if step.cost <= city.shifts]
    actions = [("move", {"to": step.to, "free": step.way == "free"}) for step in steps] * 3
    if city.scene and not is_settled(city):
        actions += [("reroll_scene", {}), ("reroll_level", {})]
    if city.at in BASES and city.at not in city.encountered:
        actions.append(("take_encounter", {}))
    if city.here.dungeons:
        actions.append(("enter_dungeon", {"dungeon": 0}))
    if city.shifts < 3 or not steps:
        actions.append(("end_day", {"decline_route": True}))
    return actions


@pytest.mark.long
def test_a_random_player_lives_a_thousand_days(book, player):
    chance, turn = Random(1), turn_with(book)
    city = new_city(turn, "ember")
    layout, mornings, used = city.layout, set(), set()
    while city.day <= 1000:
        name, arguments = chance.choice(legal_actions(city, book))
        turn.entries.clear()
        before, city = city, ACTIONS[name](city, turn, **arguments)
        used.add(name)
        assert turn.entries and all(entry.rule for entry in turn.entries)
        assert 0 <= city.shifts <= 10 and set(before.turned) <= set(city.turned)
        city.validate()
        if name == "sleep":
            mornings.add((city.shifts, city.late))
            switch = chance.choice(switches(city.options))
            city = set_option(city, turn, name=switch.name, on=not switch.on)
        if chance.random() < 0.005:
            player.put("city", city)
            assert 'data-stat="Shifts"' in player.html("city", target=chance.choice(PLACES))
    assert (city.layout, len(city.turned)) == (layout, 25)
    assert mornings == {(10, False), (8, True)}
    assert {"beat_boss", "take_encounter", "choose_downtime"} <= used
    assert from_data(City, to_data(city)) == city

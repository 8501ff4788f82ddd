"""What the GM sets or rolls again changes that one thing, and the journal says which way."""

from dataclasses import replace

import pytest

from hexmark.base.errors import Refusal
from hexmark.games.city.rules import corrections
from hexmark.games.city.rules import party as members
from hexmark.games.city.rules.downtime import activity_in, choose_downtime
from hexmark.games.city.rules.nights import end_day, sleep
from hexmark.games.city.rules.notebook import forget_npc
from hexmark.games.city.rules.scenes import open_scene, reroll_scene, reroll_trait
from hexmark.games.city.rules.state import Activity
from support.city import city_at, with_table
from support.rules import turn_with

NPC, DUNGEON = 7, 19


def told(book, action, city, **arguments):
    turn = turn_with(book)
    return action(city, turn, **arguments), " ".join(entry.text for entry in turn.entries)


@pytest.mark.parametrize(
    ("action", "arguments", "changes", "words"),
    [
        (corrections.set_shifts, {"value": 4}, {"shifts": 4}, "Shifts, 10 to 4"),
        (corrections.set_day, {"value": 9}, {"day": 9}, "day 9"),
        (corrections.set_trips, {"base": "home", "value": 3}, {"home_trips": 3}, "Home, 1 to 3"),
        (corrections.set_trips, {"base": "work", "value": 3}, {"work_trips": 3}, "Work, 1 to 3"),
        (corrections.set_late, {"on": True}, {"late": True}, "is Exhausted"),
        (corrections.set_late, {"on": False}, {}, "is not Exhausted"),
        (corrections.turn_up, {"place": "b4"}, {"turned": ("b4",)}, "turned up"),
    ],
)
def test_a_correction_to_the_city(book, action, arguments, changes, words):
    city = city_at(book)
    after, journal = told(book, action, city, **arguments)
    assert after == replace(city, **changes) and words in journal


@pytest.mark.parametrize(
    ("action", "arguments", "changes", "words"),
    [
        (members.set_interrupted, {"on": True}, {"interrupted": True}, "is Exhausted"),
        (members.set_interrupted, {"on": False}, {}, "is not Exhausted"),
        (members.sit_out, {"on": True}, {"sits_out": True}, "sits out"),
        (members.sit_out, {"on": False}, {}, "is back"),
        (members.set_resource, {"resource": "water", "value": 2}, {"water": 2}, "water, 5 to 2"),
        (members.set_resource, {"resource": "rations", "value": 2}, {"rations": 2}, "5 to 2"),
        (members.rename_member, {"name": "Ines"}, {"name": "Ines"}, "Marek is now called Ines"),
    ],
)
def test_a_correction_to_one_member(book, action, arguments, changes, words):
    first, second, third = city_at(book).members
    after, journal = told(book, action, city_at(book), member="Marek", **arguments)
    assert after.members == (first, replace(second, **changes), third) and words in journal


def test_c9_the_journal_names_the_activity_or_the_lack_of_one(book):
    book = with_table(book, "city-downtime", "d1 | Activity | Effect", "1 | Darn | Warm feet.")
    night, slot = city_at(book, night=True), {"member": 0, "slot": 1}
    assert told(book, choose_downtime, night, row=0, **slot)[1].endswith(": Darn. Warm feet.")
    assert told(book, choose_downtime, night, **slot)[1] == "Juno leaves an activity free."


@pytest.mark.parametrize(
    ("was_late", "at", "cured"), [(True, "home", True), (True, "b2", False), (False, "home", False)]
)
def test_cf_a_cure_for_lateness_is_told_only_when_there_is_one(book, was_late, at, cured):
    city = city_at(book, at, late=was_late, shifts=0, home_trips=0, work_trips=0)
    assert ("no longer Exhausted" in told(book, end_day, city)[1]) == cured


def test_one_trait_is_rolled_again_and_the_others_stay_in_place(book):
    rows = ("d2 | Name | Role | Want", "1 | Ada | cook | sleep", "2 | Bo | spy | fame")
    book = with_table(book, "city-npcs", *rows)
    city = open_scene(city_at(book, "c2"), turn_with(book, 1, NPC, 1, 1, 1))
    rolled = [reroll_trait(city, turn_with(book, 2), trait=at).here.npcs for at in range(3)]
    assert [" ".join(each.text for each in npc.traits) for (npc,) in rolled] == [
        "Bo cook sleep",
        "Ada spy sleep",
        "Ada cook fame",
    ]
    for trait in (-1, 3):
        with pytest.raises(Refusal, match="no such part"):
            reroll_trait(city, turn_with(book), trait=trait)


def test_forgetting_someone_met_earlier_leaves_a_scene_of_another_kind(book):
    city = open_scene(city_at(book, "c2"), turn_with(book, 1, NPC, then_roll=True))
    city = open_scene(city, turn_with(book, 1, 1, 1))
    assert forget_npc(city, turn_with(book), place="c2", npc=0).scene.kind == "quiet"


def test_the_journal_closes_one_day_and_opens_the_next(book):
    _, journal = told(book, sleep, city_at(book, night=True, day=5))
    assert "after day 5." in journal and journal.endswith("Day 6 begins with 10 Shifts.")


@pytest.mark.parametrize(("face", "found"), [(NPC, "npcs"), (DUNGEON, "dungeons")])
def test_a_scene_rolled_away_takes_only_its_own_find_off_the_card(book, face, found):
    city = city_at(book, "c2")
    for level in (1, 2, 3):
        city = open_scene(city, turn_with(book, level, face, then_roll=True))
    after = reroll_scene(city, turn_with(book), kind="quiet")
    assert [each.level for each in getattr(after.here, found)] == [3, 4]


def test_c9_an_activity_s_effect_is_every_other_column(book):
    header = "d1 | Where | Activity | Effect"
    table = with_table(book, "own", header, "1 | Indoors. | Darn | Warm feet.").table("own")
    assert activity_in(table, table.rows[0].cells) == Activity("Darn", "Indoors. Warm feet.")

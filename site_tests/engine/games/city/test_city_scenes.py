import pytest

from hexmark.base.errors import Refusal
from hexmark.games.city.rules import people
from hexmark.games.city.rules.actions import ACTIONS
from hexmark.games.city.rules.dungeons import crawl_of, enter_dungeon, leave_dungeon
from hexmark.games.city.rules.moves import move
from hexmark.games.city.rules.nights import end_day, sleep
from hexmark.games.city.rules.notebook import forget_npc, write_notes
from hexmark.games.city.rules.scenes import (
    encounter_table,
    open_scene,
    reroll_level,
    reroll_scene,
    reroll_trait,
    take_encounter,
    write_scene,
)
from support.city import city_at, walk, with_table
from support.rules import turn_with

NPC, DUNGEON = 7, 19


def entered(book, *dice):
    """The party steps into the Park at C2."""
    return move(city_at(book, "c3"), turn_with(book, *dice, then_roll=True), to="c2")


def first_cell(book, table_id, row):
    return book.table(table_id).rows[row - 1].cells[0]


def test_c8_the_level_is_1d4_plus_2(book):
    assert [entered(book, face).scene.level for face in (1, 2, 3, 4)] == [3, 4, 5, 6]


def test_c12_the_points_of_interest_on_a_d20(book):
    kinds = [entered(book, 1, face).scene.kind for face in range(1, 21)]
    assert kinds == ["quiet"] * 3 + ["clue"] * 3 + ["npc"] * 5 + ["encounter"] * 7 + ["dungeon"] * 2


def test_c12_every_district_and_place_has_its_own_table(book):
    names = [row.cells[0] for row in book.table("city-deck").rows]
    tables = {encounter_table(book, name) for name in [*names, "Subway Station", "Home", "Work"]}
    assert len(tables) == 14
    assert all(len(book.table(table).rows) >= 12 for table in tables)
    assert entered(book, 1, 12, 1).scene.text == first_cell(book, "city-encounters-park", 1)


def test_c_g_every_entry_rolls_a_new_scene(book):
    city = walk(entered(book, 1, NPC), book, "c1")
    again = move(city, turn_with(book, 4, 4, 2), to="c2")
    assert (again.scene.level, again.scene.text) == (6, first_cell(book, "city-clues", 2))
    assert len(again.here.npcs) == 1


def test_c_g_the_station_rolls_a_level_and_its_own_encounter(book):
    city = move(city_at(book), turn_with(book, 2, 1, then_roll=True), to="station")
    assert city.scene.level == 4
    assert city.scene.text[:20] == first_cell(book, "city-encounters-subway-station", 1)[:20]


def test_c_g_home_and_work_offer_one_encounter_a_day(book):
    turn = turn_with(book)
    city = take_encounter(walk(take_encounter(city_at(book), turn), book, "work"), turn)
    city = walk(city, book, "home")
    assert city.scene is None
    with pytest.raises(Refusal, match="Home has had its encounter today"):
        take_encounter(city, turn)
    assert take_encounter(sleep(end_day(city, turn), turn), turn).scene.kind == "encounter"
    with pytest.raises(Refusal, match="Only Home and Work"):
        take_encounter(city_at(book, "c3"), turn)


def test_each_column_of_an_npc_is_rolled_apart_and_can_be_rolled_again(book):
    city = entered(book, 3, NPC, 1, 2, 3, 4, 5)
    rows = [row.cells for row in book.table("city-npcs").rows]
    (npc,) = city.here.npcs
    assert [trait.text for trait in npc.traits] == [rows[at][at] for at in range(5)]
    assert people.name_of(npc) == f"{rows[0][0]} {rows[1][1]}"
    assert f"Wants {rows[3][3]}." in people.about(npc)

    city = reroll_level(reroll_trait(city, turn_with(book, 20), trait=3), turn_with(book, 1))
    (changed,) = city.here.npcs
    assert (changed.level, changed.traits[3].text) == (3, rows[19][3])
    assert changed.traits[:3] == npc.traits[:3]


def test_a_scene_that_is_rolled_away_keeps_its_level_and_leaves_nothing_listed(book):
    city = reroll_scene(entered(book, 4, NPC), turn_with(book, DUNGEON, 1))
    assert (city.scene.level, len(city.here.npcs), len(city.here.dungeons)) == (6, 0, 1)
    city = reroll_scene(city, turn_with(book, 3), kind="clue")
    assert city.scene.text == first_cell(book, "city-clues", 3)
    assert city.here.is_blank


def test_the_gm_may_write_the_scene(book):
    turn = turn_with(book)
    city = write_scene(entered(book, 1, DUNGEON), turn, level=9, text=" A hatch. ")
    assert [(found.level, found.entrance) for found in city.here.dungeons] == [(9, "A hatch.")]
    with pytest.raises(Refusal) as refusal:
        write_scene(city, turn, level=9, text=" ")
    assert refusal.value.field == "text"
    city = write_scene(entered(book, 1, NPC), turn, level=2, traits=("Bo", "", "cook", "tea", ""))
    assert turn.entries[-1].text == "NPC, level 2: Bo. Cook. Wants tea."
    assert forget_npc(city, turn, place="c2", npc=0).scene is None


def test_notes_stay_with_their_card(book):
    city = write_notes(city_at(book), turn_with(book), place="e5", notes="Owes us.")
    assert walk(city, book, "station", "e5").here.notes == "Owes us."


def test_c_h_d_g_a_dungeon_takes_the_level_costs_nothing_and_is_resumed(book):
    turn = turn_with(book)
    city = enter_dungeon(entered(book, 4, DUNGEON), turn, dungeon=0)
    city = ACTIONS["open_exit"](city, turn, room=0, side="north")
    crawl = crawl_of(city)
    assert (crawl.level, crawl.seen, city.shifts) == (6, (0, 1), 9)
    with pytest.raises(Refusal, match="Leave it first"):
        walk(city, book, "c3")

    city = leave_dungeon(city, turn)
    with pytest.raises(Refusal, match="stays as it is"):
        reroll_scene(city, turn)
    with pytest.raises(Refusal, match="not in a dungeon"):
        ACTIONS["beat_boss"](city, turn)
    city = sleep(end_day(city, turn), turn)
    with pytest.raises(Refusal, match="no such dungeon"):
        enter_dungeon(city, turn, dungeon=0)
    city = enter_dungeon(walk(city, book, "station", "c3", "c2"), turn, dungeon=0)
    assert crawl_of(city) == crawl


def test_tables_of_the_gms_own_need_only_one_column(book):
    book = with_table(book, "city-npcs", "d2 | Result", "1 | Old Tom", "2 | Young Tom")
    assert people.name_of(entered(book, 1, NPC, 2).here.npcs[0]) == "Young Tom"
    book = with_table(book, "city-points-of-interest", "d2 | Result", "1 | A riot", "2 | An NPC")
    assert entered(book, 1, 1).scene.text == "A riot"
    assert entered(book, 1, 2).scene.kind == "npc"


@pytest.mark.parametrize("at", [0, 1, 2])
def test_forgetting_an_npc_keeps_the_others_and_ends_only_their_own_scene(book, at):
    city = city_at(book, "c2")
    for level in (1, 2, 3):
        city = open_scene(city, turn_with(book, level, NPC, then_roll=True))
    met = city.here.npcs
    after = forget_npc(city, turn_with(book), place="c2", npc=people.key_of(met[at]))
    assert after.here.npcs == met[:at] + met[at + 1 :]
    assert after.scene == (None if at == 2 else city.scene)

"""A terrain's or a district's encounters do not repeat while its table has others."""

import pytest

from support.player import Player


def met_on_the_road(player, dice=()):
    player.act("travel", "add_encounter", dice=[3, 3, *dice], then_roll=True)
    return player.state("travel").encounters[-1].text[-30:]


def met_in_the_city(player, dice=()):
    if player.state("city").at == "home":
        player.act("city", "move", to="station", dice=[1, *dice], then_roll=True)
    else:
        player.act("city", "reroll_scene", kind="encounter", dice=dice, then_roll=True)
    return player.state("city").scene.text[-30:]


@pytest.mark.parametrize(
    ("meet", "table"),
    [
        (met_on_the_road, "travel-encounters-settlement"),
        (met_in_the_city, "city-encounters-subway-station"),
    ],
)
def test_every_row_comes_up_before_any_comes_again_and_real_dice_stand(book, meet, table):
    rows, player, met = len(book.table(table).rows), Player(book), []
    for _ in range(3 * rows):
        met.append(meet(player := player.reloaded()))
    assert len(set(met[:rows])) == rows
    assert all(text not in met[max(0, at - rows // 2) : at] for at, text in enumerate(met))
    assert meet(player, [5]) == meet(player, [5])

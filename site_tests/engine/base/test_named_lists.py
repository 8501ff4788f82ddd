"""The list and name helpers that every party shares."""

from collections import namedtuple

import pytest

from hexmark.base.codec import arguments_for
from hexmark.base.errors import Refusal
from hexmark.base.named_lists import Who, handle, own_name, place_of, require_room, unused_name

Someone = namedtuple("Someone", "name")


def party(*names):
    return tuple(map(Someone, names))


def test_a_handle_finds_its_own_member_whatever_the_names():
    roster = party("2", "Bramwell", "bramwell", "Old Tam", "Old Tam", "0")
    assert [place_of(roster, handle(roster, at)) for at in range(6)] == [0, 1, 2, 3, 4, 5]
    assert place_of(roster, " old  TAM") == 3
    assert (place_of(roster, 2), place_of(roster, "2"), place_of(roster, "1")) == (2, 0, 1)


@pytest.mark.parametrize("name", ["2", "Ash"])
def test_the_handle_of_one_who_has_left_finds_nobody_else(name):
    roster = party(name, "Bo", "Cy", "Di")
    with pytest.raises(Refusal, match=f"no member called {name} now"):
        place_of(roster[1:], handle(roster, 0))


@pytest.mark.parametrize("place", [-1, 1, "1"])
def test_a_place_off_the_list_is_refused(place):
    with pytest.raises(Refusal, match="no such member"):
        place_of(party("Ash"), place)


def test_names_are_equal_whatever_their_case_or_spacing():
    roster = party("Old Tam", "old tam", "Ash")
    with pytest.raises(Refusal, match="already called Old Tam"):
        own_name("OLD  TAM ", roster, of=2)
    assert own_name("old tam", roster, of=1) == "old tam"
    assert own_name(" ASH ", roster, of=2) == "ASH"
    assert unused_name("ash", (*roster, *party("ASH 2")), 24) == "ash 3"
    assert unused_name("Old Tam", roster, 7) == "Old T 2"


def test_a_full_party_has_no_room():
    require_room(party("Ash"), 2)
    with pytest.raises(Refusal, match="at most 2"):
        require_room(party("Ash"), 2, more=2)


def test_an_argument_stays_a_name_or_a_place():
    def act(*, member: Who, other: Who | None = None): ...

    assert arguments_for(act, {"member": "2", "other": 2}) == {"member": "2", "other": 2}
    assert arguments_for(act, {"member": 0, "other": ""}) == {"member": 0, "other": None}
    for bad in (True, 1.5, " ", None):
        with pytest.raises(Refusal):
            arguments_for(act, {"member": bad})

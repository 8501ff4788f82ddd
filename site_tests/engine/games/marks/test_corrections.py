import pytest

from hexmark.base.codec import from_data, from_json, to_data, to_json
from hexmark.base.errors import Refusal
from hexmark.games.marks.rules import corrections
from hexmark.games.marks.rules.party import Party, join, remove_sheet
from hexmark.games.marks.rules.sheet import Phase
from support.rules import turn_with
from support.sheets import LUNGE, SWORDS, party


def test_a_correction_says_what_changed(book):
    turn = turn_with(book)
    state = corrections.edit_trick(party(), turn, pool=LUNGE, name="Lunge", dice="2D8", uses=3)
    assert str(state.sheet.trick(LUNGE).dice) == "2d8"
    assert turn.entries[0].text == "Wren's Lunge, by hand: dice 1d6 → 2d8, uses 1 → 3."


def test_smaller_hit_dice_bring_hp_down_with_them(book):
    assert corrections.set_hd_count(party(hp=11), turn_with(book), value=1).sheet.hp == 6


@pytest.mark.parametrize(
    ("action", "arguments", "field", "reason"),
    [
        ("set_hp", {"value": 13}, "value", "from 0 to 12"),
        ("set_hp", {"value": -1}, "value", "from 0 to 12"),
        ("set_hd_size", {"sides": 20}, "dice", "d10 or d12"),
        ("edit_domain", {"pool": SWORDS, "name": "S", "dice": "2d6", "slots": 2}, "dice", "single"),
        ("edit_domain", {"pool": SWORDS, "name": "S", "dice": "d6", "slots": 1}, "slots", "a slot"),
        ("edit_trick", {"pool": LUNGE, "name": "L", "dice": "0d6", "uses": 1}, "dice", "1 to 20"),
        (
            "edit_character",
            {
                "name": "W",
                "dice": "d6",
                "companion_slots": 0,
                "companions": ("Dog",),
                "phase": Phase.NEW,
            },
            "companion_slots",
            "needs a slot",
        ),
    ],
)
def test_bad_input_is_refused_by_its_field(book, action, arguments, field, reason):
    with pytest.raises(Refusal, match=reason) as refused:
        getattr(corrections, action)(party(), turn_with(book), **arguments)
    assert refused.value.field == field


def test_removing_a_sheet_keeps_the_chosen_one_open(book):
    state = remove_sheet(join(party(), party(name="Ash")), turn_with(book), sheet=0)
    assert state.sheet.name == "Ash"
    with pytest.raises(Refusal, match="only sheet"):
        remove_sheet(state, turn_with(book), sheet=0)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"chosen":0', '"chosen":1'),
        ('"hp":3', '"hp":13'),
        ('"id":2', '"id":1'),
        ('"id":1', '"id":0'),
        ('"slots":2', '"slots":1'),
        ('"used":0', '"used":2'),
        ('"count":1', '"count":2'),
        ('"wishes":[]', '"wishes":[{"gain":"domain","pool":0}]'),
        ('"wishes":[]', '"wishes":[{"gain":"mark","pool":1}]'),
        ('"wishes":[]', '"wishes":[{"gain":"domain","pool":0,"new_id":1,"name":"Twin"}]'),
    ],
)
def test_a_save_that_contradicts_itself_is_refused(old, new):
    text = to_json(to_data(party()))
    assert from_data(Party, from_json(text)) == party()
    with pytest.raises(Refusal):
        from_data(Party, from_json(text.replace(old, new, 1)))

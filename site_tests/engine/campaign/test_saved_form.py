import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Literal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hexmark.base.codec import from_data, to_data
from hexmark.base.errors import Refusal
from hexmark.base.shapes import Between, Length
from hexmark.campaign.patches import difference, patched
from hexmark.dice.source import Dice, NeedDice
from hexmark.dice.streams import Stream
from hexmark.games.travel import Symbol


@dataclass(frozen=True)
class Sample:
    hp: Annotated[int, Between(0, 12)]
    name: Annotated[str, Length(1, 5)] = "Wren"
    on: bool = False
    faces: tuple[Symbol, ...] = ()
    level: int | None = None
    mood: Literal["calm", "cross"] = "calm"
    notes: Mapping[str, tuple[int, int]] = field(default_factory=dict)


def test_a_record_survives_json():
    sample = Sample(3, "Odo", True, (Symbol.SUN,), 4, "cross", {"a": (1, -2)})
    assert from_data(Sample, json.loads(json.dumps(to_data(sample)))) == sample


def test_a_form_gives_everything_as_text():
    form = {"hp": " 7 ", "on": "1", "faces": "Sun, wyld", "level": "", "other": "ignored"}
    assert from_data(Sample, form, typed=True) == Sample(
        7, on=True, faces=(Symbol.SUN, Symbol.WYLD)
    )


@pytest.mark.parametrize(
    ("data", "at_fault", "reason"),
    [
        ({}, "hp", "Fill this in."),
        ({"hp": 13}, "hp", "Use a whole number from 0 to 12."),
        ({"hp": True}, "hp", "Use a whole number from 0 to 12."),
        ({"hp": "3"}, "hp", "Use a whole number from 0 to 12."),
        ({"hp": 1, "name": "Bramwell"}, "name", "Use at most 5 characters."),
        ({"hp": 1, "mood": ["calm"]}, "mood", "Choose one of: calm, cross."),
        ({"hp": 1, "notes": {"a": [1]}}, "notes", "Give at least 2."),
        ({"hp": 1, "__class__": 1}, "__class__", "This is not a known name."),
    ],
)
def test_saved_data_is_held_to_its_shape(data, at_fault, reason):
    with pytest.raises(Refusal) as refused:
        from_data(Sample, data)
    assert (refused.value.field, refused.value.reason) == (at_fault, reason)


def test_nothing_is_saved_that_could_not_be_opened():
    with pytest.raises(Refusal, match="from 0 to 12"):
        to_data(Sample(13))


def test_unprintable_characters_cannot_break_an_export():
    assert from_data(Sample, {"hp": 1, "name": "a\x00\ud800"}).name == "a\ufffd\ufffd"


JSON = st.recursive(
    st.none() | st.integers(2, 5) | st.sampled_from("ab"),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.sampled_from("xyz"), inner),
)


@given(JSON, JSON)
def test_a_patch_turns_one_into_the_other_and_alters_neither(old, new):
    before = json.dumps(old)
    assert patched(old, json.loads(json.dumps(difference(old, new)))) == new
    assert json.dumps(old) == before


def test_a_patch_keeps_only_what_changed():
    old = {"hexes": {str(n): "forest" for n in range(2000)}, "trail": list(range(2000)), "ap": 4}
    new = {"hexes": old["hexes"] | {"new": "marsh"}, "trail": [*old["trail"], 7], "ap": 3}
    assert len(json.dumps(difference(old, new))) < 220


def test_the_stream_is_splitmix64():
    stream = Stream()
    stream._state = 1234567
    assert [stream.below(2**64) for _ in range(2)] == [6457827717110365317, 3203168211198807973]


def test_typing_one_die_shifts_no_other():
    rolled = Dice(Stream("a")).numbers("", 5, 20)
    assert Dice(Stream("a"), [None, 1]).numbers("", 5, 20) == (rolled[0], 1, *rolled[2:])


def test_a_dry_source_asks_only_for_the_dice_it_lacks():
    with pytest.raises(NeedDice) as need:
        Dice(Stream("a"), [4], ask=True).numbers("Wren's HD", 3, 6)
    assert (need.value.label, len(need.value.dice)) == ("Wren's HD", 2)


def test_a_thing_of_another_seed_is_kept_whole_and_its_neighbours_not_at_all():
    old = {"dungeon": {"seed": "ash", "rooms": [1, 2]}, "shelf": ["long"] * 50}
    new = old | {"dungeon": {"seed": "elm", "rooms": [3, 2]}}
    assert difference(old, new, "seed")["change"] == {"dungeon": {"become": new["dungeon"]}}

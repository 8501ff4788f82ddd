"""What a block can call, which is all that its edition and its links carry."""

from dataclasses import replace

import pytest

from support.blocks import block, book_of, table, tables_in, values

KITS = ("kit-wet-old", "kit-wet-new", "kit-dry-old", "my-kit-wet-old", "kit-wet-older")
OTHERS = block("- A: [[gems]]", title="Other") + "".join(table(id, "d1|A", "1|x") for id in KITS)


def reached(body, **parts):
    tables, blocks = replace(book_of(OTHERS + block(body)), **parts).reach(["it"])
    return {*tables, *blocks} - {"it"}


@pytest.mark.parametrize(
    ("body", "names"),
    [
        ("- A: [[Wet kit]]\n- B: dry-kit", {"wet-kit"}),
        ("- A: [[other]]", {"other", "gems"}),
        ("- A: {{Pack size}}", {"game-numbers"}),
        (values("Water|one of fords|") + "- A: {{Water}}", {"fords"}),
        (values("Pile|deck of omens|") + "- A: [[Pile]]", {"omens"}),
    ],
)
def test_what_is_named_outright(body, names):
    assert reached(body) == names


@pytest.mark.parametrize(
    ("name", "names"),
    [
        ("kit-{{A}}-old", {"kit-wet-old", "kit-dry-old"}),
        ("kit-{{A}}-wet-{{A}}", {"kit-wet-old", "kit-wet-new", "kit-wet-older"}),
    ],
)
def test_a_name_that_is_partly_worked_out_may_be_any_with_its_fixed_words(name, names):
    assert reached(f"- A: names\n- B: [[{name}]]") == names


@pytest.mark.parametrize(
    ("start", "names"),
    [
        ("- A: Wet kit", {"wet-kit"}),
        ("- A: kit-wet-old", {"kit-wet-old"}),
        ("- A: Other", {"other", "gems"}),
        ("- A: [[one of names, omens]]", {"names", "omens"}),
        (values("A|Names, Omens|"), {"names", "omens"}),
        ("- Kind: wet\n- A: {{Kind}}-kit", {"wet-kit", "dry-kit"}),
        ("- Kind: wet\n- A: {{Kind}}{{Kind}}", set()),
    ],
)
def test_a_name_that_is_wholly_worked_out_may_be_any_that_is_written(start, names):
    assert reached(start + "\n- B: [[{{A}}]]") == names


def test_a_name_that_is_worked_out_may_be_an_alias_or_one_of_the_readers_own():
    (mine,) = tables_in(table("hats", "d1|A", "1|[[names]]")).values()
    body = "- A: Hats\n- B: [[{{A}}]]"
    assert reached(body, aliases={"hats": "gems"}) == {"hats", "gems"}
    assert reached(body, own={"hats": mine}) == {"hats", "names"}
    assert reached(body, workshop_tables={"hats": mine}) == {"hats", "names"}
    own_blocks = book_of(block("- A: [[omens]]", title="Hats")).blocks
    assert reached(body, own_blocks=own_blocks) == {"hats", "omens"}


@pytest.mark.parametrize("call", ["[[Hats]]", "[[{{A}}]]"])
def test_a_renamed_table_is_reached_by_its_new_name(call):
    (mine,) = tables_in(table("caps", "d1|A", "1|x")).values()
    own = {"caps": replace(mine, title="Hats")}
    assert reached(f"- A: Hats\n- B: {call}", own=own) == {"hats", "caps"}


def test_an_alias_whose_table_has_gone_is_passed_over():
    assert reached("- A: Hats\n- B: [[{{A}}]]", aliases={"hats": "gone"}) == set()

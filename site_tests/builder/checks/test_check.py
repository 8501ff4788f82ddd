"""`check` names every fault at once, as file:line: cause."""

import pytest

from support.books import checked_book
from support.commands import hexmark
from support.rules import edited_content

FAULTY = """\
# Faulty

See [nowhere](nowhere.md).
See [no anchor](travel/index.md#T99).
See [a bad link](tools/dungeon.md#seed=a&rooms=999).
It costs {{No such number}}.
![far away](https://example.org/map.png)

| d6 | Door |
|---|---|
| 1-3 | Oak |
| 3-4 | Iron |
| 6 | None |

<!-- table: loop -->
| d2 | Again |
|---|---|
| 1 | [[loop]] |
| 2 | [[loop]] |

/// spell | Fireball
///

/// example | Refused
    try: rest#kind=roll&hd=2d6&hp=3&dice=7,1

It ends on {{new_hp}}.
///

/// rule | T1 Again
///

/// tool | abacus
///

/// note | Never closed
"""


def faults(content):
    ran = hexmark("check", "--strict", "--content", content)
    assert (ran.status, ran.out) == (2, "")
    return [line.removeprefix(f"{content.as_posix()}/") for line in ran.err.splitlines()]


def test_every_fault_is_reported_at_once_with_its_line(tmp_path):
    content = edited_content(tmp_path, {})
    (content / "zz.md").write_text(FAULTY.replace("| 2 | [[loop]] |", "| 2 | Stop |"))
    found = faults(content)
    expected = [
        (3, "no page or file at nowhere.md"),
        (4, "no anchor for travel/index.md#T99"),
        (5, "from 1 to 200"),
        (6, "{{No such number}} cannot be filled in"),
        (7, "works offline"),
        (12, "3"),
        (13, "5"),
        (21, "Unknown block"),
        (24, "The engine refuses this example. 7 is not on a d6."),
        (30, "The id T1 is already used"),
        (33, "no tool called abacus"),
        (36, "never closed"),
    ]
    assert len(found) == len(expected), found
    for fault, (line, cause) in zip(found, expected, strict=True):
        assert fault.startswith(f"zz.md:{line}: "), found
        assert cause in fault.partition(" ")[2]


def test_tables_that_call_each_other_for_ever_hide_no_other_fault(tmp_path):
    content = edited_content(tmp_path, {})
    (content / "zz.md").write_text(FAULTY)
    found = "\n".join(faults(content))
    for cause in ("for ever", "nowhere.md", "never closed", "7 is not on a d6"):
        assert cause in found


@pytest.mark.parametrize(
    ("file", "old", "new", "cause"),
    [
        ("travel/index.md", "| AP limit | 4 |\n", "", "travel-numbers needs a row called AP limit"),
        (
            "travel/index.md",
            "| AP limit | 4 |",
            "| AP limit | four |",
            "“four” is not a whole number",
        ),
        (
            "dungeons/tables.md",
            "table: dungeon-doors",
            "table: doors",
            "a table with the id dungeon-doors",
        ),
    ],
)
def test_what_the_engine_needs_is_missed(tmp_path, file, old, new, cause):
    found = faults(edited_content(tmp_path, {file: [(old, new)]}))
    assert any(cause in fault for fault in found), found


def test_two_pages_cannot_share_an_address(tmp_path):
    content = edited_content(tmp_path, {})
    (content / "travel.md").write_text("# Travel again\n")
    assert any("Its address, /travel/, is taken" in fault for fault in faults(content))


def test_only_hexmark_s_own_blocks_and_what_they_need_stop_a_build(tmp_path):
    lines = {each.line for each in checked_book(tmp_path, {"a.md": FAULTY}, keep_going=True).faults}
    assert lines == {21, 24, 33, 36}
    needing = FAULTY[: FAULTY.index("/// spell")] + "/// generator | A\n- B: [[faulty]]\n///"
    checked = checked_book(tmp_path, {"a.md": needing}, keep_going=True)
    assert [each.line for each in checked.faults] == [12, 13]
    assert {each.line for each in checked.warnings} == {3, 4, 5, 6, 7, 18}


def test_a_missing_content_folder_is_one_line(tmp_path):
    ran = hexmark("check", "--content", tmp_path / "none")
    assert (ran.status, ran.err) == (2, f"There is no content folder at {tmp_path / 'none'}.\n")

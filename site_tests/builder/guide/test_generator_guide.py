"""Runs every example in the guide's pages on generators."""

import json
import re
import shlex
from fractions import Fraction

import pytest

from hexmark.tables.pipes import split_row
from hexmark_site.paths import OWN_CONTENT
from support.blocks import block, chances_of, copies_of, values
from support.books import checked_book
from support.commands import hexmark
from support.player import Player


def page(name):
    return (OWN_CONTENT / "guide" / name).read_text(encoding="utf-8")


def examples(name, language="markdown"):
    return re.findall(rf"^```{language}\n(.*?)^```", page(name), re.S | re.M)


LESSON, WORKED = examples("generators.md"), examples("generator-examples.md")


@pytest.fixture(scope="module")
def guide(tmp_path_factory):
    """A book that has every example as a page."""
    files = {f"{number}.md": text for number, text in enumerate((*LESSON, *WORKED))}
    checked = checked_book(tmp_path_factory.mktemp("guide"), files)
    assert checked.warnings == [] and len(checked.book.blocks) == 13
    return checked.book


def test_each_example_also_works_in_the_workshop(book):
    gm = Player(book)
    for text in (*LESSON, *WORKED):
        assert 'workshop-faults" aria-live="polite" hidden' in gm.html(
            "workshop", tab="edit", text=text
        )
    assert len(LESSON[0].splitlines()) == 3
    assert all(
        len(re.findall(r"^///.*^///", text, re.S | re.M)[0].splitlines()) < 40 for text in WORKED
    )


@pytest.mark.parametrize(
    ("block_id", "link", "wanted"),
    [
        ("pocket", "dice=3,4,2", {"Holds": "7 coins and a tooth"}),
        (
            "ferry-passenger",
            "dice=1,4",
            {"text": "Ada is an apothecary, holding a jar of leeches."},
        ),
        (
            "toll-keeper",
            "dice=2,2",
            {"text": "The toll is 4 coins.\nThe keeper cannot resist riddles."},
        ),
        ("toll-keeper", "dice=5,2,1", {"Excuse": "the war"}),
        ("ford-the-river", "seed=a&dice=1,4", {"Outcome": "Across"}),
        ("delve", "press=Press on;Press on&dice=1,2", {"Torch": "4", "Doom": "1"}),
        (
            "new-character",
            "dice=3,1,1,1,4,1,2",
            {"text": "An under-librarian with 4 HP, carrying a paper knife (d4) and three inks."},
        ),
        (
            "weather",
            "press=Next day;Next day;Next day&dice=4,6,1",
            {"Sky": "Rain", "Wet days": "3"},
        ),
        ("season-s-turn", "press=Drift;Drift;Drift&dice=1,1,1,1,1,1", {"Here": "Snow"}),
        ("hoard", "dice=3,1,2,4,1,2", {"Each worth": "30 and 1,000", "In all": "1060"}),
        ("test-of-nerve", "press=Roll;Push&dice=6,1,3,4,6,1", {"Successes": "2", "Strain": "2"}),
        ("old-mill", "set=Size=2&dice=5,1,2,3,6,6,2", {"Rats in all": "5", "Key is in room": "2"}),
    ],
)
def test_an_example_does_what_the_guide_says(guide, block_id, link, wanted):
    assert Player(guide).open_link(f"run/{block_id}", link).items() >= wanted.items()


def test_a_push_remembers_the_faces_of_an_earlier_visit(guide):
    gm, tool = Player(guide), "run/test-of-nerve"
    gm.act(tool, "press", button="Roll", copy=1, dice=[1, 1, 6, 3])
    gm = gm.reloaded()
    assert "Successes: 2" in gm.act(tool, "press", button="Push", copy=1, dice=[6])["announce"]
    assert copies_of(gm, tool)["Test of nerve"]["Strain"] == "2"


def test_the_rest_written_in_markdown_has_the_odds_of_the_engine_s_own(guide, book):
    for count, size, hp in ((1, 6, 6), (2, 6, 3), (3, 8, 17), (5, 12, 1), (20, 4, 55)):
        own = json.loads(hexmark("rest", "--hd", f"{count}d{size}", "--hp", hp, "--json").out)[
            "odds"
        ]
        written = chances_of(
            guide, "New HP", block_id="a-week-s-rest", Dice=count, Size=size, HP=hp
        )
        assert written.outcomes == {total: Fraction(each) for total, each in own.items()}


def test_each_row_of_the_reference(tmp_path):
    text = page("generator-reference.md")
    rows = [
        split_row(line) for line in text.splitlines() if re.fullmatch(r"\| `.*\| `.*` \|", line)
    ]
    rows = [row for row in rows if len(row) == 4]
    given = values("Level|0 to 9|3", "Season|Summer, Winter|Winter")
    blocks = (
        block(f"{given}- It: {row[0][1:-1]}", title=f"Row {at}") for at, row in enumerate(rows)
    )
    (tables,) = examples("generator-reference.md")
    reader = Player(checked_book(tmp_path, {"index.md": "# A\n\n" + "".join(blocks) + tables}).book)
    assert len(rows) == 28
    for at, (written, _, faces, gives) in enumerate(rows):
        assert reader.open_link(f"run/row-{at}", f"dice={faces}")["It"] == gives[1:-1], written


def test_the_shell_examples_run_and_the_link_is_the_first_of_them(book):
    (console,) = examples("generator-reference.md", "console")
    ran = [hexmark(*shlex.split(line)[2:]) for line in console.splitlines()]
    assert [each.status for each in ran] == [0] * 4
    assert json.loads(ran[1].out)["text"] == "Yes" and json.loads(ran[3].out)["values"]["HP"] == 6
    reader = Player(book)
    reader.open_link(
        "run/names", re.search(r"tools/run/names/#(\S+)`", page("generator-reference.md"))[1]
    )
    assert all(card.quote.strip("*") in ran[0].out for card in reader.state("run/names").cards)

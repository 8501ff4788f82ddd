import html
import re

import pytest

from hexmark.base.errors import Refusal
from hexmark.games.marks.rules.party import Options
from hexmark_site.compiling.compiler import load_rulebook
from hexmark_site.paths import OWN_CONTENT
from support.player import Player
from support.rules import edited_content
from support.sheets import LUNGE, house_ruled, party

EXAMPLES = {
    title: (tool, fragment)
    for page in sorted((OWN_CONTENT / "marks").glob("*.md"))
    for title, tool, fragment in re.findall(
        r"example \| (.+)\n +try: (\w+)#(.+)", page.read_text("utf-8")
    )
}


def purchase(before, after, price):
    return {"before": before, "after": after, "price": price}


FIGURES = {
    "What a week might bring": {
        "hd": "2d6",
        "hp": 3,
        "lowest_roll": 2,
        "low_hp": 4,
        "rests_to_full": 4.63,
    },
    "A poor roll still helps": {"rolled": 3, "new_hp": 4},
    "A good roll": {"rolled": 9, "new_hp": 9},
    "Frail, but well read": {"hp": 2, "domains": "4 domains"},
    "A perfect riposte": {"rolled": 14, "earned": "2 marks"},
    "Three dice for the price of one": purchase("3d6", "3d8", 6),
    "A domain's die": purchase("d10", "d12", 10),
    "Spreading them about": {"count": 3, "price": 6},
    "Branching out": purchase(3, 4, 3),
    "Room for one more": purchase(2, 3, 6),
    "A second die": purchase("1d6", "2d6", 6),
    "A veteran's price": purchase("3d8", "4d8", 24),
    "Practising two tricks": {"count": 3, "price": 6},
    "A wider repertoire": purchase(3, 4, 9),
    "A favourite trick": purchase("2d6", "3d6", 12),
    "A life's work": purchase("4d12", "5d12", 48),
    "Twice a scene": purchase(1, 2, 3),
    "Again and again": purchase(3, 4, 9),
    "Dice first": {
        "price": 24,
        "price_as_wished": 30,
        "steps": "2d6 for 6, 3d6 for 12 and then 3d8 for 6",
    },
    "Making up the difference": {"price": 6, "hd_marks": 6},
}


@pytest.mark.parametrize("title", EXAMPLES)
def test_each_worked_example_gives_the_figures_of_the_rules(player, title):
    figures = player.open_link(*EXAMPLES[title])
    assert {name: figures[name] for name in FIGURES[title]} == {
        name: str(value) for name, value in FIGURES[title].items()
    }


def test_every_example_opens_with_every_number_house_ruled(book):
    rows = book.table("marks-numbers").rows
    values = {
        name: int(value) + 2 for name, value in (row.cells for row in rows) if value.isdecimal()
    }
    player = Player(house_ruled(book, values | {"Starting HD": "2d4"}))
    prices = {title: player.open_link(*link).get("price") for title, link in EXAMPLES.items()}
    assert (prices["Spreading them about"], prices["Dice first"]) == ("12", "72")


def test_a_price_changed_in_the_markdown_reaches_the_sheet(tmp_path):
    edit = ("| Trick marks per use held | 3 |", "| Trick marks per use held | 7 |")
    player = Player(load_rulebook(edited_content(tmp_path, {"marks/index.md": [edit]})))
    assert player.open_link(*EXAMPLES["Again and again"])["price"] == "21"
    assert "21 marks" in player.html("marks", tab="clear")


def test_a_purchase_link_gives_just_enough_marks_to_make_it(player):
    player.open_link(*EXAMPLES["A life's work"])
    player.act("marks", "buy", gain="die", pool=2)
    trick = player.state("marks").sheet.trick(2)
    assert (str(trick.dice), trick.marks) == ("5d12", 0)


def test_a_rest_link_is_readable_and_holds_every_option(player, book):
    player.act("rest", "set_option", name="rest_marks", on=True)
    assert {"hd=2d6", "hp=3", "d20=0", "zero_as_one=0", "rest_marks=1"} < set(
        player.share("rest").split("&")
    )
    player.act("rest", "rest", dice=[6, 2])
    reader = Player(book)
    assert reader.open_link("rest", player.share("rest", "The last rest"))["new_hp"] == "8"
    assert reader.state("rest").sheet.marks == 1


def test_a_plan_link_shows_the_same_plan_without_names(player, book):
    player.act("marks", "wish", gain="domain", pool=0, name="Secret")
    player.act("marks", "wish", gain="trick", pool=5, name="Hidden")
    for gain, pool in (("size", 6), ("die", 6), ("use", 4), ("slot", 1)):
        player.act("marks", "wish", gain=gain, pool=pool)
    mine = player.html("marks", tab="plan")
    fragment, reader = player.share("marks", "This plan"), Player(book)
    assert "wish=hd-domain,domain3-trick,trick3-size,trick3-die,trick2-use,domain1-slot" in fragment
    assert "Secret" not in fragment
    assert reader.open_link("marks", fragment)["hd_marks"] == "50"
    costs = re.compile(r"<dd>\d+|lacks \d+")
    assert costs.findall(reader.html("marks", tab="plan")) == costs.findall(mine)


def test_a_roll_link_shows_the_dice_as_they_fell(player, book):
    player.act("marks", "use_trick", pool=2, dice=[6, 3])
    figures = Player(book).open_link("marks", player.share("marks", "The last roll"))
    assert (figures["rolled"], figures["earned"]) == ("9", "1 mark")


@pytest.mark.parametrize("label", ["Mirela's sheet", "The whole party"])
def test_a_sheet_with_the_name_of_one_of_mine_can_be_kept_beside_it(player, book, label):
    player.act("marks", "set_hp", value=9)
    player.act("marks", "set_option", name="d20", on=True)
    reader = Player(book, seed="reader")
    reader.act("marks", "set_hp", value=1)
    before = reader.state("marks").sheets
    reader.open_link("marks", player.share("marks", label))
    reader.send("keep", "marks", name="Keep both, as two characters, with its options")
    kept = reader.reloaded().state("marks")
    assert (kept.sheets[:3], kept.options) == (before, Options(d20=True))
    assert ([each.name for each in kept.sheets[3:]], kept.sheet.hp) == (["Mirela (as sent)"], 9)


@pytest.mark.parametrize(
    ("tool", "fragment", "reason"),
    [
        ("rest", "hd=2d6&hp=13", "from 0 to 12"),
        ("rest", "hd=two&hp=1", "such as 2d6"),
        ("rest", "kind=roll&hd=2d6&hp=1&faces=7,1", "not on a d6"),
        ("rest", "kind=roll&hd=2d6&hp=1&faces=1", "one face for each"),
        ("marks", "hd=2d6&to=1d8", "only improve"),
        ("marks", "hd=1d12&wish=hd-size", "no size above"),
        ("marks", "wish=trick1-die", "not a pool of this sheet"),
        ("marks", "tricks=1d6", "not given"),
        ("marks", "domains=d6&wish=domain1-mark", "converts marks as it needs"),
        ("marks", "domains=" + "d6," * 13, "at most 12"),
        ("marks", "domains=d6&tricks=d6,d6&slots=1", "needs a slot"),
    ],
)
def test_a_link_that_makes_no_sense_says_why(player, tool, fragment, reason):
    with pytest.raises(Refusal, match=reason):
        player.open_link(tool, fragment)


def test_m_e_the_sheet_warns_only_before_an_improved_trick_is_swapped(player):
    for marks, warns in ((0, False), (1, True)):
        player.put("marks", party(marks=(0, 0, marks)))
        drawn = html.unescape(player.html("marks", form=f"swap-{LUNGE}"))
        assert ("Swap it anyway?" in drawn) == warns

"""A Perchance or Tracery grammar, imported in the workshop, gives what it gave at home."""

import json
import re

import pytest

from hexmark.base.errors import Refusal
from hexmark.blocks.running.emphasis import plain
from hexmark.book.rulebook import Rulebook
from hexmark.tables.importers import read_tables
from hexmark.tables.importers.grammars import read_grammar
from hexmark.tables.importers.word_forms import FORMS
from hexmark.tools.blocks.playing.saved import grouped
from hexmark.tools.blocks.playing.seeding import sample_of
from hexmark.tools.workshop.files import from_grammar
from hexmark.tools.workshop.page_contents import OwnPage, ReadPage

BOOK = Rulebook({}, tools=())
LISTS = """
name
  Ada
  Bo
full
  [name] {Ash|Elm}
beast
  ox
    hp = 9
    weight = 1-3
  wolf
    hp = {4-5}
    weight = 4-6
verb
  eat
  stab at
"""


def perchance(*items):
    return "output\n" + "".join(f"  {item}\n" for item in items) + LISTS


def outcomes(grammar, tries=80):
    page = ReadPage(OwnPage(from_grammar(grammar, BOOK, accepting=True)), BOOK)
    assert page.checked[0] == []
    (block,) = map(page.loaded, page.contents.blocks)
    cards = [sample_of(block, str(seed)).cards[0] for seed in range(tries)]
    return {plain(card.quote) or grouped(card.parts)[-1][0].text for card in cards}


@pytest.mark.parametrize(
    ("item", "wanted"),
    [
        ("[n = name] is [n]", "Ada is Ada|Bo is Bo"),
        ('[d = name.selectOne, ""][d.upperCase], {a} [d]', "ADA, an Ada|BO, a Bo"),
        (
            "[n = full.evaluateItem]=[n]",
            "|".join(f"{a} {b}={a} {b}" for a in ("Ada", "Bo") for b in ("Ash", "Elm")),
        ),
        (
            "[n = name][n] [n = verb][n]",
            "|".join(f"{a}{a} {b}{b}" for a in ("Ada", "Bo") for b in ("eat", "stab at")),
        ),
        ("[c = beast.selectOne] [c.hp] [c.weight]", "ox 9 1-3|wolf 4 4-6|wolf 5 4-6"),
        ("{A} [c = beast.selectOne], two [c.pluralForm]", "An ox, two oxen|A wolf, two wolves"),
        ("[beast.selectOne.hp]", "9|4|5"),
        ('[beast.selectUnique(2).joinItems(" and ")]', "ox and wolf|wolf and ox"),
        ('[name.selectMany(1, 2).joinItems("+")]', "Ada|Bo|Ada+Ada|Ada+Bo|Bo+Ada|Bo+Bo"),
        ("[verb.pastTense]", "ate|stabbed at"),
        ("heals 2d4+2, or {1-2}d6", "heals 2d4+2, or 1d6|heals 2d4+2, or 2d6"),
        ("2d4+2", "2d4+2"),
        ("\\[\\[name\\]\\] a/an \\{\\{x\\}\\}", "[[name]] a/an {{x}}"),
        ("a{| very} big", "a big|a very big"),
        ("axe{| of [name]}!", "axe!|axe of Ada!|axe of Bo!"),
        ("[name]<br>is {in|out<br>now}", "Ada\nis in|Bo\nis in|Ada\nis out\nnow|Bo\nis out\nnow"),
        (
            "{[n = name]|nobody but [n = verb]}: [n]",
            "Ada: Ada|Bo: Bo|nobody but eat: eat|nobody but stab at: stab at",
        ),
    ],
)
def test_a_perchance_item_gives_exactly_its_own_outcomes(item, wanted):
    assert outcomes(perchance(item)) == set(wanted.split("|"))


def test_a_long_run_is_rolled_wherever_it_stands():
    sums = [int(each[1:-4]) for each in outcomes(perchance("({1-200} gp)"))]
    assert min(sums) >= 1 and 100 < max(sums) <= 200


def test_a_pick_is_remembered_in_the_lists_that_follow():
    grammar = perchance("[n = name] [fate]") + "fate\n  hid\n  ran\n  said I am [n]\n"
    fates = ("hid", "ran", "said I am %s")
    assert outcomes(grammar) == {f"{n} {e}".replace("%s", n) for n in ("Ada", "Bo") for e in fates}


def test_capitals_do_not_start_in_the_middle_of_a_word():
    grammar = perchance("[joined.titleCase]") + "joined\n  [beast][verb]\n"
    assert outcomes(grammar) == {"Oxeat", "Wolfeat", "Oxstab At", "Wolfstab At"}


def test_tracery_remembers_for_as_long_as_it_would():
    grammar = {
        "origin": "[#cast#]#[pet:#beast#]tale# #[pet:elk]pet# #[pet:hen]inner# #they#",
        "cast": ["[they:she]", "[they:he]"],
        "beast": ["ox", "wolf"],
        "tale": "#pet.a.capitalize# among #pet.s#",
        "inner": "#[pet:cat]pet#-#pet#",
    }
    assert outcomes(json.dumps(grammar)) == {
        f"{tale} elk cat-hen {they}"
        for tale in ("An ox among oxen", "A wolf among wolves")
        for they in ("she", "he")
    }


@pytest.mark.parametrize(
    "item", ["[name.consumableList]", "[beast.hp]", "[c.speed]", "[if (a) {b}]", "[f.pluralForm]"]
)
def test_what_cannot_be_imported_is_listed_first_and_left_as_it_is_written(player, item):
    grammar = perchance(f'[c = beast, f = full, ""]{item}')
    assert outcomes(grammar, 3) == {item}
    with pytest.raises(Refusal, match=re.escape(f"“{item}”")):
        player.act("workshop", "import", pasted=grammar)
    assert player.stored == {}
    assert player.act("workshop", "import", pasted=grammar, anyway=True)["writes"]


def test_a_rule_that_remembers_and_calls_itself_is_listed():
    assert "“[n]”" in read_grammar(perchance("[n = name] [n] [output]", "end", "end")).notes[0]


def test_as_tables_it_lists_every_loss_on_whichever_is_previewed():
    found = read_tables(perchance("[fate]", "[name]") + "fate\n  [n = name]<br>[n]\n  x\n")
    assert {each.notes for each in found} == {found[0].notes}
    assert all(each in " ".join(found[0].notes) for each in ("“[n]”", "new line", "Workshop"))


@pytest.mark.parametrize(
    ("form", "pairs"),
    [
        ("plural", "Werewolf:Werewolves,bag of holding:bags of holding,human:humans,FOX:FOXES"),
        ("plural", "swordsman:swordsmen,sheep:sheep,ruby:rubies,key:keys,roof:roofs,Mouse:Mice"),
        ("past", "overtake:overtook,spy:spied,open:opened,quietly hide:quietly hid,Go:Went"),
        ("a", "hour:an hour,unicorn:a unicorn,umber hulk:an umber hulk,8:an 8"),
    ],
)
def test_english_forms(form, pairs):
    wanted = dict(each.split(":") for each in pairs.split(","))
    assert {word: FORMS[form](word) for word in wanted} == wanted

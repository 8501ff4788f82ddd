"""A map's picture and links in a built book, and a map from a shell."""

import json
import re

import pytest

from hexmark.base.errors import Faults
from hexmark.tools.maps.reading import plan_of
from hexmark_site.paths import OWN_CONTENT
from support.books import all_published, checked_book, html_at, write_book
from support.commands import hexmark
from support.maps import FENS, mill_picture
from support.pictures import photograph
from support.player import Player

DRAFT = "---\ndraft: true\n---\nUnpublished\n"


def page(picture, *places):
    rows = "".join(f"| {each} | {at},5 |\n" for at, each in enumerate(places))
    return f"/// map | Mill\n    picture: {picture}\n\nWet.\n\n|Place|At|\n|-|-|\n{rows}\n///\n"


def test_the_picture_is_published_and_each_link_finds_its_key(tmp_path):
    places = ("[Pit](<#Wheel Pit>)", "[Sluice](../sluice.md)", "[[Sluice#Crank]]", "[Home](/)")
    files = {
        "index.md": "# Book\n",
        "fen/mill.md": page("![[old mill.jpg]]", *places) + "\n## Wheel pit\n",
        "art/old mill.jpg": photograph((400, 300)),
        "sluice.md": "# Sluice\n\n## Crank\n",
    }
    checked = checked_book(tmp_path, files)
    plan, html = plan_of("mill", checked.book), html_at(checked, "fen/mill/")
    assert checked.warnings == [] and [*checked.files] == ["art/old mill.jpg"]
    assert (plan.picture.width, plan.picture.height) == (300, 400), "It was taken on its side."
    links = ["fen/mill/#wheel-pit", "sluice/", "sluice/#crank", "./"]
    assert [each.link for each in plan.places] == links
    assert 'href="../../art/old%20mill.jpg"' in html and 'data-place="Crank"' in html
    assert "<p>Wet.</p>" in html and "<table" not in html


def test_a_dead_or_withheld_key_is_a_warning(tmp_path):
    text = page("mill.png", "[Lair](lair.md)", "[Attic](attic.md)", "[Pit](#pit)")
    checked = checked_book(tmp_path, {"m.md": text, "lair.md": DRAFT, "mill.png": mill_picture()})
    assert [each.line for each in checked.warnings] == [8, 9, 10]
    assert "is withheld" in checked.warnings[0].cause
    assert [each.link for each in plan_of("mill", checked.book).places] == ["", "", ""]
    assert "Unpublished" not in all_published(checked)


@pytest.mark.parametrize(
    ("picture", "cause"),
    [
        ("gone.png", "names no page or file"),
        ("_private/mill.png", "is withheld"),
        ("https://example.org/mill.png", "Put it beside the page"),
        ("m.md", "is not a picture"),
        ("words.png", "whose size can be read"),
        ("sizeless.svg", "whose size can be read"),
    ],
)
def test_a_picture_that_cannot_be_shown_is_a_fault(tmp_path, picture, cause):
    files = {"_private/mill.png": mill_picture(), "words.png": "Words", "sizeless.svg": "<svg/>"}
    with pytest.raises(Faults) as raised:
        checked_book(tmp_path, files | {"m.md": page(picture)})
    assert [(each.line, cause in each.cause) for each in raised.value.faults] == [(2, True)]


def test_run_gives_a_line_for_each_hex_and_place(tmp_path):
    text = FENS.replace("[[omens]]", "a crow") + page("mill.png", "Pit")
    write_book(tmp_path, {"index.md": text, "mill.png": mill_picture()})

    def run(*arguments):
        return hexmark("run", *arguments, "--content", tmp_path).out.splitlines()

    lines = {each["at"]: each for each in map(json.loads, run("fens", "--seed", "s", "--json"))}
    assert len(lines) == len(run("fens")) == 48 and "results" not in lines["0304"]
    assert lines["0304"]["name"] == "Ferry"
    results = lines["0101"]["results"]
    assert lines["0101"]["text"] == f"You see {results['Sight']}.\nBeware of {results['Danger']}."
    reader = Player(checked_book(tmp_path, {}).book)
    reader.open_link("run/fens", "seed=s")
    assert results["Danger"] in reader.html("run/fens", at="0101")
    assert run("fens", "--seed", "s") == run("fens", "--seed", "s") != run("fens", "--seed", "t")
    assert run("mill") == ["0,5 Pit"]


def test_the_guide_s_examples_build_and_work_in_the_workshop(tmp_path, player):
    guide = (OWN_CONTENT / "guide/maps.md").read_text(encoding="utf-8")
    examples = re.findall(r"^```markdown\n(.*?)^```", guide, re.S | re.M)
    files = {f"{at}.md": text for at, text in enumerate(examples)}
    checked = checked_book(tmp_path, files | {"lighthouse.png": mill_picture()})
    assert checked.warnings == [] and len(examples) == 2
    for text in examples:
        player.act("workshop", "save", text=text)
    assert "Choose its picture" in player.html("run/the-lighthouse")
    assert player.html("run/the-salt-coast").count("data-place=") == 48

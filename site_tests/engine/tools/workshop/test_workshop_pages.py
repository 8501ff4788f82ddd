import json
from dataclasses import replace

import pytest

from hexmark.base.errors import Refusal
from hexmark.host.links.fragments import pack, write_fragment
from hexmark.tools.blocks.playing.loading import digest_of
from hexmark.tools.workshop.starters import STARTERS
from support.blocks import block, book_of, table, values
from support.books import checked_book
from support.monkey import Drawn, play
from support.player import Player

W = "workshop"
PRINTED = block("- Name: [[names]]\n\n> {{Name}}", title="Person")
PAGE = (
    block("- Host: [[person]]\n- Dish: [[Dishes]]\n\n> {{Host}} serves {{Dish}}.", title="Inn")
    + "## Dishes\n\n|d2|Dish|\n|-|-|\n|1|stew|\n|2|pie with [[gems]]|\n"
)
USE = {"tab": "use", "page": None, "text": None, "start": ""}


@pytest.fixture
def gm():
    player = Player(book_of(PRINTED))
    player.act(W, "save", text=PAGE, view=USE)
    return player


def test_a_saved_page_works_like_a_printed_one_and_can_be_pinned_and_called(gm):
    assert (
        gm.act(W, "roll", block="inn", dice=[2, 2, 1])["announce"]
        == "Inn: Bram serves pie with jet."
    )
    gm = gm.reloaded()
    gm.act("screen", "add", name="Inn")
    assert "pie with jet" in gm.send("view", "run/inn", pinned=True)["html"]
    gm.send("act", "run/inn", pinned=True, name="roll", typed=["4", "1"])
    assert "Dov serves stew" in gm.html(W, tab="use", block="inn")
    gm.act(W, "save", text=block("- Next door: [[inn]]", title="Street"))
    assert "Ada serves stew" in gm.act(W, "roll", block="street", dice=[1, 1])["announce"]


@pytest.mark.parametrize("kind", sorted(STARTERS.keys() - {"map"}))
def test_each_starter_previews_and_has_twenty_samples(gm, kind):
    html = gm.html(W, tab="edit", start=kind, samples=1)
    assert 'class="notice' not in html.replace("workshop-glance notice", "")
    samples = html.partition('class="workshop-samples"')[2].partition("</ol>")[0].split("<li>")[1:]
    assert len(samples) == 20 and len(set(samples)) > 3


def test_faults_are_marked_on_their_lines_and_the_page_is_saved_all_the_same(gm):
    broken = PAGE.replace("[[Dishes]]", "[[Dihses]]").replace("|1|stew|\n", "")
    html = gm.html(W, tab="edit", text=broken)
    assert '<p class="bad">- Dish: [[Dihses]]</p>' in html and 'data-line="3"' in html
    assert "cannot run yet" in gm.act(W, "save", page="1", text=broken, view=USE)["html"]
    assert gm.reloaded().state(W).pages["1"].text == broken
    gap = gm.html(W, tab="edit", text=PAGE.replace("|1|stew|\n", ""))
    assert gap.count("data-line=") == 1 and "no table called" not in gap
    with pytest.raises(Refusal, match="already one called Person"):
        gm.act(W, "save", text=PRINTED)


def test_a_link_carries_all_that_it_calls_to_a_book_that_has_none_of_it(gm):
    gm.act(W, "roll", block="inn", dice=[2, 2, 1])
    stranger = Player(replace(book_of(table("names", "d1|Name", "1|Other")), blocks={}))
    stranger.open_link(W, gm.share(W, "As it stands"))
    assert "Bram serves pie with jet" in stranger.html(W) and stranger.stored == {}
    stranger.keep(W)
    stranger = stranger.reloaded()
    assert "Cass serves stew" in stranger.act(W, "roll", block="inn", dice=[3, 1])["announce"]


def test_keeping_a_link_never_costs_my_own_page_unasked(gm):
    other = Player(gm.book)
    other.act(W, "save", text=block("- A: mine", title="Inn"))
    other.open_link(W, gm.share(W, "This generator"))
    assert "your own Inn" in other.send("keep", W, ask=True)["dialog"]
    other.send("keep", W, name="Keep both")
    other.close_link(W)
    assert other.act(W, "roll", block="inn")["announce"] == "Inn: A: mine"
    assert "serves" in other.act(W, "roll", block="inn-2")["announce"]


def test_an_exported_page_builds_in_a_book_with_nothing_else(gm, tmp_path):
    stranger = Player(replace(book_of(""), tables={}))
    stranger.open_link(W, gm.share(W, "This generator"))
    file = stranger.export(W, "page", page="1")
    checked = checked_book(tmp_path, {file["name"]: file["text"]})
    assert (file["name"], checked.warnings) == ("inn.md", [])
    assert (
        Player(checked.book).open_link("run/inn", "dice=2,2,1")["text"]
        == "Bram serves pie with jet."
    )


def test_my_own_version_of_a_printed_block_and_of_its_table(gm):
    html = gm.html(W, tab="edit", start="copy:person", inserting="tables")
    assert "/// generator | My person" in html and "My own copy of names" in html
    gm.act(
        W, "save", text=PRINTED.replace("Person", "My person") + table("names", "d1|Name", "1|Zed")
    )
    assert gm.act(W, "roll", block="my-person")["announce"] == "My person: Zed"
    assert gm.act("run/person", "roll", dice=[1])["announce"] == "Person: Ada"


@pytest.mark.parametrize(
    "grammar",
    [
        json.dumps({"origin": ["#sky# day", "#sky# night"], "sky": ["grey", "blue"]}),
        "output\n  [sky] day\n  [sky] night\n\nsky\n  grey\n  blue\n",
    ],
)
def test_a_grammar_becomes_a_generator(gm, grammar):
    gm.act(W, "import", pasted=grammar, view=USE)
    (name,) = gm.state(W).in_use("2", "")[1:]
    assert gm.act(W, "roll", block=name, dice=[2, 1])["announce"].endswith("grey night")
    with pytest.raises(Refusal, match="not a Perchance"):
        gm.act(W, "import", pasted="Just some words.")


def test_a_tracker_s_copies_follow_it_to_a_new_title(gm):
    text = block(values("HP|0 to 9|") + "#### Heal\n- HP: 9", "tracker", "Foes")
    gm.act(W, "save", text=text)
    gm.act(W, "press", block="foes", button="Heal", copy=1)
    gm.act(W, "save", page="2", text=text.replace("Foes", "Rivals"))
    assert gm.state(W).plays["rivals"].copies[0].values[0].text == "9"


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("x" * 200_001, "200,000 characters"),
        (block("- A: 1\n" * 501), "500 steps"),
        (block("- A: " + "x" * 50_000), "50,000 characters"),
        (block("".join(f"{'  ' * at}- If 1:\n" for at in range(13))), "10 levels"),
        (block("- A: 1") * 21, "20 blocks"),
    ],
    ids=range(5),
)
def test_a_stranger_s_page_over_a_limit_is_refused_as_it_is_opened(gm, text, limit):
    link = write_fragment(W, {"data": pack({"page": {"text": text}})})
    with pytest.raises(Refusal, match=limit):
        gm.open_link(W, link)


def test_a_stranger_s_page_that_would_run_for_ever_stops_at_a_limit(gm):
    text = block("- If d6 > 0:\n  - A: [[200 x it]]") + block("- A: 1", title="B")
    gm.open_link(W, write_fragment(W, {"data": pack({"page": {"text": text}})}))
    assert "more than the limit" in gm.html(W)


@pytest.mark.parametrize("tool", ["run/city-npc", "run/oracle", "run/fight", "run/clocks"])
def test_any_play_of_a_house_tool_is_text_and_is_saved_and_shared_whole(book, tool):
    player = Player(book)
    for request, _, html in play(player, tool, 60, "house"):
        assert "img" not in Drawn(html).tags, request
    assert player.reloaded().state(tool) == player.state(tool)
    for label in player.share_labels(tool):
        Player(book).open_link(tool, player.share(tool, label))


@pytest.mark.parametrize(
    ("lines", "mend"),
    [
        ("- stew\n- pie", "This list does not roll"),
        ("|d2|Dish|\n|1|stew|\n|2|pie|", "line of dashes"),
    ],
)
def test_the_editor_says_why_what_is_called_is_not_a_table(gm, lines, mend):
    text = block("- Dish: [[Meals]]") + f"## Meals\n\n{lines}\n"
    assert mend in gm.html(W, tab="edit", text=text)


def test_the_editor_says_when_another_tab_has_saved_its_page(gm):
    editing = {"tab": "edit", "page": "1", "began": digest_of(PAGE), "text": PAGE + "Mine"}
    assert digest_of(PAGE) in gm.html(W) and "Save over it" not in gm.html(W, **editing)
    gm.act(W, "save", page="1", text=PAGE + "Theirs")
    assert "Save over it" in gm.html(W, **editing)

"""A tracker that takes from the book, and the characters who join it."""

import json
import re
from dataclasses import replace

import pytest

from hexmark.base.errors import Refusal
from hexmark.tools.blocks.playing.saved import Held
from hexmark_site.paths import OWN_CONTENT
from released.pin import FOLDER
from support.blocks import block, book_of, copies_of, table, values
from support.books import checked_book, plain_text
from support.player import Player

F, W, SHEET = "run/fight", "workshop", "run/moth"
FOES = (
    "## Foes\n\n/// collection | Foes\n    fields: Hit Points, Bite\n///\n\n"
    "### Newt\n\n**Hit Points** 7 (2d6)\n\nBite: d4 nip\n\n### Toad, Old\n\nHit Points: 2d6\n\n"
)
MOTH = block(values("Name|text|Ash", "HP|pool of 30|6", "Pack|list|Needle (d6)"), "sheet", "Moth")
THUG = block("- Name: Bram\n- HP: d4\n- Plan (secret): arson", title="Thug")
CAMP = block(
    "from: Thug, hirelings, Foes\n\n" + values("HP|0 to 20|1", "Plan|text|", "Bite|text|"),
    "tracker",
    "Camp",
)


@pytest.fixture(scope="module")
def fen(tmp_path_factory):
    hirelings = table("hirelings", "d2|Who|HP", "1|Porter|d4 + 1", "2|Guide|3")
    ambush = block("> Out jump [[fight with 2 Newt]].", title="Ambush")
    crew = block("for: moth\nfrom: hirelings\n\n" + values("HP|0 to 9|1"), "tracker", "Crew")
    files = {
        "index.md": "# Fen\n\n" + MOTH + THUG + CAMP + crew + ambush + hirelings,
        "foes.md": FOES,
    }
    return checked_book(tmp_path_factory.mktemp("fen"), files, strict=True).book


def column(gm, name, tool=F):
    return {who: held[name] for who, held in copies_of(gm, tool).items() if who}


def rows(html):
    found = re.findall(r'<li [^<>]*class="([^"]*)"[^<>]*data-copy-name="([^"]*)"', html)
    return [" ".join((name, *marks.split())) for marks, name in found]


def with_a_moth(book):
    gm = Player(book)
    gm.act(SHEET, "set_number", name="HP", copy=1, value=5)
    gm.act(F, "bring_characters", source="moth", uids=[gm.state(SHEET).copies[0].uid], dice=[9])
    return gm


def shown_hp(gm):
    return re.findall(r"<b>(\d+)</b> <small>HP", gm.html(F))


def test_one_tap_adds_them_all_and_one_undo_takes_them_back(fen):
    gm = Player(fen)
    said = gm.act(F, "muster", who="d4 newts, Toad, Old", dice=[2, 5, 15, 3, 6, 10])["announce"]
    assert said == "Fight: added 2 × Newt and Toad, Old."
    assert column(gm, "HP") == {"Newt": "7", "Newt 2": "7", "Toad, Old": "9"}
    assert rows(gm.html(F)) == ["Newt 2", "Toad, Old", "Newt"]
    assert 'data-excerpt="foes/#newt"' in gm.reloaded().html(F, opened=1)
    gm.send("undo", F)
    assert gm.state(F).copies == ()


@pytest.mark.parametrize(
    ("action", "given", "cause"),
    [
        ("muster", {"who": "Newt, Yeti"}, "nobody called “Yeti”"),
        ("muster", {"who": "200d2 Newt"}, "At most 100 of a kind"),
        ("muster", {"who": " , "}, "Say who to add"),
        ("bring", {"source": "foes", "name": "Yeti"}, "has no “Yeti”"),
        ("bring", {"source": "thug"}, "no longer takes from thug"),
        ("bring", {"source": "moth"}, "to add"),
        ("bring_characters", {"source": "moth", "uids": ["nobody"]}, "no longer here"),
    ],
)
def test_a_refusal_adds_nobody(fen, action, given, cause):
    gm = Player(fen)
    with pytest.raises(Refusal, match=cause):
        gm.act(F, action, **given)
    assert gm.state(F).copies == ()


def test_a_card_or_a_row_fills_the_values_of_the_same_name(fen):
    gm, camp = Player(fen), "run/camp"
    gm.act(camp, "bring", source="thug", dice=[3])
    gm.act(camp, "bring", source="hirelings", dice=[1, 4])
    gm.act(camp, "muster", who="Guide, Newt")
    assert column(gm, "HP", camp) == {"Bram": "3", "Porter": "5", "Guide": "3", "Newt": "7"}
    assert column(gm, "Plan", camp)["Bram"] == "arson"
    assert column(gm, "Bite", camp)["Newt"] == "d4 nip"
    shown = gm.send("shown", camp)["shown"]
    assert "Bram" in shown and "arson" not in shown
    offered = plain_text(gm.html(camp, adding=True, finding="2 por"))
    assert "Porter × 2" in offered and "Guide ×" not in offered


def test_a_character_s_own_tracker_takes_from_a_table_too(fen):
    gm = Player(fen)
    assert "Porter" in gm.html(SHEET, editing="crew:+")
    gm.act(SHEET, "bring", block="crew", source="hirelings", name="Guide", row=1)
    (guide,) = gm.state(SHEET).copies[0].belongings["crew"]
    assert (guide.name, guide.values[0].text) == ("Guide", "3")


def test_what_is_typed_is_added(fen):
    gm = Player(fen)
    for typed in ("2 newts", "toa", "2 Yeti"):
        gm.act(F, "add_typed", finding=typed)
    assert [*column(gm, "HP")] == ["Newt", "Newt 2", "Toad, Old", "Yeti", "Yeti 2"]
    with pytest.raises(Refusal, match="Type a name"):
        gm.act(F, "add_typed", finding=" ")


def test_a_card_starts_the_fight_that_it_names(fen):
    html = Player(fen).act("run/ambush", "roll")["html"]
    assert "Out jump 2 Newt." in html and 'data-fight="fight" data-with="2 Newt"' in html


def test_who_is_acting_and_who_is_down(fen):
    gm = Player(fen)
    gm.act(F, "muster", who="3 Newt", dice=[20, 15, 10])
    gm.act(F, "press", button="Hurt", copy=1, asked=["9"])
    gm.act(F, "press", button="Hurt", copy=3, asked=["3"])
    assert rows(html := gm.html(F)) == ["Newt", "Newt 2", "Newt 3"]
    assert re.findall('aria-label="Down: ([^"]*)"', html) == ["Newt"]
    gm.act(F, "set_switch", name="Down", copy=1, on=True)
    assert "Passed over: Newt" in gm.act(F, "press", button="Next turn")["announce"]
    assert rows(gm.html(F)) == ["Newt down", "Newt 2 acting", "Newt 3"]
    shown = gm.send("shown", F)["shown"]
    assert [*map(plain_text, re.findall("<li>(.*?)</li>", shown))] == [
        "Round: 1",
        "Newt · Initiative: 20 · Down",
        "▶ Newt 2 · Acting · Initiative: 15",
        "Newt 3 · Initiative: 10",
    ]
    assert "HP" not in shown


def test_a_fighter_on_0_hp_keeps_its_turn_until_it_is_marked_down(fen):
    gm = Player(fen)
    gm.act(F, "muster", who="2 Newt", dice=[20, 10])
    gm.act(F, "set_number", name="HP", copy=1, value=0)
    assert "Newt is up" in gm.act(F, "press", button="Next turn")["announce"]
    gm.act(F, "set_switch", name="Down", copy=1, on=True)
    said = [gm.act(F, "press", button="Next turn")["announce"] for _ in range(2)]
    assert ["Newt 2 is up" in each for each in said] == [True, True]
    assert ["Passed over: Newt" in each for each in said] == [False, True]
    gm.act(F, "press", button="Heal", copy=1, asked=["1"])
    assert "Newt is up, in round 3" in gm.act(F, "press", button="Next turn")["announce"]


def test_of_two_who_were_saved_as_acting_the_second_still_gets_its_turn(fen):
    gm = Player(fen)
    gm.act(F, "muster", who="2 Newt", dice=[10, 20])
    acting = Held("Turn", "Acting", role="value")
    copies = (replace(e, values=(*e.values, acting)) for e in gm.state(F).copies)
    gm.put(F, replace(gm.state(F), copies=tuple(copies)))
    assert rows(gm.html(F)) == ["Newt 2 acting", "Newt"]
    assert "Newt is up, in round 1" in gm.act(F, "press", button="Next turn")["announce"]


def test_a_tracker_of_sides_may_have_several_acting():
    go = "#### Go\n- For each copy:\n  - Turn: Acting"
    gm = Player(book_of(block(values("Turn|Waiting, Acting|") + go, "tracker")))
    gm.act("run/it", "add", count=2)
    gm.act("run/it", "press", button="Go")
    assert "".join(rows(gm.html("run/it"))).count("acting") == 3


def test_undo_says_how_much_it_could_take_back(fen):
    gm = with_a_moth(fen)
    gm.act(F, "press", button="Hurt", copy=1, asked=["3"])
    gm.act(SHEET, "set_number", name="HP", copy=1, value=1)
    said = gm.send("undo", F)["toast"]
    assert said.startswith("Not undone.") and "HP has changed on Ash’s sheet since" in said
    assert gm.send("redo", F)["toast"].startswith("Not redone.") and shown_hp(gm) == ["1"]
    gm.act(F, "set_switch", name="Down", copy=1, on=True)
    gm.act(F, "press", button="Heal", copy=1, asked=["1"])
    gm.act(SHEET, "set_number", name="HP", copy=1, value=4)
    assert gm.send("undo", F)["toast"].startswith("Undone in part.")
    assert (rows(gm.html(F)), shown_hp(gm)) == (["Ash down joined"], ["4"])


def test_a_fight_has_only_one_acting(fen):
    gm, other = Player(fen), Player(fen, seed="other")
    for each in (gm, other):
        each.act(F, "muster", who="2 Newt")
        each.act(F, "press", button="Next turn")
    gm.open_link(F, other.share(F, "This tracker"))
    gm.send("keep", F, name="Add them to mine")
    gm.close_link(F)
    assert len(gm.state(F).copies) == 4 and "".join(rows(gm.html(F))).count("acting") == 1
    gm.act(F, "set_text", name="Turn", copy=4, value="Acting")
    assert [e.id for e in gm.state(F).copies if any(v.text == "Acting" for v in e.values)] == [4]


def test_a_character_has_one_hp_and_one_undo(fen):
    gm = with_a_moth(fen)
    assert shown_hp(gm) == ["5"]
    assert 'data-roll="d6"' in (opened := gm.html(F, opened=1)) and "tools/run/moth/" in opened
    gm.act(F, "press", button="Hurt", copy=1, asked=["3"])
    assert column(gm, "HP", SHEET) == {"Ash": "2"}
    gm.send("undo", F)
    assert (column(gm, "HP", SHEET), shown_hp(gm)) == ({"Ash": "5"}, ["5"])
    gm.act(SHEET, "set_number", name="HP", copy=1, value=1)
    assert shown_hp(gm) == ["1"]
    assert "HP 1 → 6" in gm.act(F, "press", button="Heal", copy=1, asked=["50"])["announce"]
    assert column(gm.reloaded(), "HP", SHEET) == {"Ash": "6"}


def test_a_pool_that_only_the_sheet_has_is_changed_from_the_fight_and_undone_there():
    sheet = block(values("HP, STR|pool of 18|6"), "sheet", "Moth")
    gm = with_a_moth(
        book_of(sheet + block(values("HP|0 to 99|", "Go|1 to 20|d20"), "tracker", "Fight"))
    )
    assert 'aria-label="Lower Moth STR"' in gm.html(F, opened=1)
    gm.act(F, "nudge_on_sheet", copy=1, name="STR", by=-1)
    assert column(gm, "STR", SHEET) == {"Moth": "5"}
    gm.send("undo", F)
    with pytest.raises(Refusal, match="STR stops at 6"):
        gm.act(F, "nudge_on_sheet", copy=1, name="STR", by=1)


def test_a_character_joins_once_and_outlives_its_sheet(fen):
    gm = with_a_moth(fen)
    with pytest.raises(Refusal, match="Ash has joined already"):
        gm.act(F, "bring_characters", source="moth", uids=[gm.state(SHEET).copies[0].uid])
    gm.act(F, "duplicate", copy=1)
    gm.act(F, "nudge", name="HP", copy=2, by=-1)
    gm.act(SHEET, "set_number", name="HP", copy=1, value=2)
    stranger = Player(fen)
    stranger.open_link(F, gm.share(F, "This tracker"))
    assert shown_hp(stranger) == shown_hp(gm) == ["2", "4"]
    stranger.act(F, "muster", who="Newt")
    assert len(shown_hp(stranger)) == 3
    gm.act(F, "remove_all")
    assert column(gm, "HP", SHEET) == {"Ash": "2"}


def test_it_all_works_in_the_workshop(book):
    gm, guide = Player(book), (OWN_CONTENT / "guide/bestiary.md").read_text(encoding="utf-8")
    creatures, meetings, skirmish = re.findall(r"^```markdown\n(.*?)^```", guide, re.S | re.M)
    gm.act(W, "save", text=f"{creatures}\n{meetings}\n" + block("- Met: [[On the causeway]]"))
    gm.act(W, "save", text=MOTH)
    assert 'data-join="Lantern Eel"' in gm.html("run/creatures")
    rolled = gm.act(W, "roll", block="it", dice=[3], view={"tab": "use", "block": "it"})
    assert 'data-with="2 Bog Hounds"' in rolled["html"]
    gm.act(F, "muster", who="2 Bog Hounds")
    assert 'data-roll="d6"' in gm.html(F, opened=1)

    gm.act(W, "save", text=skirmish.replace("id: fight", "from: Creatures, Moth"))
    own = {"block": "skirmish"}
    gm.act(W, "set_number", block="moth", name="HP", copy=1, value=5)
    gm.act(
        W, "bring_characters", source="moth", uids=[gm.state(W).plays["moth"].copies[0].uid], **own
    )
    gm.act(W, "muster", who="Bog Hound", **own)
    gm.act(W, "press", button="Hit", copy=1, asked=["2"], **own)
    for _ in range(2):
        gm.act(W, "press", button="Hit", copy=2, asked=["12"], **own)
    gm.act(W, "press", button="Next turn", **own)
    assert sorted(rows(gm.html(W, tab="use", **own))) == ["Ash acting joined", "Bog Hound down"]
    assert [e.text for e in gm.state(W).plays["moth"].copies[0].values if e.name == "HP"] == ["3"]


def test_the_guide_s_examples_make_a_sound_book(tmp_path):
    guide = (OWN_CONTENT / "guide/bestiary.md").read_text(encoding="utf-8")
    pages = re.findall(r"^```markdown\n(.*?)^```", guide, re.S | re.M)
    book = checked_book(tmp_path, {f"{at}.md": e for at, e in enumerate(pages)}, strict=True).book
    assert [row.cells for row in book.tables["creatures"].rows] == [
        ("Bog Hound", "9", "1", "12"),
        ("Heron", "4", "", "8"),
        ("Lantern Eel", "6", "", "10"),
    ]
    assert book.blocks["fight"].title == "Skirmish"


def test_a_fight_of_release_1_1_0_opens_whole_and_its_foe_on_0_hp_fights_on(book):
    stored = json.loads((FOLDER / "1.1.0.json").read_bytes())["stored"][F]
    gm = Player(book, stored={"first": stored})
    assert (rows(html := gm.html(F)), shown_hp(gm)) == (["Foe acting"], ["0"])
    assert "Needs a look" not in html
    assert "Foe is up, in round 6" in gm.act(F, "press", button="Next turn")["announce"]


def test_foes_may_be_listed_as_in_a_sentence(fen):
    gm = Player(fen)
    gm.act(F, "muster", who="2 Newts and a Toad, Old, and the Newt")
    assert [*column(gm, "HP")] == ["Newt", "Newt 2", "Toad, Old", "Newt 3"]
    with pytest.raises(Refusal, match="Did you mean Newt"):
        gm.act(F, "muster", who="Newt and a Nwet")
    with pytest.raises(Refusal, match="Foes lists only those whose Hit Points follows a label"):
        gm.act(F, "muster", who="Octopus")


def test_a_character_with_no_hp_is_given_none_and_has_their_boxes_in_the_row(tmp_path):
    hand = values("Name|text|Ann", "Harm|6 boxes|", "XP|5 boxes|")
    files = {"index.md": "# Fen\n\n" + block(hand, "sheet", "Hand"), "foes.md": FOES}
    gm = Player(checked_book(tmp_path, files, strict=True).book)
    gm.act("run/hand", "set_number", name="Harm", copy=1, value=1)
    gm.act(F, "bring_characters", source="hand", uids=[gm.state("run/hand").copies[0].uid])
    gm.act(F, "nudge_on_sheet", copy=1, name="Harm", by=1)
    closed, opened = gm.html(F), gm.html(F, opened=1)
    assert re.findall(r"<b>(\d+)</b> <small>(\w+)", closed) == [("2", "Harm")]
    assert re.search(r'aria-label="Raise Ann Harm"[^>]*data-act="nudge_on_sheet"', closed)
    assert re.findall(r"<b>(\d+)</b> <small>(\w+)", opened) == [("2", "Harm"), ("0", "XP")]
    assert not re.search(r"\b(HP|Hurt|Heal)\b", opened)
    gm.act(F, "muster", who="Newt")
    assert shown_hp(gm) == ["7"] and "Hurt" in gm.html(F, opened=2)


def test_search_finds_those_in_a_tracker_who_are_nowhere_else(fen):
    gm, camp = Player(fen), "run/camp"
    gm.act(camp, "muster", who="3 Newt, Thug")
    gm.act(camp, "rename", copy=1, name="Old Spot")
    found = gm.tool(camp).texts(gm.state(camp), fen)
    assert [each.title for each in found] == ["Old Spot", "Bram"]

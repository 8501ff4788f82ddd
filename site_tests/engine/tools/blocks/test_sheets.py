"""Characters in play, through the engine's door."""

import json
import re
from dataclasses import replace
from html import unescape

import pytest

from hexmark import run_block
from hexmark.base.errors import Refusal
from hexmark.blocks.values import Value
from hexmark.tools.blocks import by_reference
from hexmark.tools.blocks.playing.characters import characters
from hexmark.tools.blocks.tool import block_tool
from hexmark.tools.workshop.editor import WorkshopView, starting_text
from support.blocks import block, book_of, parts_of, values
from support.books import checked_book
from support.characters import CREW, MOTH, PILGRIM, made, mine, spot, values_of
from support.monkey import Drawn, play
from support.player import Player

M, P = "run/moth", "run/pilgrim"


def text_of(html):
    return " ".join(unescape(re.sub("<[^>]*>", " ", html)).split())


def tap(player, tool, pattern, **more):
    """The button whose markup has this, as the page would press it."""
    (tag,) = [e for e in re.findall("<button.*?</button>", player.html(tool), re.S) if pattern in e]
    data = {k: unescape(v) for k, v in re.findall(r'data-(act|args|view)="([^"]*)"', tag)}
    view = json.loads(data.get("view", "{}"))
    if "act" not in data:
        return player.html(tool, **view)
    return player.act(tool, data["act"], view=view, **json.loads(data["args"]), **more)["html"]


def test_that_very_card_becomes_a_character_in_place_of_the_example():
    player, card = Player(book_of(MOTH)), "run/new-moth"
    assert "An example" in player.html(M) and characters(player.state(M)) == ()
    player.act(card, "rewrite", card=player.state(card).cards[0].seed, part="Wit", text="17")
    assert "Open the sheet" in tap(player, card, "Play this character")
    (moth,), parts = characters(player.state(M)), parts_of(player, card)
    assert moth.name == parts["Name"] and len(moth.uid) == 8
    assert [values_of(moth)[e] for e in ("Wit", "Max Wit", "HP")] == ["17", "17", parts["HP"]]
    assert len(values_of(moth)["Pack"]) == 3


HAND = block("- Name: Ann\n- Cool: 5\n- Coin: 3\n- Playbook: The Cook", title="New hand") + block(
    "from: new-hand\n\n"
    + values("Name|text|", "Playbook|Pilot, Cook|", "Cool|-2 to 3|", "Coin|0 to 9|"),
    "sheet",
    "Hand",
)


@pytest.mark.parametrize("from_card", [True, False])
def test_a_result_that_does_not_fit_the_sheet_is_told_and_kept(from_card):
    player, hand = Player(book_of(HAND)), "run/hand"
    tap(player, "run/new-hand", "Play this character") if from_card else player.act(hand, "add")
    player.act(hand, "set_number", copy=1, name="Coin", value=4)
    said = text_of(player.reloaded().html(hand))
    assert "Playbook was “The Cook”, which does not fit here. It counts as “Pilot”" in said
    assert "Cool was “5”" in said and said.count("does not fit") == 2
    player.act(hand, "set_text", copy=1, name="Playbook", value="Cook")
    assert text_of(player.html(hand)).count("does not fit") == 1


def test_a_result_that_is_spelt_almost_as_a_value_is_a_warning(tmp_path):
    page = HAND.replace("Coin: 3", "Armor: 3").replace("Coin", "Armour")
    (warning,) = checked_book(tmp_path, {"index.md": f"# Crew\n\n{page}"}).warnings
    assert warning.cause == "New hand has Armor, which will not fill Armour. Spell them alike."


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("Lore | 1 to 3", "Wisdom | 1 to 3", "Lore is not a value, as the other choices are, so"),
        ("| Light, Heavy |", "| Slight, Heavy |", "Weight is never “Light”. It can be Slight or"),
    ],
)
def test_a_name_that_was_changed_in_only_one_place_is_a_warning(tmp_path, old, new, cause):
    page = f"# Road\n\n{PILGRIM.replace(old, new)}"
    (warning,) = checked_book(tmp_path, {"index.md": page}).warnings
    assert warning.cause.startswith(cause)


def test_each_character_keeps_an_identity_of_its_own():
    player = Player(book_of(MOTH))
    first = made(player, M, Name="Pell")
    uid = player.state(M).playing
    made(player, M, Name="Pell")
    player.act(M, "duplicate", copy=first)
    player.act(M, "rename", copy=first, name="Dusk")
    player.act(M, "choose", copy=first)
    state = player.reloaded().state(M)
    assert state.playing == state.copies[0].uid == uid and len({e.uid for e in state.copies}) == 3
    assert [each.name for each in state.copies] == ["Dusk", "Pell", "Pell"]


def test_a_save_is_one_tap_and_three_hp_are_two():
    player = Player(book_of(MOTH))
    made(player, M, Max_Wit=12, Wit=12, Max_HP=6, HP=6)
    for face, result in ((12, "Saved"), (13, "Failed")):
        html = tap(player, M, "Save: </i><span>Wit", dice=[face])
        assert html.index('data-stat="Wit"') < html.index(result) < html.index(">Rest<")
        assert "<b>Save</b> · <span>Wit 12</span> <span>" in html
    tap(player, M, "<span>HP</span>")
    tap(player, M, "−3 HP")
    assert (mine(player, M)["HP"], mine(player, M)["Max HP"]) == ("3", "6")


def test_items_are_added_used_changed_and_moved():
    player = Player(book_of(MOTH))
    made(player, M, Pack="Candle stub")
    player.act(M, "add_item", to=spot("Claws"), words=" darning  needle")
    assert "3 of 2 · over by 1" in text_of(player.html(M)) and 'data-roll="d10"' in player.html(M)
    tap(player, M, "darning needle <small>")
    tap(player, M, "<span>Pack</span>")
    assert mine(player, M)["Pack"] == ["Candle stub", "darning needle"]
    candle = spot("Pack", 0, "Candle stub")
    for _ in range(3):
        player.act(M, "use_item", item=candle)
    with pytest.raises(Refusal, match="used up"):
        player.act(M, "use_item", item=candle)
    player.act(M, "edit_item", item=candle, words="Candle stub", slots=4, uses=5)
    other = made(player, M, Pack="")
    player.act(M, "move_item", item=candle, to=spot("Pack", copy=other))
    assert "4 of 6" in text_of(player.html(M)) and "3 of 5 used" in player.html(M)
    with pytest.raises(Refusal, match="moved or changed since"):
        player.act(M, "remove_item", item=candle)
    player.send("undo", M)
    assert [len(values_of(each)["Pack"]) for each in player.state(M).copies] == [2, 0]


def test_a_full_list_refuses_a_move_and_loses_nothing():
    player = Player(book_of(MOTH))
    made(player, M, Pack=", ".join(["Seed"] * 200))
    with pytest.raises(Refusal, match="at most 200 items"):
        player.act(M, "move_item", item=spot("Claws", 0, "Thorn"), to=spot("Pack"))
    assert mine(player, M)["Claws"] == ["Thorn"]


def test_a_spell_from_a_collection_leads_to_its_entry(tmp_path):
    spells = "/// collection | Spells\n    fields: Harm\n///\n\n## Spark\n\n**Harm:** 2d4\n"
    sheet = block(values("Known|list of Spells|spark"), "sheet")
    files = {"index.md": f"# A\n\n{sheet}", "spells.md": f"# Magic\n\n{spells}"}
    html = tap(Player(checked_book(tmp_path, files).book), "run/it", ">spark<")
    assert 'spells/#spark">Read about spark' in html and 'data-roll="2d4"' in html


def test_a_move_in_its_page_asks_for_numbers_and_then_rolls_for_my_character():
    player, move = Player(book_of(CREW)), "run/hold-your-course"
    html = player.html(move, asked=["Sly"], numbers=["0", "2", "0"])
    assert re.findall(r'<span>(\w+)</span><input name="numbers"', html) == ["Sly"]
    assert "dry. 41.7%" in text_of(html)
    args = {"button": "Hold your course", "asked": ["Sly"]}
    html = player.act(move, "try_move", numbers=["0", "2", "0"], dice=[4, 4], **args)["html"]
    assert re.search('class="lit".*?10\\+', html) and characters(player.state("run/crew")) == ()
    made(player, "run/crew", Name="Ansa", Sly=-1)
    assert "way. 58.3%" in text_of(player.html(move)) and ">Ansa</a>" in player.html(move)
    player.act(move, "press", copy=1, dice=[3, 4], **args)
    assert mine(player, "run/crew")["Lessons"] == "1"
    player.send("undo", move)
    assert mine(player, "run/crew")["Lessons"] == "0"


def test_a_playbooks_move_is_on_only_its_sheets():
    player = Player(book_of(CREW))
    made(player, "run/crew")
    assert "Overfeed" not in player.html("run/crew")
    with pytest.raises(Refusal, match="not open"):
        player.act("run/overfeed-the-boiler", "press", copy=1, button="Overfeed the boiler")
    player.act("run/crew", "set_text", copy=1, name="Playbook", value="Stoker")
    assert "Overfeed" in player.html("run/crew")


def vowing(text=PILGRIM):
    player = Player(book_of(text))
    made(player, P, Momentum=8)
    player.act(P, "add", block="vow", name="Find the well")
    player.act(P, "set_number", block="vow", copy=1, name="Progress", value=24)
    return player


def test_one_undo_takes_back_a_press_on_a_vow_and_its_sheet():
    player = vowing(PILGRIM.replace("    - Miles:", "    - Progress: 0\n    - Miles:"))
    html = player.act("run/vow", "press", copy=1, button="Keep it", dice=[5, 2])["html"]
    assert "Momentum 8 → 9" in html and "Momentum stops at 9" in html

    def now():
        (vow,) = player.state(P).copies[0].belongings["vow"]
        return values_of(vow)["Progress"], mine(player, P)["Miles"], mine(player, P)["Momentum"]

    assert now() == ("0", "2", "9")
    player.send("undo", P)
    assert now() == ("24", "0", "8")
    made(player, P)
    assert "Find the well" not in player.html(P) + player.html("run/vow")


def test_a_trackers_own_values_come_before_its_sheets():
    rows = values("HP|pool of 9|2", "Pack|list|")
    hire = "#### Pay\n- HP: {{HP - 1}}\n- Dust: {{Dust - HP}}\n- Claws (add): Receipt"
    player = Player(book_of(f"{MOTH}/// tracker | Hire\n    for: moth\n\n{rows}{hire}\n///"))
    made(player, M, Max_HP=6, HP=6, Dust=9, Pack="")
    player.act(M, "add", block="hire", name="Gnat")
    player.act(M, "press", block="hire", copy=1, button="Pay")
    assert [mine(player, M)[e] for e in ("HP", "Dust", "Claws")] == ["6", "8", ["Thorn", "Receipt"]]
    tap(player, M, ">Thorn<")
    tap(player, M, "Gnat: Pack")
    assert values_of(player.state(M).copies[0].belongings["hire"][0])["Pack"] == ["Thorn"]


def test_an_edit_loses_no_item_or_value():
    player = Player(book_of(MOTH))
    made(player, M, Pack="Candle stub, Nectar", Max_Wit=15, Wit=11, Notes="Ink, Quill")
    player.act(M, "use_item", item=spot("Pack", 0, "Candle stub"))
    edited = MOTH.replace("Pack", "Bag").replace("Wit", "Sense").replace("long text", "list")
    player = player.reloaded(book_of(edited.replace("| 4 | Nectar", "| 4 | Sap")))
    assert "Pack was “Candle stub and Nectar”" in player.html(M)
    with pytest.raises(Refusal, match="Choose where"):
        player.act(M, "carry_over", copy=1, name="Pack", to="")
    player.act(M, "carry_over", copy=1, name="Pack", to="Bag")
    player.act(M, "carry_over", copy=1, name="Wit", to="Sense")
    now, html = mine(player, M), player.html(M)
    assert (now["Bag"], now["Notes"]) == (["Candle stub", "Nectar"], ["Ink", "Quill"])
    assert (now["Sense"], now["Max Sense"]) == ("11", "15")
    assert "1 of 3 used" in html and "does not fit" not in html


def test_a_renamed_tracker_is_offered_its_copies():
    player = vowing().reloaded(book_of(PILGRIM.replace("| Vow", "| Oath")))
    assert "Find the well" in tap(player, P, "Move to Oath")
    assert values_of(player.state(P).copies[0].belongings["oath"][0])["Progress"] == "24"


def test_a_tracker_that_joins_a_sheet_is_offered_its_old_copies_and_a_move_is_not():
    player = Player(book_of(block(values("Progress|0 to 40|9", "Help|0 to 3|"), "tracker", "Vow")))
    player.act("run/vow", "rename", copy=1, name="Find the well")
    player = player.reloaded(book_of(PILGRIM))
    made(player, P, Name="Tam")
    assert "Move it here" not in player.html("run/press-on") + player.html(P)
    assert "Move it here" not in tap(player, "run/vow", "Move it here")
    (tam,) = player.state(P).copies
    assert tam.name == "Tam" and values_of(tam.belongings["vow"][0])["Progress"] == "9"


def test_a_tracker_that_becomes_a_sheet_keeps_its_copies_as_characters():
    player = Player(book_of(block(values("HP|0 to 9|4"), "tracker")))
    player.act("run/it", "add", name="Bram")
    player = player.reloaded(book_of(block(values("HP|pool of 9|d6"), "sheet")))
    player.act("run/it", "choose", copy=2)
    assert "Bram</button></h3>" in player.html("run/it")
    assert "4<small>/4" in player.html("run/it")


def test_a_card_in_a_link_can_be_played():
    player, card = Player(book_of(MOTH)), "run/new-moth"
    player.open_link(card, "seed=wick")
    tap(player, card, "Play this character")
    assert mine(player, M)["Wit"] == str(
        run_block(player.book, "new-moth", seed="wick").results["Wit"]
    )


@pytest.mark.parametrize("kind", ["generator", "calculator", "tracker"])
def test_the_new_values_and_bands_work_in_any_block(kind):
    rows = values("HP|pool of 9|2", "Marks|3 boxes|", "Pack|list|Rope, Lamp", "Notes|long text|")
    steps = "- Roll: {{d6 + count(Pack) + HP}}\n  - 9+: Up\n  - 8-: Down"
    player = Player(book_of(block(rows + "#### Go\n" * (kind == "tracker") + steps, kind)))
    number = int(kind == "tracker")
    player.act("run/it", "add_item", to=spot("Pack", block="it", copy=number), words="Ink, red")
    pressed = {"button": "Go", "copy": 1} if number else {}
    player.act("run/it", "press" if number else "roll", dice=[4], **pressed)
    html = player.html("run/it")
    assert re.search(r'class="lit"[^%]*9\+[^%]*Up[^%]*>50(\.0)?%', html) and "Ink, red" in html


def test_a_workshop_page_keeps_its_family_when_its_ids_are_taken():
    player = Player(book_of(CREW))
    player.act("workshop", "import", pasted=CREW)
    (page,) = player.state("workshop").pages.values()
    assert page.text.count("for: crew-2") == 2 and "course 2" not in player.html("run/crew")


def test_paper_has_no_controls_and_a_blank_has_no_one_on_it():
    player = vowing()
    name = player.state(P).copies[0].name
    for blank in (False, True):
        paper = player.html(P, printing=True, blank=blank).partition('class="paper')[2]
        paper = paper.partition("<footer")[0]
        assert not re.search("<(button|input|select)", paper) and "The way opens." in paper
        assert (name in paper, "Find the well" in paper) == (not blank, not blank)


def test_a_generators_secret_stays_secret_on_the_sheet():
    card = block("- Name: Ada\n- Aim (secret): regicide", title="Card")
    rows = values("Name, Aim|text|")
    player = Player(book_of(f"{card}/// sheet | It\n    from: card\n\n{rows}///"))
    for make in (lambda: player.act("run/it", "add"), lambda: tap(player, "run/card", "Play this")):
        make()
        told = player.html("run/it", players=True)
        assert "Ada" in told and "regicide" not in told
        assert "regicide" in player.html("run/it", players=False)


def test_a_whole_family_plays_in_the_workshop_and_a_move_joins_a_printed_sheet():
    player = Player(book_of(CREW))
    player.act("workshop", "save", text=PILGRIM.replace("    for: pilgrim\n\n| V", "\n| V", 1))
    player.act("workshop", "add", block="pilgrim")
    player.act("workshop", "add", block="vow", name="Go home")
    player.act("workshop", "press", block="press-on", copy=1, button="Press on", dice=[6, 1, 1])
    assert values_of(player.state("workshop").plays["pilgrim"].copies[0])["Momentum"] == "2"
    assert "Go home" in player.html("workshop", tab="use", block="pilgrim")
    assert 'class="lit"' in player.html("workshop", block="press-on")
    player.act("workshop", "save", text="/// move | Nap\n    for: crew\n- Strain: 0\n///")
    made(player, "run/crew", Strain=4)
    assert 'data-tool="run/nap"' in player.html("workshop", block="nap")
    player.act("run/nap", "press", copy=1, button="Nap")
    assert mine(player, "run/crew")["Strain"] == "0" and "Nap" in player.html("run/crew")


def test_another_tools_undo_takes_back_what_it_did_to_a_character(monkeypatch):
    def bite(state, turn, *, uid: str):
        by_reference.set_values(turn, "moth", uid, {"hp": Value("-4")})
        turn.log("Bitten.")
        return replace(state, pressed=1)

    player = Player(book_of(MOTH + block("- A: 1", "tracker")))
    monkeypatch.setitem(block_tool("it", "It").actions, "bite", bite)
    made(player, M, Max_HP=6, HP=5)
    player.act("run/it", "bite", uid=player.state(M).playing)
    assert mine(player, M)["HP"] == "0"
    player.act(M, "set_number", copy=1, name="Dust", value=77)
    player = player.reloaded()
    player.send("undo", "run/it")
    assert (mine(player, M)["HP"], mine(player, M)["Dust"]) == ("5", "77")
    player.send("redo", "run/it")
    player.act(M, "set_number", copy=1, name="HP", value=2)
    assert player.send("undo", "run/it")["toast"].startswith("Undone in part.")
    assert mine(player, M)["HP"] == "2"


@pytest.mark.parametrize(
    ("text", "tool"),
    [(MOTH, M), (PILGRIM, P), (CREW, "run/hold-your-course"), (PILGRIM, "run/vow")],
)
def test_any_taps_keep_text_as_text_and_the_save_whole(text, tool):
    player, acted = Player(book_of(text)), 0
    for request, reply, html in play(player, tool, 100, "sheets"):
        drawn = Drawn(html)
        assert "img" not in drawn.tags and "style" not in drawn.attribute_names, request
        acted += "writes" in reply
    assert acted >= 10 and player.reloaded().state(tool) == player.state(tool)


def test_my_own_version_of_a_sheet_has_its_moves_and_its_trackers():
    player = Player(book_of(PILGRIM))
    for own in ("my-pilgrim", "my-pilgrim-2"):
        view = WorkshopView(start="copy:pilgrim")
        text = starting_text(player.state("workshop"), view, player._campaign("workshop").book)
        player.act("workshop", "save", text=text)
        html = player.html("workshop", tab="use", block=own)
        assert "Roll: Spend" not in html and ">Press on<" in html and "Add: Vow" in html
    assert player.html("run/pilgrim").count(">Press on<") == 1


@pytest.mark.parametrize("in_workshop", [False, True])
def test_an_item_goes_to_a_character_of_another_sheet_and_undo_brings_it_back(in_workshop):
    text = block(values("Name|text|Dob", "Load|4 slots|"), "sheet", "Beetle") + MOTH
    player, beetle = Player(book_of("" if in_workshop else text)), "run/beetle"
    if in_workshop:
        player.act("workshop", "save", text=text)
    made_by = {"copy": 1, "name": "Claws", "value": "Candle stub"}
    player.act(beetle, "add")
    player.act(M, "add")
    player.act(M, "set_text", **made_by)
    player.act(M, "use_item", item=(stub := spot("Claws", 0, "Candle stub")))
    offered = re.search(r'data-args="([^"]*)"[^<>]*><span>Dob<', player.html(M, item=stub))
    player.act(M, "move_item", **json.loads(unescape(offered[1])))
    assert "Use Candle stub: 1 of 3 used" in player.reloaded().html(beetle)
    assert "Candle stub: 1 of 3" not in player.html(M)
    player.send("undo", M)
    assert "Candle stub" not in player.html(beetle).partition("<ul>")[2]
    assert "Use Candle stub: 1 of 3 used" in player.html(M)

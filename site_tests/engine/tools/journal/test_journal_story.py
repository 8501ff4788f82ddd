"""The journal tells the story first, and recaps the last sitting."""

import json
import re
from html import unescape

from hypothesis import given
from hypothesis import strategies as st

from hexmark.base.codec import from_data
from hexmark.book.journal import Entry, Logged
from hexmark.campaign.patches import difference, patched
from hexmark.tools.blocks.playing.loading import version_with_callees
from hexmark.tools.journal.recap import last_time


def lines(player, **view):
    return re.findall(r'entry-text">(.*?)</span>', player.html("journal", **view))


def recap(player, now="2026-03-14T20:00", *, secrets=False):
    html = player.send("view", "journal", {"recap": True, "secrets": secrets}, now=now)["html"]
    return unescape(re.search(r"<pre[^>]*>(.*?)</pre>", html, re.DOTALL)[1])


def test_dice_and_working_are_shown_on_request_and_one_tool_can_be_picked(player):
    player.act("screen", "unpin", key="dice:d20")
    player.act("journal", "note", text="Rain")
    player.act("dice", "roll", expression="d6", dice=[4])
    assert len(lines(player)) == 2
    assert 'class="die"' not in player.html("journal")
    assert 'class="die"' in player.html("journal", dice=True)
    assert len(lines(player, dice=True)) > 2
    assert lines(player, source="dice") == ["d6: 4"]


def test_the_recap_is_of_the_last_sitting_without_what_was_undone(player):
    def hp(value, at):
        args = {"sheet": 0, "value": value}
        return player.send("act", "rest", name="set_hp", args=args, now=at)["announce"]

    def note(text, at):
        player.send("act", "journal", name="note", args={"text": text, "in_recap": True}, now=at)

    note("Long ago", "2026-02-20T20:00")
    note("Before midnight", "2026-02-28T23:30")
    kept, undone = hp(1, "2026-03-01T00:10"), hp(2, "2026-03-01T00:11")
    player.send("undo", "rest", now="2026-03-01T00:12")
    redone = hp(4, "2026-03-01T00:13")
    for op in ("undo", "redo"):
        player.send(op, "rest", now="2026-03-01T00:14")
    player.send("act", "dice", name="roll", args={"expression": "d6"}, now="2026-03-01T00:15")
    note("Tonight", "2026-03-07T19:00")
    text = recap(player, "2026-03-07T19:30")
    assert text.startswith("Last time, 28 February 2026\n")
    assert re.findall("^- (.*)", text, re.MULTILINE) == ["Before midnight", kept, redone]
    assert undone not in text
    assert recap(player, "2026-03-14T19:00").endswith("Notes\n- Tonight")


def test_the_recap_is_the_players_unless_the_gm_s_is_asked_for(player):
    player.act("travel", "mark_hex", q=9, r=9, terrain="forest", name="Spy Wood")
    player.act("travel", "add_encounter")
    player.act("travel", "rewrite_encounter", index=0, text="Spy in a hedge")
    player.act("city", "deal_city", seed="Spy")
    player.act("city", "write_notes", place="home", notes="Spy upstairs")
    player.act("dungeon", "new_crawl", seed="kiln", rooms=4)
    player.act("dungeon", "open_exit", room=0, side="north")
    player.act("dungeon", "rewrite_room", room=1, name="Spy hole")
    player.act("dungeon", "note_room", room=1, note="Spy here")
    player.act("journal", "note", text="Spy is Ada")
    player.act("journal", "note", text="We set out", in_recap=True)
    told = re.findall("^- (.*)", recap(player), re.MULTILINE)
    assert told == ["The party goes north into a room.", "We set out"]
    whole = recap(player, secrets=True)
    assert ["(secret)" in line for line in whole.splitlines() if "Spy" in line] == [True] * 7
    assert "\n- We set out" in whole


def test_a_card_is_in_the_players_recap_without_its_secret(player):
    page = "/// generator | Cook\n- Name: Ada\n- Truth (secret): a spy\n///\n"
    player.act("workshop", "save", text=page)
    player.act("workshop", "roll", block="cook")
    assert ("Ada" in recap(player), "spy" in recap(player)) == (True, False)
    assert re.search(r"Ada\n  - \(secret\) .*a spy", recap(player, secrets=True))


def test_a_line_is_withheld_if_nothing_vouches_for_it(book):
    source = next(iter(book.blocks))
    lines = [
        Logged("city", 1, "", from_data(Entry, {"text": "From an old save"})),
        Logged("city", 1, "", Entry("Edited since", secret=False, block=(source, "old"))),
        Logged(
            "city",
            1,
            "",
            Entry("Same", secret=False, block=(source, version_with_callees(source, book))),
        ),
    ]
    assert [each.entry.text for each in last_time(lines, "", book, secrets=False).lines] == ["Same"]


def test_a_note_is_one_note_in_the_journal_the_recap_and_the_notebook(player):
    for text in ("Frist", "Second", "Third"):
        player.act("journal", "note", text=text, in_recap=True)
    player.act("journal", "correct", key="1", text="First", in_recap=True)
    player.act("notebook", "remove", key="2")
    assert recap(player).endswith("Notes\n- First\n- Third")
    player.act("journal", "take_back", key="3")
    player.send("undo", "notebook")
    assert lines(player.reloaded(), source="note") == ["Second", "First"]
    assert [each.text for each in player.state("notebook").notes.values()] == ["First", "Second"]
    assert "Third" not in player.export("journal", "markdown")["text"]


def test_the_notes_of_a_second_format_save_are_tied_to_their_copies(player):
    days = {"Kept": "01", "Edited": "01", "Removed": "02", "Also kept": "02"}
    journal = [
        {"slice": "note", "day": 0, "at": f"2026-01-{day}T20:00", "entry": {"text": text}}
        for text, day in days.items()
    ]
    notes = {
        str(key): {
            "title": "",
            "text": text,
            "tool": "journal",
            "source": f"Journal, 2026-01-{day}",
        }
        for key, text, day in ((1, "Kept", "01"), (2, "Changed", "01"), (4, "Also kept", "02"))
    }
    slices = {"notebook": {"state": {"notes": notes, "made": 4}, "latest": []}}
    old = {"version": 2, "name": "Old", "sample_seed": "a", "slices": slices, "journal": journal}
    player.restore({"format": "hexmark-backup", "campaigns": [old]})
    assert lines(player) == ["Also kept", "Removed", "Changed", "Kept"]
    player.act("notebook", "remove", key="1")
    player.act("journal", "take_back", key="line-2")
    assert lines(player.reloaded()) == ["Also kept", "Changed"]


DATA = st.recursive(
    st.integers(0, 2),
    lambda inner: st.lists(inner, max_size=5) | st.dictionaries(st.sampled_from("abcd"), inner),
    max_leaves=12,
)


@given(DATA, DATA)
def test_an_undo_patch_gives_back_the_data_in_its_order(old, new):
    assert json.dumps(patched(old, difference(old, new))) == json.dumps(new)


def test_taking_one_from_the_middle_makes_a_small_patch():
    whole = {str(number): [number] * 20 for number in range(200)}
    less = {key: item for key, item in whole.items() if key != "70"}
    for old, new in ((less, whole), ([*less.values()], [*whole.values()])):
        assert len(json.dumps([difference(old, new), difference(new, old)])) < 300
        assert json.dumps(patched(old, difference(old, new))) == json.dumps(new)

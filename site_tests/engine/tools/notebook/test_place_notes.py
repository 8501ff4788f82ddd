"""Notes on places outlive them, Undo belongs to its screen, and Search finds the GM's words."""

import re

import pytest

from hexmark.base.searching import Query
from support.monkey import play
from support.player import Player

# How to write a note, and how to lose its place.
PLACES = {
    "travel": ("note_hex", {"q": 1, "r": 0}, "note", "new_world", {"seed": "ember"}),
    "city": ("write_notes", {"place": "home"}, "notes", "deal_city", {}),
    "dungeon": ("note_room", {"which": "1", "room": 1}, "note", "remove_dungeon", {"which": "1"}),
}
each_tool = pytest.mark.parametrize("tool", PLACES)


def write(player, tool, text, on=None):
    action, args, argument, *_ = PLACES[tool]
    player.act(on or tool, f"{tool}:{action}" if on else action, **args, **{argument: text})


def lose(player, tool):
    if tool == "dungeon":
        player.act(tool, "new_dungeon")
    player.act(tool, PLACES[tool][3], **PLACES[tool][4])


def listed(player):
    return sorted(re.findall(r'note-text"><p>(.*?)</p>', player.html("notebook")))


def in_place(player, tool):
    return [each.note.text for each in player.tool(tool).notes(player.state(tool), player.book)]


def found(player, query):
    return player.send("search", args={"query": query})["notes"]


@each_tool
def test_a_note_outlives_its_place_and_is_listed_once_through_undo_and_redo(player, tool):
    write(player, tool, "Zebra")
    (key,) = (each.key for each in player.tool(tool).notes(player.state(tool), player.book))
    player.act("screen", "pin", kind="note", ref=f"{tool}:{key}")
    lose(player, tool)
    assert (listed(player.reloaded()), in_place(player, tool)) == (["Zebra"], [])
    assert "Zebra" in player.html("screen")
    player.send("undo", tool)
    assert (listed(player), in_place(player, tool)) == (["Zebra"], ["Zebra"])
    player.send("redo", tool)
    assert (listed(player), in_place(player, tool)) == (["Zebra"], [])


@each_tool
def test_a_note_that_is_cleared_or_undone_on_purpose_is_gone(player, tool):
    write(player, tool, "Zebra")
    write(player, tool, "")
    for op in ("undo", "undo", "redo", "redo"):
        player.send(op, tool)
    assert listed(player) == []


def test_a_note_outlives_a_link_that_is_kept_over_it(player, book):
    write(player, "travel", "Zebra")
    player.open_link("travel", "seed=other")
    player.keep("travel")
    assert listed(player) == ["Zebra"]


def test_whatever_is_played_nobody_is_listed_twice(player):
    for _ in play(player, "city", 150, "people"):
        gone = [note.was for note in player.state("notebook").notes.values()]
        here = player.tool("city").notes(player.state("city"), player.book)
        assert not {f"city:{each.key}" for each in here if each.note.kind == "person"} & {*gone}


@each_tool
@pytest.mark.parametrize("played_on", [False, True])
@pytest.mark.parametrize("edit", ["New", ""])
def test_undo_in_the_notebook_undoes_what_was_last_done_there(player, tool, played_on, edit):
    player.act("notebook", "add", text="A page")
    write(player, tool, "Old")
    write(player, tool, edit, on="notebook")
    player.act("journal", "note", text="From elsewhere")
    if played_on:
        moves = {"travel": "short_rest", "city": "end_day", "dungeon": "show_all_rooms"}
        player.act(tool, moves[tool])
    played, player = player.state(tool), player.reloaded()
    player.send("undo", "notebook")
    assert (listed(player), in_place(player, tool)) == (
        ["A page", "From elsewhere", "Old"],
        ["Old"],
    )
    player.send("redo", "notebook")
    assert player.state(tool) == played
    for _ in range(2):
        player.send("undo", "notebook")
    player.act("notebook", "add", text="Another")
    assert listed(player) == ["Another", "From elsewhere", "Old"]


@each_tool
def test_undoing_an_edit_whose_place_has_gone_loses_neither_text(player, tool):
    write(player, tool, "Old")
    write(player, tool, "New", on="notebook")
    lose(player, tool)
    player.send("undo", "notebook")
    assert (listed(player), in_place(player, tool)) == (["New", "Old"], [])


def test_rolling_over_written_words_asks_first(player):
    def asking(**view):
        html = player.html("dungeon", room=1, **view)
        return re.findall(r'data-confirm="[^"]*Roll over it\?" aria-label="Re-roll (.*?)"', html)

    assert asking(form="") == asking(form="room") == []
    room = player.state("dungeon").dungeon.key[1]
    player.act("dungeon", "rewrite_room", room=1, name=room.name, contents="A tame ogre")
    assert (asking(form=""), asking(form="room")) == (["room 1"], ["contents"])
    player.act("dungeon", "reroll_part", room=1, part="contents")
    assert asking(form="") == []


@pytest.mark.parametrize(
    "query", ["cafe noel", "CAFÉ", '"cafe noel"', "“Noël's weather”", "'cafe'", "wether", "waether"]
)
def test_search_forgives_accents_quotation_marks_and_a_slip(query):
    texts = ["Cafe\u0301 Noël’s weather", "Nothing"]
    assert Query(query).among(texts, str) == texts[:1]


def test_search_keeps_quoted_words_together_and_forgives_only_when_it_must():
    assert Query('"red door"').among(["a door, red", "A red  door"], str) == ["A red  door"]
    assert Query("wether").among(["weather", "a wether"], str) == ["a wether", "weather"]
    assert Query("march").among(["marsh", "march"], str) == ["march"]
    assert Query('" (').among(["any"], str) == []


def test_search_finds_what_was_typed_anywhere_and_leads_to_it(book):
    player = Player(book)
    player.act("dungeon", "rewrite_room", room=2, name="Den", secret="A quagga sleeps")
    player.act("travel", "mark_hex", q=3, r=0, terrain="forest", name="Quagga Wood")
    player.act("tables", "keep", text="1 Quagga foal\n2 Ox", name="Beasts")
    hits = found(player, "quagga")
    assert sorted(each["lead"]["tool"] for each in hits) == ["dungeon", "tables", "travel"]
    for each in hits:
        assert "uagga" in player.html(each["lead"]["tool"], **each["lead"]["view"])
    write(player, "dungeon", "Zebra")
    assert player.state("dungeon").dungeon.name in found(player, "zebra")[0]["source"]


@pytest.mark.parametrize("tool", ["travel", "city"])
def test_a_kept_party_is_seen_beside_a_kept_map(player, book, tool):
    stats = {"body": 3, "spirit": 3, "wits": 3} if tool == "travel" else {}
    player.act(tool, "add_member", name="Quagga", **stats)
    labels, reader = player.share_labels(tool), Player(book)
    for wanted in ("map", "party"):
        label = next(each for each in labels if wanted in each)
        reader.open_link(tool, player.share(tool, label))
        reader.keep(tool)
    assert reader.state(tool).handout
    assert "Quagga" in reader.html(tool)


@pytest.mark.parametrize(
    ("tool", "export", "args", "seen"),
    [
        ("travel", "map", {"players": True}, ("reveal_hex", {"q": 9, "r": 0})),
        ("city", "city_svg", {"audience": "players"}, ("turn_up", {"place": "c3"})),
        ("dungeon", "dungeon", {"form": "svg", "players": True}, ("show_all_rooms", {})),
    ],
)
def test_a_players_map_is_named_for_what_they_see_and_nothing_else(
    player, tool, export, args, seen
):
    first = player.export(tool, export, **args)["name"]
    write(player, tool, "A secret")
    assert player.export(tool, export, **args)["name"] == first
    player.act(tool, seen[0], **seen[1])
    assert player.export(tool, export, **args)["name"] != first


@each_tool
def test_saving_a_note_leaves_the_result_on_show(player, tool):
    write(player, tool, "Zebra")
    assert not re.search(r'entry-text">[^<]*(Zebra|marks hex)', player.html(tool))


def test_a_party_s_rest_has_one_short_line_each(player):
    said = player.act("rest", "rest_party", dice=[1, 1, 8, 8, 8, 6])["announce"]
    assert said.endswith("Mirela: HP 3 to 4. Crake: HP 11 to 24. Odo: HP 4 to 6.")

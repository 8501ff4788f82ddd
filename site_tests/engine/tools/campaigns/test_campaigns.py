import json
from copy import deepcopy

import pytest

from hexmark.base.errors import Refusal
from hexmark.campaign import migrations
from support.monkey import MARKUP
from support.player import Player


def roll(player, face=4):
    return player.act("dice", "roll", expression="1d6", dice=[face])


def names(player):
    return sorted(json.loads(records["head"])["name"] for records in player.stored.values())


@pytest.fixture
def backup(player):
    roll(player)
    player.act("journal", "note", text="Owes the ferryman")
    return json.loads(player.export("campaigns", "all")["text"])


def test_looking_saves_nothing(player):
    player.html("dungeon")
    assert player.stored == {}


def test_a_refused_action_changes_nothing(player):
    roll(player)
    stored, state = deepcopy(player.stored), player.state("dice")
    with pytest.raises(Refusal, match="7 is not on a d6"):
        roll(player, 7)
    assert "ask" in player.act("dice", "roll", expression="2d6", dice=[3])
    assert (player.stored, player.state("dice")) == (stored, state)


def test_an_action_whose_view_fails_changes_nothing(player):
    roll(player)
    state = player.state("dice")
    with pytest.raises(Refusal):
        player.act("journal", "note", text="Lost", view={"page": "none"})
    roll(player)
    assert "Lost" not in json.dumps(player.stored) + player.html("journal")
    player.send("undo", "dice")
    assert player.state("dice") == state


def test_the_last_200_steps_can_be_undone_after_a_reload(player):
    states = []
    for number in range(205):
        player.act("dice", "roll", expression=f"1d6+{number}")
        states.append(player.state("dice"))
    assert sum(key.startswith("step/") for key in player.stored["first"]) == 200
    player = player.reloaded()
    for _ in range(200):
        player.send("undo", "dice")
    assert player.state("dice") == states[4]
    with pytest.raises(Refusal, match="nothing to undo"):
        player.send("undo", "dice")


def test_a_new_action_ends_redo_and_each_tool_undoes_only_itself(player):
    roll(player, 1)
    player.act("dungeon", "new_dungeon", seed="mine")
    dungeon = player.state("dungeon")
    player.send("undo", "dice")
    roll(player, 2)
    with pytest.raises(Refusal, match="nothing to redo"):
        player.send("redo", "dice")
    assert player.state("dungeon") == dungeon


def test_rolling_again_after_an_undo_is_a_new_roll(player):
    first = player.act("dice", "roll", expression="10d100")["announce"]
    player.send("undo", "dice")
    assert player.act("dice", "roll", expression="10d100")["announce"] != first


def test_what_an_action_writes_does_not_grow_with_the_journal(player):
    for _ in range(5):
        early = roll(player)["writes"]["first"]
    for _ in range(300):
        player.act("journal", "note", text="Another day")
    late = roll(player)["writes"]["first"]
    assert len(late) == len(early) == 4
    assert len(json.dumps(late)) <= len(json.dumps(early)) + 5


def test_campaigns_are_kept_apart(player):
    roll(player, 6)
    first = player.state("dice")
    player.act("campaigns", "create", name="  Sunday game ")
    assert player.state("dice") != first
    assert player.state("dungeon") != Player(player.book).state("dungeon")
    player.act("campaigns", "rename", id="first", name="Friday game")
    assert names(player) == ["Friday game", "Sunday game"]
    player.act("campaigns", "switch", id="first")
    assert player.state("dice") == first


def test_deleting_can_be_undone_and_only_the_deleted_can_be_erased(player):
    roll(player)
    state = player.state("dice")
    with pytest.raises(Refusal, match="before you erase"):
        player.act("campaigns", "erase", id="first")
    player.act("campaigns", "delete", id="first")
    assert player.campaign != "first"
    player = player.reloaded()
    player.act("campaigns", "bring_back", id="first")
    assert player.state("dice") == state
    player.act("campaigns", "delete", id="first")
    player.act("campaigns", "erase", id="first")
    assert player.stored == {}


def test_a_backup_restores_as_a_copy(player, backup):
    original, state = deepcopy(player.stored["first"]), player.state("dice")
    player.restore(backup)
    player.restore(backup)
    assert names(player) == ["My campaign", "My campaign (copy 2)", "My campaign (copy)"]
    assert player.stored["first"] == original
    assert player.campaign != "first"
    assert player.state("dice") == state
    assert "Owes the ferryman" in player.html("journal")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_backup_saved_again_by_an_editor_still_restores(book, backup, encoding):
    player = Player(book)
    player.restore(json.dumps(backup, indent=2).replace("\n", "\r\n").encode(encoding))
    assert names(player) == ["My campaign"]


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda data: json.dumps(data).encode()[:-40], "cut short"),
        (lambda data: b"\x89PNG\r\n\xff", "not a Hexmark backup"),
        (lambda data: b"[" * 100_000, "not a Hexmark backup"),
        (lambda data: b" " * 50_000_001, "at most 50 MB"),
        (lambda data: data.update(format="other"), "not a Hexmark backup"),
        (lambda data: data.update(campaigns=[3]), "damaged"),
        (lambda data: data["campaigns"][0].update(version=99), "newer Hexmark"),
        (lambda data: data["campaigns"][0].update(version="1"), "no format version"),
        (lambda data: data["campaigns"][0].update(slices=[]), "damaged"),
        (lambda data: data["campaigns"][0]["slices"].update(os={}), "damaged"),
        (lambda data: data["campaigns"][0]["slices"]["dice"]["state"].update(row="x"), "at row"),
        (
            lambda data: data["campaigns"][0]["journal"][0]["entry"]["rolls"][0].update(faces=[9]),
            "9 is not on a d6",
        ),
    ],
)
def test_a_damaged_or_newer_file_is_named_and_changes_nothing(player, backup, damage, message):
    stored = deepcopy(player.stored)
    with pytest.raises(Refusal, match=message) as refused:
        player.restore(damage(backup) or backup)
    assert refused.value.field == "file"
    assert player.stored == stored


@pytest.mark.parametrize("key", ["head", "slice/dice"])
def test_a_damaged_stored_campaign_is_left_alone_and_can_be_downloaded(player, key):
    roll(player)
    player.stored["first"][key] = '{"version": 1, "state": {"cut'
    stored = deepcopy(player.stored)
    player = player.reloaded()
    assert "is damaged" in player.html("dice")
    with pytest.raises(Refusal, match="is damaged"):
        roll(player)
    downloaded = json.loads(player.export("campaigns", "one")["text"])
    assert downloaded["campaigns"] == [{"unreadable": stored["first"]}]
    assert player.stored == stored


def test_one_damaged_campaign_does_not_hold_back_the_rest_of_a_backup(book, backup):
    backup["campaigns"].insert(0, {"unreadable": {"head": "{"}})
    player = Player(book)
    assert "Campaign 1 of that backup is damaged" in player.restore(backup)["warning"]
    assert names(player) == ["My campaign"]


def test_a_newer_stored_campaign_is_not_written_over(player):
    roll(player)
    player.stored["first"]["head"] = player.stored["first"]["head"].replace(
        '"version":', '"version":9'
    )
    with pytest.raises(Refusal, match="newer Hexmark"):
        roll(player.reloaded())


def test_a_migration_upgrades_stored_campaigns_and_backups_alike(player, backup, monkeypatch):
    state = player.state("dice")
    steps = [*migrations.MIGRATIONS, lambda old: old | {"name": old["name"].upper()}]
    monkeypatch.setattr(migrations, "MIGRATIONS", steps)
    player = player.reloaded()
    assert json.loads(player.stored["first"]["head"])["version"] == len(steps) + 1
    assert player.state("dice") == state
    player.send("undo", "dice")
    assert "Owes the ferryman" in player.html("journal")
    player.restore(backup)
    assert names(player) == ["MY CAMPAIGN", "MY CAMPAIGN (copy)"]


def test_the_journal_is_paged_and_searched(player):
    for number in range(120):
        player.act(
            "journal", "note", text=f"Milestone {number} {'Ferry' if number % 40 == 0 else ''}"
        )
    player = player.reloaded()
    assert player.html("journal").count("Milestone") == 50
    assert player.html("journal", page=2).count("Milestone") == 20
    assert player.html("journal", search="ferry MILE").count("Milestone") == 3


def test_the_journal_exports_as_markdown_by_day(player):
    said = roll(player)["announce"]
    player.act("journal", "note", text=f"# Not a heading\n{MARKUP}")
    download = player.export("journal", "markdown")
    assert download["name"] == "my-campaign-journal.md"
    assert download["text"].splitlines() == [
        "# My campaign",
        "",
        "## 14 March 2026",
        "",
        "### Dice",
        "",
        f"- {said} *(1d6: 4)*",
        "",
        "### Notes",
        "",
        "> [!note] 19:30",
        r"> \# Not a heading",
        r"""> \<img src=x onerror=alert(1)\>"'\&amp;\[\[x\]\]{{7\*7}}é🎲""",
    ]

"""Characters sent back and forth, through the engine's door."""

import random
import re
from dataclasses import replace
from html import unescape

import pytest

from hexmark.base.errors import Refusal
from hexmark.host.links.fragments import pack, unpack, write_fragment
from hexmark.tools.blocks.party.anatomy import parts_of
from hexmark.tools.blocks.playing.characters import characters
from support.blocks import block, book_of, values
from support.blocks import table as rows
from support.characters import CREW, MOTH, PILGRIM, made, mine, spot, values_of
from support.player import SITE, Player

M, P = "run/moth", "run/pilgrim"
CURSED = MOTH.replace("| Dust |", "| Doom (secret) | text | Moonfall |\n| Dust |").replace(
    "#### Rest", "#### Tempt fate\n\n- Omen: {{Doom}}\n\n#### Rest"
)


def text_of(html):
    return " ".join(unescape(re.sub("<[^>]*>", " ", html)).split())


def asked(reader, tool, fragment):
    """What Keep asks, and its ways. Nothing, if it has kept the link at once."""
    reader.open_link(tool, fragment)
    dialog = reader.send("keep", tool, ask=True).get("dialog", "")
    if not dialog:
        reader.close_link(tool)
    return text_of(dialog), [*map(unescape, re.findall('data-way="([^"]*)"', dialog))]


def take(reader, tool, fragment, way=0):
    said, ways = asked(reader, tool, fragment)
    if ways:
        reader.send("keep", tool, name=ways[way] if isinstance(way, int) else way)
        reader.close_link(tool)
    return said


def put(player, tool=M, copy=1, **values):
    for name, value in values.items():
        player.act(tool, "set_text", name=name, copy=copy, value=str(value))


def table(text=MOTH):
    """A player, and a GM who has been sent their moth."""
    book = book_of(text)
    player, gm = Player(book, seed="player"), Player(book, seed="gm")
    made(player, M, Name="Hazel", Max_HP=6, HP=6, Dust=1)
    assert take(gm, M, player.share(M)) == ""
    return player, gm


def test_a_character_that_is_sent_again_is_updated_and_no_one_else_is_touched():
    player, gm = table()
    assert mine(gm, M) == mine(player, M)
    made(gm, M, Name="Pell")
    pell = gm.state(M).copies[1]
    put(player, HP=2, Name="Old Hazel")
    player.act(M, "add_item", to=spot("Pack"), words="Gem")
    said = take(gm, M, link := player.share(M), "Update Hazel")
    assert all(e in said for e in ("newer copy", "HP 6 → 2", "Pack + Gem")) and "Dust" not in said
    hazel, other = gm.reloaded().state(M).copies
    assert (hazel.name, values_of(hazel), other) == ("Old Hazel", mine(player, M), pell)
    assert take(gm, M, link) == "" and len(gm.state(M).copies) == 2
    gm.send("undo", M)
    assert values_of(gm.state(M).copies[0])["HP"] == "6"


def test_two_characters_with_one_name_stay_two():
    _, gm = table()
    made(other := Player(gm.book, seed="other"), M, Name="Hazel")
    assert take(gm, M, other.share(M)) == ""
    assert [each.name for each in gm.state(M).copies] == ["Hazel", "Hazel"]


def test_an_older_link_rolls_nothing_back_unless_it_is_chosen():
    player, gm = table()
    old = player.share(M)
    put(player, HP=2)
    take(gm, M, player.share(M))
    assert "older than your copy" in take(gm, M, old) and mine(gm, M)["HP"] == "2"
    take(gm, M, old, "Go back to the older copy")
    assert "newer copy" in take(player, M, gm.share(M))
    assert mine(gm, M)["HP"] == mine(player, M)["HP"] == "6"


@pytest.mark.parametrize(("dust", "ops"), [("1", ["undo", "redo"]), ("9", ["undo"])])
def test_a_change_that_was_sent_and_then_undone_is_taken_back_by_the_next_link(dust, ops):
    player, gm = table()
    put(gm, HP=1)
    gm.act(M, "add_item", to=spot("Pack"), words="Gem")
    take(player, M, gm.share(M))
    put(player, Dust=dust)
    for op in ops:
        gm.send(op, M)
        gm.send(op, M)
        assert "older" not in take(player, M, gm.share(M))
        now = mine(player, M)
        assert (now["HP"], "Gem" in now["Pack"]) == (("6", False) if op == "undo" else ("1", True))
        assert now["Dust"] == dust


def test_a_copy_that_comes_back_untouched_is_older_whatever_else_its_sender_has_played():
    player, gm = table()
    put(player, HP=2)
    gm.act("dice", "roll", expression="d6")
    assert "older than your copy" in take(player, M, gm.share(M)) and mine(player, M)["HP"] == "2"


@pytest.mark.parametrize(("way", "hp"), [(0, ["1"]), (1, ["4"]), (2, ["4", "1"])])
def test_when_both_have_changed_it_the_reader_is_asked_and_neither_is_lost(way, hp):
    player, gm = table()
    put(gm, HP=1)
    gm.act(M, "add_item", to=spot("Pack"), words="Gem")
    put(player, HP=4, Dust=9)
    player.act(M, "add_item", to=spot("Pack"), words="Rope")
    player.act(M, "remove_item", item=spot("Claws", 0, "Thorn"))
    said = take(player, M, gm.share(M), way)
    assert "both changed Hazel" in said and "HP both changed it 4 → 1" in said
    party = [*map(values_of, player.state(M).copies)]
    assert [e["HP"] for e in party] == hp and len({e.uid for e in player.state(M).copies}) == len(
        hp
    )
    assert {"Gem", "Rope"} <= {item for each in party for item in each["Pack"]}
    assert (party[0]["Dust"], party[0]["Claws"]) == ("9", [])
    if way < 2:
        journal = text_of(player.send("view", M, show_journal=True)["html"])
        assert f"Hazel, HP: {5 - int(hp[0])} → {hp[0]}" in journal
        assert "newer copy" in take(gm, M, player.share(M)) and mine(gm, M) == mine(player, M)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("secrets", [(), ("Dust", "Notes", "Pack")])
def test_sending_back_and_forth_in_any_order_loses_nothing(seed, secrets):
    """Each of three has a number of their own, and finds and drops items of their own."""
    text = MOTH
    for name in secrets:
        text = text.replace(f"| {name} |", f"| {name} (secret) |")
    chance, book = random.Random(seed), book_of(text)
    people = [Player(book, seed=each) for each in ("player", "gm", "third")]
    made(people[0], M, Name="Hazel", Max_HP=6, HP=6, Dust=1)
    whole = "Send Hazel" + ", with secrets" * bool(secrets)
    for other in people[1:]:
        take(other, M, people[0].share(M, whole))
    expected, links = mine(people[0], M), []
    for step in range(45):
        who = chance.randrange(3)
        person, roll = people[who], chance.random()
        own = [each for each in expected["Pack"] if each.startswith(f"Find {who}")]
        if roll < 0.2:
            put(person, **{(name := ("Dust", "HP", "Notes")[who]): step % 6})
            expected[name] = str(step % 6)
        elif roll < 0.35:
            expected["Pack"].append(words := f"Find {who}.{step}")
            person.act(M, "add_item", to=spot("Pack"), words=words)
        elif roll < 0.45 and own:
            expected["Pack"].remove(own[0])
            at = mine(person, M)["Pack"].index(own[0])
            person.act(M, "remove_item", item=spot("Pack", at, own[0]))
        elif roll < 0.7 or not links:
            links.append(person.share(M, chance.choice([whole, "Send Hazel"])))
        else:
            assert "both changed it" not in take(person, M, chance.choice(links))
    for sender, reader in ((0, 1), (1, 2), (2, 0), (2, 1)):
        take(people[reader], M, people[sender].share(M, whole))
    for person in people:
        (found,) = map(values_of, person.reloaded().state(M).copies)
        assert found | {"Pack": sorted(found["Pack"])} == expected | {
            "Pack": sorted(expected["Pack"])
        }


def carried(player):
    """Each item, after its list and before how much of it is used."""
    parts = parts_of(player.state(M).copies[0])
    used = {key: each.text for key, each in parts.items() if key.endswith("\n")}
    items = ((key, each) for key, each in parts.items() if "/Candle" in key and key not in used)
    return sorted(f"{e.label} {used.get(key + chr(10), '')}".strip() for key, e in items)


STUB, MULE = (
    "Candle stub",
    "/// tracker | Mule\n    for: moth\n\n" + values("Load|list of gear|") + "///\n\n",
)
MOVES = {
    "use": lambda p: p.act(M, "use_item", item=spot("Pack", 0, STUB)),
    "drop": lambda p: p.act(M, "remove_item", item=spot("Pack", 0, STUB)),
    "hold": lambda p: p.act(M, "move_item", item=spot("Pack", 0, STUB), to=spot("Claws")),
    "load": lambda p: p.act(
        M, "move_item", item=spot("Pack", 0, STUB), to=spot("Load", block="mule")
    ),
    "find": lambda p: p.act(M, "add_item", to=spot("Claws"), words=STUB),
}


@pytest.mark.parametrize(
    ("one", "other", "left"),
    [
        ("hold", "use", ["Claws 1 used"]),
        ("load", "use", ["Mule: Load 1 used"]),
        ("drop", "use", []),
        ("find", "use", ["Claws", "Pack 1 used"]),
        ("hold", "load", None),
    ],
)
@pytest.mark.parametrize("way", [1, -1])
def test_an_item_that_both_sides_touch_is_in_one_list(one, other, left, way):
    people = player, gm = table(MULE + re.sub(r"- Pack \(add\): \[\[.*\n", "", MOTH))
    player.act("run/mule", "add")
    take(gm, M, player.share(M))
    for person, move in zip(people[::way], (one, other), strict=True):
        MOVES[move](person)
    said = take(player, M, gm.share(M))
    assert ("both changed it" in said) == (left is None)
    assert carried(player) == (carried(gm) if left is None else left)
    take(gm, M, player.share(M))
    assert carried(gm) == carried(player)


def test_a_link_is_short_for_a_character_of_many_rolled_traits():
    traits = [
        "Calling",
        "Build",
        "Complexion",
        "Hairstyle",
        "Voice",
        "Garb",
        "Habit",
        "Fear",
        "Rumour",
        "Debt",
    ]
    words = "Ferryman Wiry Freckled Cropped Husky Threadbare Whistles Heights Turncoat Gambling"
    tables = "".join(
        rows(e.lower(), "d1|It", f"1|{w}") for e, w in zip(traits, words.split(), strict=True)
    )
    rolled = "".join(f"| {each} | text | [[{each}]] |\n" for each in traits)
    player, gm = table(MOTH.replace("| Dust |", rolled + "| Dust |") + "\n" + tables)
    gm.act(M, "add_item", to=spot("Pack"), words="A thimble of rain")
    take(player, M, link := gm.share(M))
    assert len(f"{SITE}tools/{M}/#{link}") < 600 and mine(player, M) == mine(gm, M)


def test_a_wound_from_the_fight_goes_back_to_the_player():
    fight = "/// tracker | Brawl\n    from: moth\n\n| Value | Can be | Starts |\n|---|---|---|\n"
    player, gm = table(f"{fight}| HP | 0 to 99 | |\n\n///\n\n{MOTH}")
    gm.act("run/brawl", "bring_characters", source="moth", uids=[gm.state(M).playing])
    gm.act("run/brawl", "nudge", copy=1, name="HP", by=-2)
    put(player, Dust=9)
    take(player, M, gm.share(M), "Combine the changes")
    assert (mine(player, M)["HP"], mine(player, M)["Dust"]) == ("4", "9")


def test_vows_travel_and_both_sides_may_swear_one():
    book = book_of(PILGRIM)
    player, gm = Player(book, seed="player"), Player(book, seed="gm")
    made(player, P)
    take(gm, P, player.share(P))
    player.act("run/vow", "add", name="Find the well")
    gm.act("run/vow", "add", name="Pay the ferry")
    take(player, P, gm.share(P), "Combine the changes")
    vows = [e for e in player.state(P).copies[0].belongings["vow"] if e.id]
    assert [(e.id, e.name) for e in vows] == [(1, "Find the well"), (2, "Pay the ferry")]


def test_a_secret_is_not_sent_to_players_and_outlives_the_round_trip():
    gm, player = (Player(book_of(CURSED), seed=each) for each in ("gm", "player"))
    made(gm, M, Name="Hazel", Doom="Eaten by owls")
    assert gm.share_labels(M)[:2] == ["Send Hazel", "Send Hazel, with secrets"]
    safe, whole = gm.share(M), gm.share(M, "Send Hazel, with secrets")
    assert ["owls" in str(unpack(e.partition("data=")[2])) for e in (safe, whole)] == [False, True]
    take(player, M, safe)
    put(player, Dust=77)
    assert "Doom" not in player.html(M)
    with pytest.raises(Refusal, match="uses a secret that was not sent"):
        player.act(M, "press", copy=1, button="Tempt fate")
    assert "Doom" not in take(gm, M, player.share(M))
    assert (mine(gm, M)["Doom"], mine(gm, M)["Dust"]) == ("Eaten by owls", "77")
    take(player, M, whole)
    assert (mine(player, M)["Doom"], mine(player, M)["Dust"]) == ("Eaten by owls", "77")


def tracker(title, *rows):
    return block("for: moth\n\n" + values(*rows), "tracker", title)


def in_link(fragment):
    return str(unpack(fragment.partition("data=")[2]))


def test_a_secret_keeps_back_only_the_tracker_that_has_it():
    card = block("- Plan (secret): arson", title="Plot")
    trackers = (
        tracker("Vow", "Progress|10 boxes|"),
        tracker("Hireling", "Loyalty (secret)|0 to 5|3"),
        tracker("Omen", "Sign|text|{{Doom}}"),
        tracker("Rival", "Aim|text|[[plot: Plan]]"),
    )
    gm = Player(book_of(CURSED + card + "".join(trackers)))
    made(gm, M)
    for name in (names := ("vow", "hireling", "omen", "rival")):
        gm.act(f"run/{name}", "add", name=f"My {name}")
    assert [name for name in names if f"My {name}" in in_link(gm.share(M))] == ["vow"]


def test_a_secret_that_the_book_has_gained_since_is_not_shown_to_players():
    _, gm = table()
    gained = "| Death day (secret) | 1000 to 9999 | d9000 + 999 |\n| Dust |"
    gm = gm.reloaded(book_of(MOTH.replace("| Dust |", gained)))
    player = Player(gm.book, seed="other")
    player.open_link(M, gm.share(M))
    assert ["Death day" in each.html(M) for each in (gm, player)] == [True, False]


def test_a_character_who_came_without_secrets_shows_and_sends_none_that_the_book_gains():
    vow = tracker("Vow", "Progress|10 boxes|")
    gm, player = (Player(book_of(CURSED + vow), seed=each) for each in ("gm", "player"))
    made(gm, M, Name="Hazel")
    gm.act("run/vow", "add", name="Ring the bell")
    assert "It leaves behind Doom." in gm.send("share", M, args={"site": SITE})["dialog"]
    take(player, M, gm.share(M))
    twisted = tracker("Vow", "Progress|10 boxes|", "Twist (secret)|text|Zany")
    edited = CURSED.replace("| Dust |", "| Fate (secret) | text | Zany |\n| Dust |")
    edited = edited.replace("#### Rest", "#### Peek\n\n- Whisper (secret): Zany\n\n#### Rest")
    gm, player = (each.reloaded(book_of(edited + twisted)) for each in (gm, player))
    put(gm, Fate="Burns")
    put(player, Dust=7)
    assert "Zany" in gm.html(M) and "Zany" not in player.html(M, more=True)
    with pytest.raises(Refusal, match="uses a secret that was not sent"):
        player.act(M, "press", copy=1, button="Peek")
    assert "Fate" not in take(gm, M, player.share(M, "Send Hazel, with secrets"))
    assert (mine(gm, M)["Fate"], mine(gm, M)["Dust"]) == ("Burns", "7")


def test_a_secret_that_was_not_sent_is_not_made_up_for_a_fight_nor_offered_an_item():
    fight = block(values("Name|text|", "HP|0 to 99|1", "Doom|text|None"), "tracker", "Fight")
    book = book_of(CURSED.replace("| Claws |", "| Claws (secret) |") + fight)
    player, gm = Player(book, seed="player"), Player(book, seed="gm")
    made(player, M, Name="Hazel")
    take(gm, M, player.share(M))
    gm.act("run/fight", "bring_characters", source="moth", uids=[gm.state(M).copies[0].uid])
    assert values_of(gm.state("run/fight").copies[-1])["Doom"] == "None"
    pell = made(gm, M, Name="Pell")
    html = unescape(gm.html(M, item=spot("Claws", 0, "Thorn", copy=pell)))
    assert re.findall(r'"to":\{"name":"(\w+)"[^{}]*"copy":1\b', html) == ["Pack"]


def test_a_secret_that_the_book_gains_is_not_rolled_alike_on_every_phone():
    player, gm = table(MOTH + tracker("Vow", "Progress|10 boxes|"))
    player.act("run/vow", "add", name="Ring the bell")
    take(gm, M, player.share(M))
    rolled = "(secret)|text|[[one of Zany, Zealous]]"
    edited = MOTH.replace("| Dust |", f"|Fate {rolled}|\n| Dust |")
    book = book_of(edited + tracker("Vow", "Progress|10 boxes|", f"Twist {rolled}"))
    player, gm = player.reloaded(book), gm.reloaded(book)
    assert not re.search("Zany|Zealous", player.html(M) + gm.html(M))
    put(gm, Fate="Burns")
    take(player, M, gm.share(M))
    assert "Burns" in gm.html(M) and "Burns" not in player.html(M)
    made(gm, M)
    assert mine(gm, M)["Fate"] in ("Zany", "Zealous")


def test_the_players_print_is_the_sheet_itself_less_its_secrets():
    gm = Player(book_of(CURSED))
    made(gm, M, Name="Hazel", Doom="Eaten by owls")
    safe, whole = (gm.html(M, printing=True, players=each) for each in (True, False))
    assert ["owls" in safe, "owls" in whole] == [False, True]
    assert all('class="paper' in each and "Hazel" in each for each in (safe, whole))


@pytest.mark.parametrize("who_changes", [0, 1])
def test_an_old_secret_does_not_come_back_over_one_that_was_changed_unseen(who_changes):
    book = book_of(CURSED + tracker("Hireling", "Loyalty (secret)|0 to 5|3"))
    pair = [Player(book, seed=each) for each in ("player", "gm")]
    made(pair[0], M, Name="Hazel")
    take(pair[1], M, pair[0].share(M, whole := "Send Hazel, with secrets"))
    knowing, other = pair[who_changes], pair[1 - who_changes]
    put(knowing, Doom="Drowns", Dust=5)
    knowing.act("run/hireling", "add", name="Wick")
    take(other, M, knowing.share(M))
    put(other, HP=0)
    assert "Doom" not in take(knowing, M, other.share(M, whole))
    assert [mine(knowing, M)[e] for e in ("Doom", "HP", "Dust")] == ["Drowns", "0", "5"]
    assert "Wick" in knowing.html(M) and "Wick" not in other.html(M)
    take(other, M, knowing.share(M, whole))
    assert mine(other, M) == mine(knowing, M) and "Wick" in other.html(M)
    put(other, Doom="Burns")
    assert "newer copy" in take(knowing, M, other.share(M, whole))
    assert mine(knowing, M)["Doom"] == "Burns"


def test_no_trace_of_a_secret_list_is_in_a_workshop_link_that_has_the_page():
    w, gm = "workshop", Player(book_of(""))
    gm.act(w, "save", text=MOTH.replace("| Claws |", "| Claws (secret) |"))
    gm.act(w, "add", block="moth", name="Hazel", view={"tab": "use", "block": "moth"})
    gm.act(w, "add_item", block="moth", to=spot("Claws"), words="Cursed ring")
    links = (gm.share(w, f"Send Hazel{e}, with the sheet") for e in ("", ", with secrets"))
    assert ["Cursed" in str(unpack(e.partition("data=")[2])) for e in links] == [False, True]


def test_the_party_has_a_row_each_with_its_age_and_a_link_of_its_own():
    player, gm = table()
    put(gm, HP=3)
    made(gm, M, Name="<i>Pell")
    html = gm.send("view", M, {"party": True}, utc="2026-04-02T08:00")["html"]
    assert "Hazel Sent 18 days ago. Changed here since. Send HP 3 /6" in text_of(html)
    assert "<i>Pell Kept on this device." in text_of(html) and "<i>Pell" not in html
    link = gm.send("share", M, {"sending": 1}, args={"site": SITE})["link"]
    take(player, M, link.partition("#")[2])
    assert [values_of(each)["HP"] for each in player.state(M).copies] == ["3"]
    take(player, M, gm.share(M, "The whole party"))
    assert [each.name for each in player.state(M).copies] == ["Hazel", "<i>Pell"]


@pytest.mark.parametrize(("text", "tool"), [(MOTH, M), (CREW, "run/crew"), (PILGRIM, P)])
def test_a_link_is_short_and_whole_though_no_table_was_frozen(text, tool):
    player, gm = Player(book_of(text)), Player(book_of(text), seed="gm")
    made(player, tool, Name="Hazel")
    for words in ("Darning needle", "Nectar", "A thimble of rain") * (tool == M):
        player.act(M, "add_item", to=spot("Pack"), words=words)
    for name in ("Find the well", "Pay the ferry") * (tool == P):
        player.act("run/vow", "add", name=name)
    assert len(f"{SITE}tools/{tool}/#{player.share(tool)}") < 600
    take(gm, tool, player.share(tool))
    (sent,), (kept,) = player.state(tool).copies, gm.state(tool).copies
    assert (kept.uid, kept.values, kept.belongings) == (sent.uid, sent.values, sent.belongings)


@pytest.mark.parametrize(
    "short",
    [
        [],
        [""],
        ["", 7],
        ["", ["u", []]],
        ["", ["u", {"A": [1]}]],
        ["", ["u", {"A": 1}, "", {"h": 1}, ["x"]]],
    ],
)
def test_a_damaged_character_is_refused(short):
    fragment = write_fragment(M, {"kind": "pc", "v": "1", "data": pack({"\v": short})})
    with pytest.raises(Refusal, match="damaged"):
        Player(book_of(MOTH)).open_link(M, fragment)


def test_a_workshop_sheet_travels_with_its_page_once_and_then_without():
    w, on_show = "workshop", {"tab": "use", "block": "moth"}
    player, gm = (Player(book_of(""), seed=each) for each in ("player", "gm"))
    player.act(w, "save", text=MOTH)
    player.act(w, "add", block="moth", name="Hazel", view=on_show)
    with pytest.raises(Refusal, match="link with its sheet"):
        gm.open_link(w, player.share(w))
    take(gm, w, player.share(w, "Send Hazel, with the sheet"))
    gm.act(w, "add", block="moth", name="Pell", view=on_show)
    for label, dust in (("Send Hazel", "40"), ("Send Hazel, with the sheet", "41")):
        player.act(w, "set_text", block="moth", name="Dust", copy=1, value=dust)
        take(gm, w, player.share(w, label), "Update Hazel")
        hazel, pell = characters(gm.state(w).plays["moth"])
        assert (values_of(hazel)["Dust"], pell.name, len(gm.state(w).pages)) == (dust, "Pell", 1)
    assert len(player.share(w)) < 550 and "Sent just now" in gm.html(w, party=True, **on_show)


def test_marks_sheets_go_back_and_forth_in_the_same_way(book):
    player, gm = (Player(replace(book, kept=()), seed=each) for each in ("player", "gm"))
    nameless = player.share("marks")
    player.act("marks", "set_hp", value=9)
    gm.act("marks", "set_hp", sheet="Crake", value=1)
    assert "HP 3 → 9" in take(gm, "marks", old := player.share("marks"), "Update Mirela")
    gm.act("marks", "set_hp", sheet="Mirela", value=2)
    player.act("marks", "set_marks", pool=0, value=20)
    take(player, "marks", gm.share("marks", "Mirela's sheet"), "Combine the changes")
    take(gm, "marks", link := player.share("marks"), "Update Mirela")
    assert "older" in take(gm, "marks", old) and "Nothing says" in asked(gm, "marks", nameless)[0]
    gm.close_link("marks")
    sheets = [(e.name, e.hp, e.marks) for e in gm.reloaded().state("marks").sheets]
    assert sheets == [("Mirela", 2, 20), ("Crake", 1, 12), ("Odo", 4, 1)]
    assert len(f"{SITE}tools/marks/#{link}") < 600
    assert "Sent just now" in gm.html("marks", tab="party")


def test_marks_domains_that_took_one_id_on_both_sides_are_asked_about(book):
    player, gm = Player(book, seed="player"), Player(book, seed="gm")
    player.act("marks", "set_hp", value=9)
    take(gm, "marks", player.share("marks"))
    player.act("marks", "add_domain", name="Sailing")
    gm.act("marks", "add_domain", name="Riding")
    said = take(gm, "marks", player.share("marks"), "Keep both, as two characters")
    assert re.search("both changed it Riding .* → Sailing", said)
    sheets = gm.reloaded().state("marks").sheets
    assert [each.domains[-1].name for each in (sheets[0], sheets[3])] == ["Riding", "Sailing"]

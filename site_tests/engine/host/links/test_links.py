import json
import zlib
from base64 import b64encode
from dataclasses import replace
from random import Random

import pytest

from hexmark.base.codec import to_data
from hexmark.base.errors import Refusal
from hexmark.host.contract import Opened
from hexmark.host.links.fragments import pack, read_fragment, write_fragment
from hexmark.host.links.making import open_link
from hexmark.tables.table_set import TableSet
from hexmark_site.checks.checked_book import check_book
from hexmark_site.compiling.compiler import load_rulebook
from hexmark_site.compiling.editions import freeze, kept_files
from support.dungeons import with_numbers
from support.player import SITE, Player
from support.rules import ONE_THEME, edited_content
from support.tools import tool_named


def opened(book, fragment, tool="dungeon", **options):
    reader = Player(book, **options)
    reader.open_link(tool, fragment)
    return reader


@pytest.fixture
def sender(player):
    player.act("dungeon", "new_dungeon", seed="Grüße & 100% #1", rooms=12)
    return player


def test_a_generator_s_link_is_short_readable_and_whole(player):
    player.act("dungeon", "new_dungeon", seed="ember", rooms=8)
    link = player.share("dungeon", "This dungeon")
    assert read_fragment("dungeon", link) == {
        "seed": "ember",
        "rooms": "8",
        "level": str(player.state("dungeon").dungeon.level),
        "theme": "mixed",
        "every_door": "0",
        "v": "2",
        "ed": player.book.editions["dungeon"],
    }
    assert len(link) < 90


@pytest.mark.parametrize("packed", [False, True])
def test_a_link_cut_anywhere_or_changed_in_any_character_is_refused(sender, packed):
    link = sender.share("dungeon", sender.share_labels("dungeon")[0 if packed else 1])
    assert ("data=" in link) == packed
    reader = opened(sender.book, link)
    changed = (
        link[:at] + ("x" if link[at] != "x" else "y") + link[at + 1 :] for at in range(len(link))
    )
    for damaged in (*(link[:at] for at in range(1, len(link))), *changed):
        with pytest.raises(Refusal, match=r"cut short|does not know"):
            reader.open_link("dungeon", damaged)


def test_a_link_is_refused_by_any_other_tool(sender):
    with pytest.raises(Refusal, match="cut short or changed"):
        opened(sender.book, sender.share("dungeon", "This dungeon"), "city")


@pytest.mark.parametrize(
    ("fragment", "reason"),
    [
        ("seed=a&room=8", "does not know: “room”"),
        ("seed=a&rooms=201", "“rooms” will not do. Use a whole number from 1 to 200."),
        ("rooms=8", "“seed” will not do"),
        ("seed=a&seed=b", "cut short or changed"),
        ("seed=%FF", "cut short or changed"),
        ("seed=a&v=3", "newer Hexmark"),
        ("seed=a&ed=", "cut short or changed"),
        ("kind=castle", "no link of the kind"),
        (f"kind=crawl&data={pack({'seed': 1})}", "This link is damaged"),
        (f"seed=a&tables={pack({'tables': {'dungeon-doors': {}}})}", "This link is damaged"),
    ],
)
def test_a_bad_link_is_named(book, fragment, reason):
    with pytest.raises(Refusal, match=reason):
        opened(book, fragment)


def test_a_link_may_not_unpack_past_a_megabyte(book):
    bomb = (
        b64encode(zlib.compress(b" " * 30_000_000))
        .decode()
        .rstrip("=")
        .replace("+", "-")
        .replace("/", ".")
    )
    with pytest.raises(Refusal, match="at most 1 MB"):
        opened(book, write_fragment("dungeon", {"kind": "crawl", "data": bomb}))


def test_a_link_changes_nothing_until_it_is_kept_and_that_can_be_undone(sender):
    reader = Player(sender.book)
    mine = reader.state("dungeon")
    reader.open_link("dungeon", sender.share("dungeon", "This dungeon"))
    assert reader.state("dungeon").dungeon == sender.state("dungeon").dungeon
    reader.act("dungeon", "new_dungeon")
    reader.send("undo", "dungeon")
    assert reader.stored == {}
    reader.keep("dungeon")
    assert reader.reloaded().state("dungeon").dungeon == sender.state("dungeon").dungeon
    reader.send("undo", "dungeon")
    assert reader.state("dungeon") == mine


def use_own_doors(player, text="Curtain of [[beads]]\nBarred gate"):
    player.act("tables", "keep", text="Amber\nJet", name="Beads")
    player.act("tables", "keep", text=text, name="My doors")
    player.act("tables", "stand_in", table="my-doors", house="dungeon-doors")


def test_a_link_carries_the_sender_s_own_tables_and_ignores_the_reader_s(book):
    sender, reader = Player(book), Player(book)
    use_own_doors(sender)
    use_own_doors(reader, "Hole\nHatch")
    sender.act("dungeon", "new_dungeon", seed="ember", rooms=12)
    link = sender.share("dungeon", "This dungeon")
    assert "seed=ember" in link
    reader.open_link("dungeon", link)
    assert reader.state("dungeon").dungeon == sender.state("dungeon").dungeon
    assert "Curtain of" in reader.html("dungeon")
    reader.open_link("dungeon", "seed=ember&rooms=12")
    assert reader.state("dungeon") == opened(book, "seed=ember&rooms=12").state("dungeon")


def test_a_dungeon_whose_tables_have_since_changed_is_sent_as_it_stands(sender):
    use_own_doors(sender)
    reader = opened(sender.book, sender.share("dungeon", "This dungeon"))
    assert reader.state("dungeon").dungeon == sender.state("dungeon").dungeon


@pytest.mark.long
def test_a_link_outlives_an_edit_to_its_tables_if_they_were_frozen(sender, tmp_path):
    link, first = sender.share("dungeon", "This dungeon"), sender.state("dungeon")
    content = edited_content(tmp_path, ONE_THEME)
    freeze(replace(sender.book, kept=()), content)
    book = load_rulebook(content)
    editions = {path.stem: json.loads(path.read_bytes()) for path in kept_files(content)}
    assert book.editions["dungeon"] != sender.book.editions["dungeon"]
    assert book.editions["travel"] == sender.book.editions["travel"]

    reader = opened(book, link, editions=editions)
    assert reader.state("dungeon").dungeon == first.dungeon
    assert "may differ" not in reader.html("dungeon")
    assert reader.share("dungeon", "This dungeon") == link
    assert "A new place" in opened(book, "seed=ember").html("dungeon")

    forgetful = opened(replace(book, kept=()), link)
    assert "may differ" in forgetful.html("dungeon")
    assert forgetful.state("dungeon").dungeon.plan.rooms == first.dungeon.plan.rooms

    frozen = kept_files(content)[0]
    frozen.write_bytes(frozen.read_bytes().replace(b'"cells": ["', b'"cells": ["x', 1))
    assert "has been altered" in check_book(content, keep_going=True).faults[0].cause


def test_a_new_version_of_a_generator_leaves_old_links_as_they_were(book):
    tool = tool_named("dungeon")
    kind = replace(tool.links[0], versions=[tool.links[0].versions[0], lambda *_: Opened("second")])
    tool = replace(tool, links=[kind])
    shown = [open_link(tool, f"seed=a{v}", book, None).opened.state for v in ("", "&v=1", "&v=2")]
    assert shown[1] != shown[0] == shown[2] == "second"


def test_a_link_too_long_for_chat_says_so_and_offers_the_file(player):
    short = player.send("share", "dungeon", args={"site": SITE, "choice": 1})["dialog"]
    assert ("QR code of the link" in short, "Save as a file" in short) == (True, False)
    for room in (1, 2, 3):
        note = b64encode(Random(room).randbytes(1200)).decode()
        player.act("dungeon", "note_room", room=room, note=note)
    long = player.send("share", "dungeon", args={"site": SITE, "choice": 1})["dialog"]
    assert "too long for a Discord message or a QR code" in long
    assert ("QR code of the link" in long, "Save as a file" in long) == (False, True)


def test_the_tables_in_a_link_are_held_to_the_tool_s_needs(book):
    def carrying(side):
        tables = to_data(TableSet(with_numbers(book, Boss_room_side=side).own))
        return f"seed=a&rooms=1&tables={pack(tables)}"

    plan = opened(book, carrying("7")).state("dungeon").dungeon.plan
    assert plan.rooms[plan.boss_room].w == 7
    with pytest.raises(Refusal, match="Boss room side: 21 is not from 1 to 20"):
        opened(book, carrying("21"))


def published(content):
    """The book, and the editions that its site serves for good."""
    book = load_rulebook(content)
    return book, {path.stem: json.loads(path.read_bytes()) for path in kept_files(content)}


def with_every_table_edited(book):
    def edited(table):
        rows = [replace(row, cells=(f"{row.cells[0]} anew", *row.cells[1:])) for row in table.rows]
        return replace(table, rows=tuple(rows)) if table.die else table

    tables = {name: edited(table) for name, table in book.tables.items()}
    return replace(book, tables=tables, editions=dict.fromkeys(book.editions, "later"), kept=())


@pytest.mark.parametrize("tool", ["dungeon", "city", "travel", "run/city-npc"])
def test_a_link_from_tables_that_were_never_frozen_carries_them(book, tool):
    sender, later = Player(replace(book, kept=())), with_every_table_edited(book)
    links = [sender.share(tool, label) for label in sender.share_labels(tool)]
    links = [link for link in links if "&ed=" in link]
    assert links
    for link in links:
        reader = opened(later, link, tool)
        assert reader.state(tool) == opened(sender.book, link, tool).state(tool)
        assert " anew" not in (html := reader.html(tool)) and "may differ" not in html


def test_it_carries_only_what_no_frozen_edition_has(book, tmp_path):
    edited, editions = published(edited_content(tmp_path, ONE_THEME))
    sender = Player(edited, editions=editions)
    sender.act("dungeon", "new_dungeon", seed="ember", rooms=12)
    link = sender.share("dungeon", "This dungeon")
    assert len(link) < 2000
    reader = opened(book, link, editions=editions)
    assert reader.state("dungeon").dungeon == sender.state("dungeon").dungeon
    assert reader.share("dungeon", "This dungeon") == link
    with pytest.raises(Refusal, match="cut short or changed"):
        opened(book, link.partition("&")[2].replace("&ed=", "&ed=0"), editions=editions)

    withdrawn = {name: {"withdrawn": True} for name in editions}
    sender.editions = withdrawn
    whole = opened(book, sender.share("dungeon", "This dungeon"), editions=withdrawn)
    assert whole.state("dungeon").dungeon == sender.state("dungeon").dungeon


@pytest.mark.parametrize("tool", ["dungeon", "run/names"])
def test_a_link_that_needs_a_withdrawn_edition_says_so(book, tool):
    name = f"{tool.replace('/', '.')}-0123abcd"
    with pytest.raises(Refusal, match="The author has withdrawn the tables that this link needs"):
        opened(book, "seed=a&v=1&ed=0123abcd", tool, editions={name: {"withdrawn": True}})


@pytest.mark.parametrize("label", ["This card", "Only its text"])
def test_a_link_outlives_a_block_that_was_never_frozen(book, label):
    sender = Player(replace(book, kept=()))
    link = sender.share("run/names", label)
    later = replace(with_every_table_edited(book), blocks={}, editions={})
    reader = opened(later, f"gone=names&{link}", "workshop")
    assert sender.state("run/names").cards[0].parts[-1].text in reader.html("workshop")

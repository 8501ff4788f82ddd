"""Which links a block offers, who each is for, and what keeping one costs."""

from dataclasses import replace

import pytest

from hexmark.base.errors import Refusal
from hexmark.host.links.fragments import read_fragment
from hexmark.tables.table_set import TableSet
from hexmark.tools.blocks import links as block_links
from hexmark.tools.blocks.playing.saved import BlockState, Card, Copy, Handout, Held
from hexmark.tools.workshop import links as workshop_links
from hexmark.tools.workshop.own_pages import Workshop
from hexmark.tools.workshop.page_contents import OwnPage
from support.blocks import block, book_of, copies_of, parts_of, values
from support.player import Player

IT, W = "run/it", "workshop"
PLAYERS = "The players’ version"
OPEN = "- Name: [[names]]"
SECRET = "- Name: [[names]]\n- Plan (secret): treason"
USE = {"tab": "use", "page": None, "text": None, "start": ""}


def reader_of(gm, tool=IT, label=None):
    reader = Player(gm.book)
    reader.open_link(tool, gm.share(tool, label))
    return reader


def with_page(text):
    gm = Player(book_of(""))
    gm.act(W, "save", text=text, view=USE)
    return gm


@pytest.mark.parametrize(
    ("count", "label", "sent"), [(1, "This card", None), (2, "These 2 cards", "2")]
)
def test_fresh_cards_are_sent_as_a_seed_and_a_count(count, label, sent):
    gm = Player(book_of(block("- A: d1000")))
    gm.act(IT, "roll", count=count)
    assert gm.share_labels(IT) == [label, "Only its text"]
    link = read_fragment(IT, gm.share(IT))
    assert (link.get("kind"), link.get("count"), link.get("set")) == (None, sent, None)
    reader = reader_of(gm)
    assert len(reader.state(IT).cards) == count
    assert parts_of(reader, card=-1) == parts_of(gm, card=-1)


def test_a_calculator_sends_every_value_and_a_seed_only_once_it_is_rolled():
    gm = Player(book_of(block(values("N|1 to 9|2", "M|1 to 9|5") + "- A: (N)d6", "calculator")))
    gm.act(IT, "set_number", name="N", value=3)
    link = read_fragment(IT, gm.share(IT, "These values"))
    assert (link["set"], link.get("seed")) == ("n=3;m=5", None)
    assert not reader_of(gm).state(IT).cards
    gm.act(IT, "roll")
    assert parts_of(reader_of(gm, label="This roll")) == parts_of(gm)


def test_values_too_long_for_a_seeds_link_are_sent_as_results():
    gm = Player(book_of(block(values("Tale|text|") + "- A: d6")))
    for length, kind in ((2000, None), (2001, "results")):
        gm.act(IT, "set_text", name="Tale", value="x" * (length - len("tale=")))
        gm.act(IT, "roll")
        assert read_fragment(IT, gm.share(IT)).get("kind") == kind


def test_a_link_presses_each_copys_buttons_and_its_figures_are_the_firsts():
    rows = values("Day (shared)|1 to 9|4", "HP|0 to 9|d6")
    gm = Player(book_of(block(rows + "#### Hit\n- HP: {{HP - 1}}\n\n> Down to {{HP}}", "tracker")))
    figures = gm.open_link(IT, "seed=a&count=2&press=Hit;Hit&dice=6,3")
    assert (figures["Day"], figures["HP"], figures["text"]) == ("4", "4", "Down to 4")
    assert [each["HP"] for name, each in copies_of(gm).items() if name] == ["4", "1"]


def test_a_secret_that_a_called_generator_brings_puts_the_players_link_first():
    gm = Player(book_of(block(SECRET, title="Spy") + block("- A: [[spy: Plan]]\n- B: d6")))
    gm.act(IT, "roll")
    assert gm.share_labels(IT) == [PLAYERS, "This card"]


@pytest.mark.parametrize("tool", [IT, W])
def test_the_players_view_and_their_link_offer_only_the_players_version(tool):
    gm = Player(book_of(block(SECRET))) if tool == IT else with_page(block(SECRET))
    gm.html(tool, players=True)
    assert len(gm.share_labels(tool)) == 1
    assert "ed" not in read_fragment(tool, gm.share(tool))
    reader = reader_of(gm, tool)
    sent = reader.state(tool).handout
    assert "Name" in sent.text and "treason" not in sent.text
    assert reader.share_labels(tool) == [PLAYERS]
    reader.keep(tool)
    assert reader.reloaded().state(tool).handout == sent


@pytest.mark.parametrize(("steps", "warned"), [(OPEN, False), (SECRET, True)])
def test_a_workshops_block_is_for_the_gm_alone_only_if_it_has_a_secret(steps, warned):
    gm = with_page(block(steps))
    reply = gm.send("share", W, args={"site": "/"})
    assert reply["labels"] == [PLAYERS, "This generator"]
    assert ("GM only" in reply["dialog"]) == warned


def test_the_workshop_sends_a_page_as_it_is_typed_or_with_its_faults():
    assert Player(book_of("")).share_labels(W) == []
    gm = with_page(broken := block("- A: [[nowhere]]"))
    assert reader_of(gm, W, "This page").state(W).pages["1"].text == broken
    gm = with_page(block(OPEN))
    gm.html(W, tab="edit", page="1", text=(typed := block("- A: unsaved")))
    assert reader_of(gm, W, "This page").state(W).pages["1"].text == typed


@pytest.mark.parametrize(("part", "most"), [("tables", 300), ("blocks", 20)])
def test_a_link_may_bring_only_so_much(part, most):
    one = next(iter(getattr(book_of(block(OPEN)), part).values()))

    def validate(count):
        brought = TableSet(**{part: dict.fromkeys(map(str, range(count)), one)})
        workshop_links.PageLink(OwnPage("", brought)).validate()

    validate(most)
    with pytest.raises(Refusal, match="at most 20 blocks and 300 tables"):
        validate(most + 1)


def copies(*ids):
    return BlockState(copies=tuple(map(Copy, ids)))


def costs(ways):
    return [(way.label, way.replaces, way.leaves) for way in ways]


def test_copies_that_are_kept_take_free_numbers_and_say_what_they_cost():
    theirs = replace(copies(1, 2), common=Copy(values=(Held("Day", "3"),)))
    ways = block_links.ways_to_keep(copies(5, 1), theirs, "results")
    assert costs(ways) == [
        ("Use these instead", "your 2 copies", ""),
        ("Add them to mine", "", "what they share"),
    ]
    assert [way.state for way in ways] == [theirs, copies(5, 1, 6, 7)]
    assert costs(block_links.ways_to_keep(copies(), theirs, "")) == [("Use these instead", "", "")]
    assert block_links.ways_to_keep(copies(*range(1, 999)), copies(1, 2), "")[1].leaves == ""
    assert len(block_links.ways_to_keep(copies(*range(1, 1000)), copies(1, 2), "")) == 1


def test_a_kept_card_replaces_mine_and_a_players_version_replaces_nothing():
    mine, theirs = BlockState(cards=(Card("a"),)), BlockState(cards=(Card("b"),))
    (way,) = block_links.ways_to_keep(mine, theirs, "seed")
    assert (way.state, way.replaces) == (theirs, "your own card")
    assert block_links.ways_to_keep(BlockState(), theirs, "seed")[0].replaces == ""
    sent = Handout("It", "Ada")
    (way,) = block_links.ways_to_keep(mine, BlockState(handout=sent), "players")
    assert (way.state, way.replaces) == (replace(mine, handout=sent), "")


def test_a_kept_page_replaces_only_the_one_that_it_clashes_with():
    inn, mill, new_inn = (
        OwnPage(block(steps, title=title))
        for steps, title in ((OPEN, "Inn"), (OPEN, "Mill"), (SECRET, "Inn"))
    )
    mine = Workshop({"1": inn, "2": mill})

    def ways(page, **plays):
        return workshop_links.ways_to_keep(mine, Workshop({"1": page}, plays), "page")

    assert costs(ways(OwnPage(block(OPEN)))) == [("Keep it", "", "")]
    assert costs(ways(new_inn)) == [("Replace mine", "your own Inn", ""), ("Keep both", "", "")]
    assert ways(new_inn)[0].state.pages == {"1": new_inn, "2": mill}
    assert ways(inn) == []
    played = BlockState(cards=(Card("a"),))
    assert [way.state.plays for way in ways(inn, inn=played)] == [
        {"inn": played},
        {"inn-2": played},
    ]

import json
from html import unescape

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hexmark.base.errors import Refusal
from hexmark.book.notes import Note
from hexmark.campaign.own_notes import Notebook, with_notes
from hexmark.host.drawing.light_markdown import light, light_export
from support.monkey import MARKUP, Drawn, play
from support.player import SITE, Player


def texts(player):
    return [note.text for note in player.state("notebook").notes.values()]


def found(player, query):
    return [each["text"] for each in player.send("search", args={"query": query})["notes"]]


def test_a_note_is_written_rewritten_removed_and_brought_back(player):
    for text in ("Owes the ferryman", "Second", "Third"):
        player.act("notebook", "add", text=text)
    player.act("notebook", "rewrite", key="1", title="Debt", text="Owes **two** coins")
    assert "Owes <strong>two</strong> coins" in player.html("notebook")
    assert found(player, "DEBT coins") == ["Owes two coins"]
    player.act("notebook", "remove", key="2")
    with pytest.raises(Refusal, match="has been removed"):
        player.act("notebook", "rewrite", key="2", text="Late")
    with pytest.raises(Refusal, match="Write something"):
        player.act("notebook", "add", text=" ")
    player.send("undo", "notebook")
    assert texts(player.reloaded()) == ["Owes **two** coins", "Second", "Third"]


def test_a_pinned_note_comes_first_and_is_on_the_screen(player):
    for text in ("Oldest", "Newest"):
        player.act("notebook", "add", text=text)
    player.act("screen", "pin", kind="note", ref="1")
    html = player.html("notebook")
    assert html.index("Oldest") < html.index("Newest")
    assert "Oldest" in player.html("screen")
    player.act("notebook", "remove", key="1")
    assert "no longer here" in player.html("screen")


@pytest.mark.parametrize("tool", ["travel", "city", "dungeon"])
def test_a_tool_s_note_is_listed_leads_back_and_is_rewritten_where_it_lives(player, tool):
    def editable():
        return [
            each for each in player.tool(tool).notes(player.state(tool), player.book) if each.action
        ]

    assert any(editable() for _ in play(player, tool, 1500, "notes"))
    listed = editable()[0]
    key, args = f"{tool}:{listed.key}", listed.args
    player.act(
        "notebook", f"{tool}:{listed.action}", **args, **{listed.text_argument: "Zebra dung"}
    )
    assert found(player, "zebra") == ["Zebra dung"]
    assert f"tools/{tool}/" in player.html("notebook", only=key)
    player.views.pop(tool)
    assert "Zebra dung" in player.html(tool, **listed.note.view)
    player.act("notebook", f"{tool}:{listed.action}", **args, **{listed.text_argument: ""})
    assert found(player, "zebra") == []


def test_players_are_shown_only_their_part_of_a_card(player):
    card = Note("The traitor", "Ada. Secret: a spy", "card", for_players="Ada.")
    player.put("notebook", with_notes(Notebook(), [card]))
    assert player.send("shown", "notebook", {"only": "1"})["shown"].split() == [
        "<div",
        'class="note-text"><p>Ada.</p></div>',
    ]


def test_the_notebook_is_exported_with_the_journal_and_no_note_twice(player):
    player.act("journal", "note", text="From the journal")
    player.act("notebook", "add", title="Inn", text="# Rooms\n- **two** [[beds]]\n#tag")
    text = player.export("notebook", "journal:markdown", site=SITE)["text"]
    assert "## Notes\n\n### Inn\n\n#### Rooms\n\n- **two** \\[\\[beds\\]\\]\n\n\\#tag\n" in text
    assert text.count("From the journal") == 1


def test_a_save_of_the_first_format_has_its_notes_in_the_notebook_and_keeps_its_undo(book):
    line = {"slice": "note", "day": 0, "at": "2026-01-02T03:04", "entry": {"text": "An old debt"}}
    old = Player(book)
    old.act("dice", "roll", expression="d6")
    records = old.stored["first"]
    head = json.loads(records["head"]) | {"version": 1, "journal_length": 3}
    records |= {"head": json.dumps(head), "journal/00000001": json.dumps(line)}
    records["slice/marks"] = records["journal/00000002"] = '{"cut'
    records["slice/city"] = '{"state":{},"latest":[],"parts":{"sites":"lost"}}'
    player = old.reloaded()
    assert texts(player) == texts(player.reloaded()) == ["An old debt"]
    player.send("undo", "dice")
    kept = player.stored["first"]
    assert kept["slice/marks"] == kept["journal/00000002"] == '{"cut'
    assert json.loads(kept["journal/00000001"])["note"] == "1"


def test_an_action_among_500_cards_writes_little(player):
    cards = [Note(f"Card {number}", "words " * 100, "card") for number in range(500)]
    player.put("notebook", with_notes(Notebook(), cards))
    player.act("notebook", "add", text="First")
    for name, args in (("add", {"text": "More"}), ("remove", {"key": "7"})):
        assert len(json.dumps(player.act("notebook", name, **args)["writes"])) < 20_000


@pytest.mark.parametrize(
    ("text", "html"),
    [
        (
            "a *b* **c** _d_ `*e*` ~~f~~",
            "<p>a <em>b</em> <strong>c</strong> <em>d</em> <code>*e*</code> <s>f</s></p>",
        ),
        ("2 * 3 * 4, snake_case_name, \\*x\\*", "<p>2 * 3 * 4, snake_case_name, *x*</p>"),
        ("**a *b* c**", "<p><strong>a <em>b</em> c</strong></p>"),
        (
            "one\ntwo\n\n- a\n- b\n1. c",
            "<p>one<br>two</p><ul><li>a</li><li>b</li></ul><ol><li>c</li></ol>",
        ),
        ("## Big\n> said", "<h4>Big</h4><blockquote>said</blockquote>"),
    ],
)
def test_light_formatting(text, html):
    assert light(text) == html


@given(st.lists(st.sampled_from([*"*_`~\\#->\n a<&", "**", MARKUP])).map("".join))
def test_whatever_is_written_no_markup_gets_through_and_no_letter_is_lost(text):
    html = light(text)
    allowed = {"p", "br", "ul", "ol", "li", "h4", "blockquote", "em", "i", "strong", "code", "s"}
    assert Drawn(html).tags <= allowed
    assert (
        unescape(html).count("onerror")
        == light_export(text).count("onerror")
        == text.count("onerror")
    )

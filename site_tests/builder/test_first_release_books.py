"""Whatever built with release 1.0.0 still builds, though it may now get a warning."""

import shutil

import pytest

from hexmark.views.table_files import as_markdown
from hexmark_site.compiler import load_rulebook
from hexmark_site.output import files_in, publish
from hexmark_site.pages.redirects import redirects
from hexmark_site.paths import OWN_CONTENT
from support.books import page_at, proofs_of
from support.player import Player

DRAFT = "---\nstatus: draft\n---\n"
NUMBERS = "<!-- table: inn-numbers -->\n| Name | Value |\n|-|-|\n| Bed | 37 |\n| Bribe | 91 |\n"


def d2(head, first, second):
    return f"| d2 | {head} |\n|-|-|\n| 1 | {first} |\n| 2 | {second} |\n"


@pytest.mark.parametrize("withheld", [DRAFT + NUMBERS, f"Inn\n\n%%\n\n{NUMBERS}\n%%\n"])
@pytest.mark.parametrize("quote", ["{{Bed}}", "{{inn-numbers: Bed, Value}}"])
def test_a_number_quoted_from_a_draft_or_a_comment_is_all_that_shows(tmp_path, withheld, quote):
    proofs = proofs_of(tmp_path, {"index.md": f"Inn\n\nIt costs {quote}.", "inn.md": withheld})
    assert [(each.line, "in a draft" in each.cause) for each in proofs.warnings] == [(3, True)]
    assert "It costs 37." in page_at(proofs, "").html
    assert not proofs.book.tables and not any("Bribe" in page.html for page in proofs.pages)


@pytest.mark.parametrize(
    "text",
    [
        "1) One\n2) Two\n\n    [a](gone.md)",
        "Words\n- One\n\n    [a](#gone)",
        "2) Two\n\n    ![a](https://example.org/a.png)",
        "2) Two\n\n    [a](/tools/dice/#nothing=1)",
        "!!! note\n\n    [a](gone.md)",
        "#tag\n\n[[index]] [a](#tag)",
        "## Head ^id\n\n[a](#head-id)",
        "## :smile: Hello\n\n[a](#smile-hello)",
        "%%\n\n## Hid\n\n%%\n\n[a](#hid)",
        "%%\n/// rule | H1 Hid\nA rule.\n///\n%%\n\n[a](#H1)",
        f"%%\n\n{NUMBERS}\n%%\n\n[a](#inn-numbers)",
        "<!--\n/// note | A\n-->\nWords\n///",
        "| ![a](https://example.org/a.png) | B |\n|-|-|\n| a | b |",
        "`` {{Gone}} ` and on",
        "```ad-note\n{{Gone}}\n```",
        "```one``` line\n\n/// unknown",
    ],
)
def test_what_it_did_not_see_or_read_otherwise_is_a_warning(tmp_path, text):
    assert len(proofs_of(tmp_path, {"index.md": f"Text.\n\n{text}\n"}).warnings) == 1


@pytest.mark.parametrize(
    "text",
    [
        "[a](gone.md)",
        "1. One\n\n    [a](gone.md)",
        "#tag\n\n[a](#gone)",
        "{{Gone}}",
        "`code` {{Gone}}",
        "![](https://example.org/a.png)",
        "```\n[a](gone.md)\n```\n\n[a](gone.md)",
        "/// pages | gone\n///",
    ],
)
def test_what_it_refused_is_still_a_fault(tmp_path, text):
    files = {"index.md": f"Text.\n\n{text}\n", "inn.md": DRAFT + NUMBERS}
    assert len(proofs_of(tmp_path, files, keep_going=True).faults) == 1


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("```a`b\n{{Gone}}\n```", 4),
        ("```a`b\n/// unknown\n```", 4),
        ("```\na\n``` end\n\n```\n{{Gone}}\n```", 8),
        ("/// note | A\n```a`b\nc\n```\n///", 3),
    ],
)
def test_a_fence_that_it_read_otherwise_makes_no_fault(tmp_path, text, line):
    proofs = proofs_of(tmp_path, {"index.md": f"Text.\n\n{text}\n"})
    assert line in [each.line for each in proofs.warnings]


def test_the_faults_of_an_mdx_file_are_warnings(tmp_path):
    text = "[x](gone.md)\n\n{{Gone}}\n\n" + d2("A", "a", "b").replace("d2", "d6")
    proofs = proofs_of(tmp_path, {"index.md": "[a](a.mdx#gone)", "a.mdx": text})
    places = [(each.file.rpartition("/")[2], each.line) for each in proofs.warnings]
    assert places == [("a.mdx", 1), ("a.mdx", 3), ("a.mdx", 8), ("index.md", 1)]
    assert not load_rulebook(tmp_path).tables


def test_an_mdx_file_takes_no_name_from_another_page(tmp_path):
    rule = "\n/// rule | Z1 Sleep\nLie down.\n///\n\n"
    mdx = NUMBERS + rule + NUMBERS.replace("inn", "pub").replace("37", "5")
    mdx += "\n<!-- table: omens -->\n" + d2("A", "x", "y") + "\n## Omens\n\n" + d2("A", "x", "y")
    inn = f"It costs {{{{Bed}}}}.\n\n{NUMBERS}{rule}## Omens\n\n" + d2("A", "crow", "owl")
    proofs = proofs_of(tmp_path, {"a.mdx": mdx, "index.md": inn})
    assert [each.file[-5:] for each in proofs.warnings] == ["a.mdx"] * 3
    assert "It costs 37." in page_at(proofs, "").html and proofs.book.anchors["Z1"] == "#Z1"
    assert proofs.book.table("omens").rows[0].cells == ("crow",)


@pytest.mark.parametrize(
    ("files", "warnings"),
    [
        ({"a.mdx": "A", "a.md": "A"}, 1),
        ({"a.mdx": "A", "a/index.html": "A"}, 1),
        ({"a.mdx": b"MDLX\0\0"}, 0),
    ],
)
def test_an_mdx_file_that_cannot_be_a_page_is_still_an_attachment(tmp_path, files, warnings):
    proofs = proofs_of(tmp_path, {"index.md": "[a](a.mdx)", **files})
    assert tmp_path / "a.mdx" in proofs.attachments and len(proofs.warnings) == warnings
    assert 'href="./a.mdx"' in page_at(proofs, "").html


def test_the_address_of_an_mdx_file_leads_to_its_page(tmp_path):
    proofs = proofs_of(tmp_path / "book", {"index.md": "Home", "Old/My inn.mdx": "# Inn"})
    files = redirects(page.page.source for page in proofs.pages)
    assert b'href="../../old/my-inn/"' in files["Old/My inn.mdx/index.html"]
    # An output folder may still hold the attachment, and may come to hold it again.
    for each in ({"Old/My inn.mdx": b"# Inn"}, files, {"Old/My inn.mdx": b"# Inn"}):
        publish(each, tmp_path / "output")
        assert each.items() <= files_in(tmp_path / "output").items()


@pytest.mark.parametrize("status", ["draft", "hidden"])
def test_a_list_of_pages_that_are_all_out_of_sight_is_empty(tmp_path, status):
    files = {
        "index.md": "/// pages | inn\n///",
        "inn/a.md": f"---\nstatus: {status}\n---\n# Cellar",
    }
    proofs = proofs_of(tmp_path, files)
    assert len(proofs.warnings) == 1 and "Cellar" not in page_at(proofs, "").html


@pytest.mark.parametrize("mount", [DRAFT + "/// tool | city\n///", "%%\n/// tool | city\n///\n%%"])
def test_an_example_of_a_withheld_tool_keeps_its_figures(tmp_path, book, mount):
    fragment = "kind=play&seed=ember&steps=station,c3"
    tables = [each for name, each in book.tables.items() if name.startswith(("city-", "dungeon-"))]
    files = {
        "index.md": f"/// example | Town\n    try: city#{fragment}\n\nIn {{{{district_2}}}}.\n///",
        "tools/city.md": mount,
        "tables.md": "\n\n".join(map(as_markdown, book.reachable(t.id for t in tables).values())),
        "more.md": "[Play](tools/city.md#seed=ember)",
    }
    proofs = proofs_of(tmp_path, files)
    assert sum("cannot be tried" in each.cause for each in proofs.warnings) == 1
    html, figures = page_at(proofs, "").html, Player(book).open_link("city", fragment)
    assert f"In {figures['district_2']}." in html and "tools/city" not in html
    assert "city" not in proofs.book.tools


def test_metadata_that_it_took_for_words_is_no_fault(tmp_path):
    (warning,) = proofs_of(tmp_path, {"index.md": '+++\norder = "first"\n+++\n'}).warnings
    assert "must be a number" in warning.cause


def test_a_link_to_a_draft_does_not_lead_to_its_namesake(tmp_path):
    files = {
        "index.md": "Home",
        "inn/index.md": f"{DRAFT}## Beds",
        "inn/a.md": "[a](index.md#beds)",
    }
    (warning,) = proofs_of(tmp_path, files).warnings
    assert "is a draft" in warning.cause


def test_a_tool_whose_tables_are_in_a_draft_is_off(tmp_path):
    content = shutil.copytree(OWN_CONTENT, tmp_path / "content")
    text = (content / "travel/tables.md").read_text(encoding="utf-8")
    drafted = {"travel/tables.md": text.replace("---\n", DRAFT[:-4], 1)}
    proofs = proofs_of(content, drafted, keep_going=True)
    # A generator, which that release did not have, may not call a draft's table.
    assert all(each.cause.startswith("There is no table called") for each in proofs.faults)
    assert sum("The travel tool is off" in each.cause for each in proofs.warnings) == 1
    assert "travel" not in proofs.book.tools and "city" in proofs.book.tools


@pytest.fixture
def omens(tmp_path):
    """Release 1.0.0 named its untitled table after the column."""
    files = {
        "index.md": "Home\n\n## Dusk\n\n" + d2("Sight", "a [[omen]]", "nothing"),
        "omens.md": "# Omens\n\n" + d2("Omen", "crow", "owl"),
        "tools.md": "/// generator | Augury\n- Sign: [[omen]]\n- Seen: [[dusk]]\n///\n",
    }
    book = proofs_of(tmp_path, files).book
    assert (book.aliases["omen"], "omen" in book.tables) == ("omens", False)
    return book


def first_shelf(table_id, stand_ins):
    """As release 1.0.0 wrote it."""
    rows = [
        {"cells": [cell], "spans": [{"low": n, "high": n}], "chance": "1/2", "line": n + 2}
        for n, cell in enumerate(("toad", "newt"), 1)
    ]
    mine = {"id": table_id, "title": "Mine", "die": "d2", "columns": ["Omen"], "rows": rows}
    shelf = {"own": [{"table": mine | {"file": "", "line": 1}}], "stand_ins": stand_ins}
    return shelf | {"chosen": table_id, "last": None, "row": None}


def restored(book, shelf):
    slices = {"tables": {"state": shelf, "latest": []}}
    saved = {"version": 1, "name": "Old", "sample_seed": "ember", "slices": slices, "journal": []}
    player = Player(book)
    player.restore({"format": "hexmark-backup", "campaigns": [saved]})
    player.switch(next(key for key, each in player.stored.items() if "slice/tables" in each))
    return player


def called(player, name):
    player.act("tables", "keep", text=d2("Call", f"a [[{name}]]", "b"), name="Caller")
    player.act("tables", "roll", table=player.state("tables").chosen, dice=[1, 2])
    return player.state("tables").last.cells[0][1]


def test_a_saved_stand_in_on_an_untitled_table_s_old_id_takes_effect(omens):
    player = restored(omens, first_shelf("mine", {"omen": "mine"}))
    assert called(player, "omen") == called(player, "omens") == "a newt"
    player.act("run/augury", "roll", dice=[1, 1, 2])
    assert "a newt" in (card := player.html("run/augury")) and "toad" in card
    assert "<b>Omens (omens)</b>, by Mine" in player.html("tables", tab="house")
    # As ever, a page's own button rolls the table as it is printed.
    for name in ("omen", "omens"):
        player.act("dice", "roll_table", table=name, dice=[2])
        assert player.state("dice").table_roll.cells[0][1] == "owl"
    player.act("tables", "go_back", house="omen")
    assert called(player, "omen").endswith("owl")


def test_a_new_stand_in_replaces_one_on_the_old_id(omens):
    player = restored(omens, first_shelf("mine", {"omen": "mine"}))
    player.act("tables", "keep", text=d2("Omen", "bat", "rat"), name="Omen", replacing="omens")
    assert player.state("tables").stand_ins == {"omens": "omen-2"}
    assert called(player, "omen") == "a rat"


def test_a_saved_table_that_has_the_new_id_is_no_stand_in(omens):
    player = restored(omens, first_shelf("omens", {}))
    assert called(player, "omen").endswith("owl") and called(player, "omens") == "a newt"


def test_a_link_keeps_its_stand_in_on_the_old_id(omens):
    sender, reader = restored(omens, first_shelf("mine", {"omen": "mine"})), Player(omens)
    called(sender, "omen")
    reader.open_link("tables", sender.share("tables", "This table"))
    assert reader.state("tables").stand_ins == {"omens": "mine"}

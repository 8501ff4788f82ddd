"""Whatever built with release 1.0.0 still builds, though it may now get a warning."""

import shutil

import pytest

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
    ],
)
def test_what_it_did_not_see_or_read_otherwise_is_a_warning(tmp_path, text):
    assert len(proofs_of(tmp_path, {"index.md": f"Text.\n\n{text}\n"}).warnings) == 1


@pytest.mark.parametrize(
    "text", ["[a](gone.md)", "1. One\n\n    [a](gone.md)", "#tag\n\n[a](#gone)", "{{Gone}}"]
)
def test_what_it_refused_is_still_a_fault(tmp_path, text):
    files = {"index.md": f"Text.\n\n{text}\n", "inn.md": DRAFT + NUMBERS}
    assert len(proofs_of(tmp_path, files, keep_going=True).faults) == 1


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


def test_a_saved_stand_in_on_an_untitled_table_s_old_id_takes_effect(tmp_path):
    files = {
        "index.md": "Home\n\n## Dusk\n\n" + d2("Sight", "a [[omen]]", "nothing"),
        "omens.md": "# Omens\n\n" + d2("Omen", "crow", "owl"),
        "tools.md": "/// generator | Augury\n- Sign: [[omen]]\n- Seen: [[dusk]]\n///\n",
    }
    book = proofs_of(tmp_path, files).book
    assert (book.aliases["omen"], "omen" in book.tables) == ("omens", False)
    # As release 1.0.0 wrote it, when the table was named after its column.
    rows = [
        {"cells": [cell], "spans": [{"low": n, "high": n}], "chance": "1/2", "line": n + 2}
        for n, cell in enumerate(("toad", "newt"), 1)
    ]
    mine = {"id": "mine", "title": "Mine", "die": "d2", "columns": ["Omen"], "rows": rows}
    shelf = {"own": [{"table": mine | {"file": "", "line": 1}}], "stand_ins": {"omen": "mine"}}
    shelf |= {"chosen": "mine", "last": None, "row": None}
    slices = {"tables": {"state": shelf, "latest": []}}
    saved = {"version": 1, "name": "Old", "sample_seed": "ember", "slices": slices, "journal": []}
    player = Player(book)
    player.restore({"format": "hexmark-backup", "campaigns": [saved]})
    player.switch(next(key for key, each in player.stored.items() if "slice/tables" in each))

    def rolled():
        player.act("tables", "keep", text=d2("Call", "a [[omen]]", "b"), name="Caller")
        player.act("tables", "roll", table=player.state("tables").chosen, dice=[1, 2])
        return player.state("tables").last.cells[0][1]

    assert rolled() == "a newt"
    player.act("run/augury", "roll", dice=[1, 1, 2])
    assert "a newt" in (card := player.html("run/augury")) and "toad" in card
    player.act("tables", "go_back", house="omen")
    assert rolled().endswith("owl")

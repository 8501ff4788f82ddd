"""Blocks in a book: their pages, their faults, and links that outlive them."""

import json

import pytest

from hexmark.base.codec import from_json
from hexmark.base.errors import Faults
from hexmark_site.compiling.editions import freeze, unfrozen
from support.blocks import TABLES, block, parts_of
from support.books import checked_book, page_at
from support.commands import hexmark
from support.player import Player

KIT = "- Trade: [[trades]]\n- Kit: [[{{Trade.Kit}}]]\n- Load: {{d100 + Pack size}}\n- Pal: [[pal]]"
PAL = block("- Name: [[names]] {{d100}}", title="Pal")
PAGE = "# Folk\n\n" + block(f"Meet *them*, {{{{Pack size}}}} at a time.\n\n{KIT}") + PAL


def test_a_block_is_set_where_it_is_written_and_has_a_page_of_its_own(tmp_path):
    other = "# Other\n\nTap [[it]].\n\n/// tool | pal\n///\n\n"
    other += "|d1|Meet|\n|-|-|\n|1|[[pal]] and [[2 x gems]]|\n"
    checked = checked_book(tmp_path, {"index.md": PAGE, "tables.md": TABLES, "other.md": other})
    assert checked.warnings == []
    before, beside, _ = page_at(checked, "").columns
    assert not beside and "Meet <em>them</em>, 6 at a time." in before and "Trade.Kit" not in before
    assert before.index('data-tool="run/it"') < before.index('data-tool="run/pal"')
    assert 'data-tool="run/it"' in page_at(checked, "tools/run/it/").columns[1]
    other = page_at(checked, "other/")
    assert 'data-generate="it"' in other.html and other.tools == ["run/pal"]


def test_faults_name_their_file_and_line(tmp_path):
    files = {
        "index.md": "---\ntitle: A\n---\n" + block("- A: {{B}}") + block("- A: [[it]]"),
        "b.md": "/// tool | nothing\n///",
    }
    with pytest.raises(Faults) as refused:
        checked_book(tmp_path, files)
    found = [(each.file.rpartition("/")[2], each.line) for each in refused.value.faults]
    assert found == [("b.md", 1), ("index.md", 5), ("index.md", 8)]


def test_a_link_shows_what_it_first_showed_after_an_edit_a_move_and_a_deletion(tmp_path):
    def published(files):
        for old in tmp_path.glob("*.md"):
            old.unlink()
        freeze(checked_book(tmp_path, files).book, tmp_path)
        book = (checked := checked_book(tmp_path, files)).book
        assert unfrozen(book) == []
        editions = {name: from_json(text) for name, text in checked.editions.items()}
        return Player(book.from_data(book.to_data()), editions=editions)

    gm = published({"index.md": PAGE + TABLES})
    gm.act("run/it", "roll")
    link, first = gm.share("run/it"), parts_of(gm)
    assert "seed=" in link and len(link) < 70
    moved = published({"index.md": "# Home", "far.md": "Words.\n\n" + TABLES + PAGE})
    assert moved.book.editions == gm.book.editions
    tables = TABLES
    for old, new in (
        ("oilskin", "x"),
        ("waders", "x"),
        ("chalk", "x"),
        ("tinder", "x"),
        ("|6|", "|7|"),
    ):
        tables = tables.replace(old, new)
    edited = published({"index.md": PAGE.replace("d100", "d4") + tables})
    last = edited.open_link("run/it", "seed=ember")
    deleted = published({"index.md": "# Home\n\n## It\n\n|d1|A|\n|-|-|\n|1|A table now|"})
    for reader in (moved, edited, deleted):
        reader.open_link("run/it", link)
        assert parts_of(reader) == first
    assert deleted.open_link("run/it", "seed=ember") == last
    assert "no longer in the book" in deleted.html("run/it")
    printed = json.loads(
        hexmark("run", "it", "--seed", "ember", "--json", "--content", tmp_path).out
    )
    assert printed["results"]["Pal"] == last["Pal"]

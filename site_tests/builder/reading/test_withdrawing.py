"""Text that was frozen, and has since been made private, is served from no edition."""

import json

import pytest

from hexmark_site.compiling.editions import freeze
from hexmark_site.output import files_in
from hexmark_site.site.building import build
from support.books import all_published, checked_book, page_at, write_book

TABLE = "## Plots\n\n| d2 | Plot |\n|-|-|\n| 1 | The **miller** is SECRET |\n| 2 | Rain |\n"
BLOCK = "/// generator | Twist\n- Plot: [[plots]]\n///\n"
DRAFT = "---\ndraft: true\n---\n"


@pytest.fixture
def frozen(tmp_path):
    files = {"index.md": "# Home", "plots.md": f"# GM\n\n{TABLE}", "twist.md": BLOCK}
    checked_book(tmp_path / "book", files).freeze(tmp_path / "book")
    return tmp_path / "book"


def test_a_drafted_generator_leaves_no_page_edition_or_name(frozen, tmp_path):
    build(frozen, tmp_path / "output")
    write_book(frozen, {"twist.md": DRAFT + BLOCK, "plots.md": DRAFT + TABLE})
    checked = build(frozen, tmp_path / "output")
    published = files_in(tmp_path / "output")
    assert [name for name, text in published.items() if b"SECRET" in text or "twist" in name] == []
    assert "twist" not in all_published(checked).lower()
    assert "it holds text that is now private" in checked.withheld.values()


@pytest.mark.parametrize(("ignored", "served"), [("plots.md\ntwist.md", False), ("other.md", True)])
def test_an_ignored_page_is_withdrawn_where_git_has_not_brought_it(frozen, ignored, served):
    (frozen / "plots.md").unlink()
    (frozen / "twist.md").unlink()
    published = all_published(checked_book(frozen, {".gitignore": ignored}))
    assert ("SECRET" in published) == served


def test_a_table_that_has_moved_out_of_such_a_page_is_served_as_it_was(frozen, tmp_path):
    unfrozen = checked_book(tmp_path / "new", {"gm.md": TABLE, "twist.md": BLOCK}).editions
    (frozen / "plots.md").rename(frozen / "gm.md")
    checked = checked_book(frozen, {".gitignore": "plots.md"})
    assert checked.book.kept and checked.editions == unfrozen


def test_a_generator_of_public_words_is_withdrawn_too_with_its_older_editions(frozen):
    freeze(checked_book(frozen, {"twist.md": BLOCK.replace("Plot:", "Scheme:")}).book, frozen)
    checked = checked_book(frozen, {"twist.md": f"Twist\n\n%%\n{BLOCK}%%"})
    assert (checked.editions, checked.book.retired) == ({}, {})


@pytest.mark.parametrize(
    "cell",
    [
        "Fog %% The **miller** is SECRET %%",
        "The miller <!-- is SECRET -->",
        "A stranger %% SECRET %%",
        "Fog |\n%% At first I had: the miller is SECRET, but no. %%\n|",
    ],
)
def test_a_cell_put_in_a_comment_withdraws_the_editions_that_hold_it(frozen, cell):
    (name,) = checked_book(frozen, {}).editions
    checked = checked_book(frozen, {"plots.md": TABLE.replace("The **miller** is SECRET", cell)})
    assert "SECRET" not in all_published(checked)
    assert json.loads(checked.editions[name]) == {"withdrawn": True}
    assert len(checked.editions) == 2


def test_an_edit_beside_other_private_text_withdraws_nothing(frozen):
    files = {
        "plots.md": TABLE.replace("Rain", "Hail") + "\n%% Ask about the miller %%",
        "notes.md": f"{DRAFT}Rain falls on the miller.\n\n{TABLE.replace('Rain', 'Snow')}",
    }
    assert [*checked_book(frozen, files).withheld] == ["notes.md"]


def test_an_edition_can_be_published_all_the_same(frozen):
    (name,) = checked_book(frozen, {}).editions
    home = f"---\nalways_publish: editions/{name}.json\n---\n"
    checked = checked_book(frozen, {"index.md": home, "twist.md": DRAFT + BLOCK})
    assert b"SECRET" in checked.editions[name] and not checked.warnings


def test_a_deleted_block_opens_from_its_link_but_is_in_no_menu_or_search(frozen, tmp_path):
    (frozen / "twist.md").unlink()
    checked = build(frozen, tmp_path / "output")
    assert page_at(checked, "tools/run/twist/").tools == ["run/twist"]
    published = files_in(tmp_path / "output")
    listing = [text for name, text in published.items() if "search" in name or "all-pages" in name]
    assert len(listing) > 1 and not any(b"twist" in text.lower() for text in listing)

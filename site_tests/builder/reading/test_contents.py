"""Where a book's pages are, and the order, labels and titles that it gives them."""

import pytest

from hexmark_site.checks.checked_book import check_book
from hexmark_site.compiling.page_tree import PageTree
from hexmark_site.reading.location import book_in
from support.books import all_published, html_at, page_at, write_book
from support.commands import hexmark

LISTED = "- Afloat\n  - [Sails](sail.md)\n  - [Oars](row.md)\n- [Ashore](dock.md)\n"
NAV = "nav:\n- Afloat:\n  - Sails: sail.md\n  - Oars: row.md\n- Ashore: dock.md\n"


def pages(folder=""):
    names = ("index", "sail", "row", "dock")
    return {f"{folder}{name}.md": f"# On {name}\n" for name in names}


def read(folder, files):
    return check_book(book_in(write_book(folder, files)), strict=True)


def menu(checked):
    def shown(branches):
        return ", ".join(
            e.title + (f" ({shown(e.children)})" if e.children else "") for e in branches
        )

    return shown(PageTree([e.source for e in checked.pages if not e.source.made]).branches)


@pytest.mark.parametrize(
    "files",
    [
        pages("docs/") | {"mkdocs.yml": NAV},
        pages("text/") | {"mkdocs.yaml": f"docs_dir: text\n{NAV}", "notes/todo.md": "Caulk."},
        pages() | {"SUMMARY.md": f"# Summary\n\n{LISTED}"},
        pages("src/") | {"book.toml": "[book]", "src/SUMMARY.md": LISTED, "HACKING.md": "Fork."},
        pages("docs/") | {"docs/_sidebar.md": LISTED, "docs/index.html": "<div></div>"},
    ],
    ids=["mkdocs", "docs_dir", "gitbook", "mdbook", "docsify"],
)
def test_the_menu_is_the_book_s_own(tmp_path, files):
    checked = read(tmp_path, files)
    assert menu(checked) == "Afloat (Sails, Oars), Ashore"
    assert page_at(checked, "sail/").source.title == "On sail"


def test_a_list_of_contents_gives_away_no_withheld_page(tmp_path):
    listed = "- [HUSH](gm.md)\n  - [Oars](row.md)\n- HUSH too\n  - [HUSH](gm.md)\n"
    checked = read(tmp_path, pages() | {"SUMMARY.md": listed, "gm.md": "---\ndraft: true\n---"})
    assert menu(checked) == "Oars, On dock, On sail"
    assert "HUSH" not in all_published(checked)


def test_docusaurus_s_categories_and_numbered_files(tmp_path):
    files = {
        "docusaurus.config.js": "export default { title: 'Keel' }",
        "docs/a/_category_.json": '{"label": "Ashore", "position": 2}',
        "docs/b/_category_.yml": "label: Afloat\nposition: 1",
        **dict.fromkeys(("docs/a/dock.md", "docs/b/10-oars.md", "docs/b/2-sails.md"), "Words."),
    }
    checked = read(tmp_path, files)
    assert menu(checked) == "Afloat (Sails, Oars), Ashore (Dock)"
    assert page_at(checked, "").source.title == "Keel"


def test_a_vault_s_home_note_and_folder_notes(tmp_path):
    notes = ("Home.md", "Ships/Ships.md", "Ships/Cog.md")
    checked = read(tmp_path / "Keel", dict.fromkeys(notes, "Tarred.\n\n## Later\n\nMore."))
    home = page_at(checked, "").source
    assert (menu(checked), home.title, home.old_urls) == ("Ships (Cog)", "Keel", ("home/",))


def test_a_title_under_a_badge_is_shown_once_and_paperwork_comes_last(tmp_path):
    files = {"LICENSE.md": "# A licence", "row.md": "**New!**\n\n# Rowing\n\nPull."}
    checked = read(tmp_path, files)
    assert (menu(checked), "<h1" in html_at(checked, "row/")) == ("Rowing, A licence", False)


def test_links_as_docsify_pandoc_and_hugo_write_them(tmp_path):
    files = {
        "config.yaml": "baseURL: https://example.org/keel/",
        "content/_index.md": "[a](#/row?id=long-oars) [b](#long-oars) [c](/keel/row/#long-oars)",
        "content/row.md": "# Row\n\n## Long oars\n",
        "themes/plain/README.md": "# A theme",
    }
    assert html_at(read(tmp_path, files), "").count('href="./row/#long-oars"') == 3


@pytest.mark.parametrize("name", ["README.md", "rules/boats.md"])
def test_in_a_folder_of_markdown_that_folder_is_the_book(tmp_path, monkeypatch, name):
    text = "# Keel\n\n| d2 | Wind |\n|-|-|\n| 1 | Fair |\n| 2 | Foul |\n"
    monkeypatch.chdir(write_book(tmp_path, {name: text}))
    assert hexmark("check").out.endswith("1 table rolls.\n")
    assert (hexmark("init").status, (tmp_path / "content").exists()) == (0, False)

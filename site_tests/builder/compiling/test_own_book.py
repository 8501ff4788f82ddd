"""The content says which tools a site has, and the builder supplies the pages that it lacks."""

from hexmark_site.checks.checked_book import check_book
from support.books import checked_book, page_at
from support.rules import edited_content

COMMON = ("dice", "tables", "workshop", "screen", "notebook", "atlas", "journal", "campaigns")
NAMES = "## Dungeon Name\n\n| d2 | Name |\n|---|---|\n| 1 | The Pit |\n| 2 | The Well |\n"


def test_a_book_of_one_page_has_the_common_tools_and_no_other(tmp_path):
    checked = checked_book(tmp_path, {"index.md": f"# Moth\n\n{NAMES}"})
    assert checked.book.tools == ()
    assert {page.source.url: [*page.tools] for page in checked.pages} == {
        "": [],
        "tools/": [],
        **{f"tools/{name}/": [name] for name in COMMON},
    }


def test_a_page_at_a_tool_s_address_shares_it(tmp_path):
    checked = checked_book(tmp_path, {"index.md": "# Moth", "tools/dice.md": "# Dice\n\nOf bone."})
    page = page_at(checked, "tools/dice/")
    assert ("Of bone." in page.html, [*page.tools]) == (True, ["dice"])


def test_home_is_the_readme_or_else_a_list_of_the_pages(tmp_path):
    files = {"b.md": "---\norder: 1\n---\n# Be [bold]", "a.md": "# Ay", "lore/c.md": "# Sea"}
    home = page_at(checked_book(tmp_path / "moth-light", files), "")
    assert home.source.title == "Moth light"
    assert {*home.outline} == {"a/", "b/", "lore/c/"}
    home = page_at(checked_book(tmp_path / "other", {**files, "README.md": "# Read me"}), "")
    assert home.source.title == "Read me"


def test_a_heading_does_not_join_a_table_to_a_chapter_s_edition(tmp_path, book):
    content = edited_content(tmp_path, {})
    (content / "mine.md").write_text(f"# Mine\n\n{NAMES}")
    mine = check_book(content).book
    assert mine.editions == book.editions
    assert mine.table("dungeon-name").title == "Dungeon Name"


def test_a_pinned_heading_is_found_by_its_words_or_else_pointed_out(tmp_path):
    pins = "[camp.md#Food & rest, camp.md#food--rest, camp.md#H1, camp.md#fire, screen]"
    camp = "# Camp\n\n## Food & rest\n\n/// rule | H1 Beds\nSoft.\n///\n"
    checked = checked_book(tmp_path, {"index.md": f"---\npins: {pins}\n---\n", "camp.md": camp})
    assert checked.book.pins[:3] == ("camp/#food-rest", "camp/#food-rest", "camp/#H1")
    assert [each.cause[:25] for each in checked.warnings] == [
        "“fire” is pinned, but /ca",
        "“screen” cannot be pinned",
    ]

"""Whatever an author withholds, in whichever way, is in nothing that is published."""

import json
from pathlib import Path

import pytest

from hexmark.base.errors import Faults, Refusal
from hexmark_site.checks.checked_book import check_book
from hexmark_site.reading.location import book_in
from support.books import all_published, checked_book, html_at, write_book
from support.commands import hexmark

CASES = json.loads((Path(__file__).parents[2] / "cases" / "private.json").read_bytes())
IN_DOUBT = {
    "comment-before-front-matter",
    "unclosed-html-comment",
    "unclosed-percent-comment",
}
HOME = {"index.md": "# Marsh\n"}
DRAFT = "---\ndraft: true\n---\n"
SVG = '<svg xmlns="http://www.w3.org/2000/svg"/>'
NUMBERS = "<!-- table: inn-numbers -->\n| Name | Value |\n|-|-|\n| Bed | 3737 |\n"


@pytest.mark.parametrize("name", CASES)
def test_a_small_book_leaks_nothing_and_stops_only_in_doubt(tmp_path, name):
    checked = check_book(book_in(write_book(tmp_path, CASES[name])), keep_going=True)
    assert "SECRET" not in all_published(checked)
    assert bool(checked.faults) == (name in IN_DOUBT)
    assert any(not page.source.made for page in checked.pages)


@pytest.mark.parametrize(
    ("top", "withheld"),
    [
        *((f"---\n{line}\n---", True) for line in ("Draft: YES", "draft: 'true' # for now")),
        *((f"---\n{line}\n---", True) for line in ("draft: soon", "publish: later", "private: y")),
        ("---\ntags: [npc, '#draft']\n---", True),
        ("---\ndraft: true\ndraft: false\n---", True),
        ("---\nbuild:\n  render: never\n---", True),
        ('{\n"draft": true\n}', True),
        ("Draft: true", True),
        ("publish:: false", True),
        ("# Plot\n\n---\ntitle: Plot\ndraft: true\n---", True),
        ("---\ndraft:true\n---", True),
        ("---\ndraft: true\n", True),
        ("---\ndraft: false\nprivate:\npublished: 2024-03-01\nstatus: alive\n---", False),
        ("The inn has two rooms.\nPrivate: yes", False),
        ("```\n---\ndraft: true\n---\n```", False),
    ],
)
def test_front_matter_withholds_a_page_however_it_is_spelt(tmp_path, top, withheld):
    checked = checked_book(tmp_path, {**HOME, "plot.md": f"{top}\n\nSECRET"}, keep_going=True)
    assert ("plot.md" in checked.withheld, "SECRET" in all_published(checked)) == (
        withheld,
        not withheld,
    )


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_draft_is_a_draft_however_it_was_saved(tmp_path, encoding):
    text = f"{DRAFT}The café is a front for the guild.".replace("\n", "\r\n").encode(encoding)
    assert checked_book(tmp_path, {**HOME, "a.md": text}).withheld == {
        "a.md": "it says draft: true"
    }


@pytest.mark.parametrize(
    ("files", "withheld"),
    [
        ({"gm/.gitignore": "*.md\n!b.md\n"}, ["gm/a.md"]),
        ({".gitignore": "gm/\n!gm/b.md\n"}, ["gm/a.md", "gm/b.md"]),
        ({".git/info/exclude": "a.md\n"}, ["gm/a.md"]),
        ({"gm/README.md": DRAFT}, ["gm/README.md", "gm/a.md", "gm/b.md"]),
        ({"README.md": DRAFT}, ["README.md"]),
        ({"gm/index.md": "---\n[\n---\n"}, ["gm/a.md", "gm/b.md", "gm/index.md"]),
        ({"_config.yml": "exclude: ['*/a.md']"}, ["gm/a.md"]),
        ({"_config.yml": "collections: {foes: {output: true}}", "_foes/c.md": "C"}, []),
        ({"_config.yml": "collections: [foes]", "_foes/c.md": "C"}, ["_foes/c.md"]),
        (
            {
                "_config.yml": "defaults: [{scope: {path: gm}, values: {published: false}}]",
                "gm/b.md": "---\npublished: true\n---\n",
            },
            ["gm/a.md"],
        ),
        (
            {"gm/_index.md": "---\ncascade:\n- draft: true\n  target: {path: /gm/a}\n---"},
            ["gm/a.md"],
        ),
        ({".obsidian/publish.json": '{"excluded": ["gm"]}'}, ["gm/a.md", "gm/b.md"]),
    ],
)
def test_settings_elsewhere_withhold_just_what_they_name(tmp_path, files, withheld):
    book = {**HOME, "gm/a.md": "A", "gm/b.md": "B", **files}
    assert [*checked_book(tmp_path, book, keep_going=True).withheld] == withheld


def test_a_repository_that_ignores_the_whole_book_withholds_none_of_it(tmp_path):
    write_book(tmp_path, {".git/HEAD": "", ".gitignore": "trials/\n"})
    assert checked_book(tmp_path / "trials" / "book", HOME).withheld == {}


def test_settings_that_may_withhold_pages_and_cannot_be_read_stop_the_build(tmp_path):
    with pytest.raises(Faults, match="may say which pages are private"):
        checked_book(tmp_path, {**HOME, "_config.yml": "exclude: [gm"}, keep_going=True)


def test_a_book_that_is_all_withheld_says_why(tmp_path):
    with pytest.raises(Refusal, match=r"a\.md, as it is under index\.md, which is withheld"):
        checked_book(tmp_path, {"index.md": DRAFT, "a.md": "A"})


@pytest.mark.parametrize(
    "text",
    [
        "100%% sure. %% SECRET %%",
        "%%\nA plot. %% SECRET %%\n%%",
        "<!-- a <!-- b --> SECRET",
        "<div hidden>\n\nSECRET",
        "{% comment %} SECRET",
    ],
)
def test_a_comment_that_may_be_read_two_ways_is_a_fault_and_is_withheld(tmp_path, text):
    checked = checked_book(tmp_path, {"index.md": f"Shown.\n\n{text}"}, keep_going=True)
    assert [each.line for each in checked.faults] == [3]
    assert "SECRET" not in all_published(checked) and "Shown." in html_at(checked, "")


@pytest.mark.parametrize(
    "text",
    [
        "a `b\nc` %% SECRET %% `d`",
        "\\` %% SECRET %% \\`",
        "<p>` <!-- SECRET --> `</p>",
        "%%\n```\n%%\n\n%% SECRET %%\n\n```\na\n```",
        "```mermaid\n%% SECRET\n```",
        "```\nnever closed %% SECRET %%",
        "A line\n[//]: # (SECRET (all of it))",
        "a %% b[^1] %%\n\n[^1]: SECRET",
        "<div hidden><div>a</div>\n\n| d1 | A |\n|-|-|\n| 1 | SECRET |\n\n</div>",
        "<span style='color: red; VISIBILITY: hidden'>SECRET</span> <img hidden src=SECRET.svg>",
        "<template>\n\n/// generator | SECRET\n- A: b\n///\n\n</template>",
    ],
)
def test_text_that_its_author_cannot_see_on_the_page_is_cut(tmp_path, text):
    checked = checked_book(tmp_path, {"index.md": f"{text}\n", "SECRET.svg": SVG})
    assert "SECRET" not in all_published(checked)


def test_what_only_looks_hidden_is_shown(tmp_path):
    text = '<img alt="a hidden door" aria-hidden="true" src="a.svg"> `<p hidden>` `%%`'
    html = html_at(checked_book(tmp_path, {"index.md": text, "a.svg": SVG}), "")
    assert "a hidden door" in html and "<code>&lt;p hidden&gt;</code> <code>%%</code>" in html


def test_a_row_in_a_comment_does_not_end_its_table(tmp_path):
    table = "| d2 | Omen |\n|-|-|\n| 1 | Crow |\n%% | 2 | SECRET | %%\n| 2 | Owl |"
    book = checked_book(tmp_path, {"index.md": f"# Home\n## Omens\n{table}"}).book
    assert [row.cells for row in book.table("omens").rows] == [("Crow",), ("Owl",)]


@pytest.mark.parametrize("withheld", [DRAFT + NUMBERS, f"Inn\n\n%%\n\n{NUMBERS}\n%%\n"])
@pytest.mark.parametrize("quote", ["{{Bed}}", "{{inn-numbers: Bed, Value}}"])
def test_a_number_quoted_from_a_draft_or_a_comment_is_a_fault(tmp_path, withheld, quote):
    files = {"index.md": f"Inn\n\nIt costs {quote}.", "inn.md": withheld}
    checked = checked_book(tmp_path, files, keep_going=True)
    assert [(each.line, "in a draft" in each.cause) for each in checked.faults] == [(3, True)]
    assert "3737" not in all_published(checked)


def test_a_link_to_a_withheld_page_is_text_and_does_not_lead_to_its_namesake(tmp_path):
    links = "[a](b.md#beds) [[c]]\n\n| d1 | A |\n|-|-|\n| 1 | [[c]] |"
    files = {**HOME, "b.md": "B", "inn/b.md": DRAFT, "c.md": DRAFT, "inn/a.md": links}
    checked = checked_book(tmp_path, files)
    assert ["is withheld" in each.cause for each in checked.warnings] == [True, True]
    assert html_at(checked, "inn/a/").startswith("<p>a c</p>")
    assert [table.rows[0].cells for table in checked.book.tables.values()] == [("c",)]


@pytest.mark.parametrize("status", ["draft", "hidden"])
def test_a_list_of_pages_that_are_all_out_of_sight_is_empty(tmp_path, status):
    files = {"index.md": "/// pages | inn\n///", "inn/a.md": f"Status: {status}\n\n# Cellar"}
    checked = checked_book(tmp_path, files)
    assert len(checked.warnings) == 1 and "Cellar" not in html_at(checked, "")


def test_the_home_page_can_list_what_to_publish_all_the_same(tmp_path):
    files = {
        "index.md": "---\nalways_publish: [_lore/, sheets/*.pdf, wip.md, gone.md]\n---\n",
        "_lore/a.md": "A",
        "_lore/b.md": DRAFT,
        "wip.md": DRAFT,
        "sheets/a.pdf": "A",
        "sheets/a.txt": "A",
    }
    checked = checked_book(tmp_path, files)
    assert ([*checked.withheld], [*checked.files]) == (
        ["_lore/b.md", "sheets/a.txt"],
        ["sheets/a.pdf"],
    )
    assert [each.cause for each in checked.warnings] == [
        "always_publish names gone.md, but there is none."
    ]


def test_a_build_counts_what_it_withheld_and_check_says_why(tmp_path):
    book = write_book(tmp_path / "book", {**HOME, "a.md": DRAFT, "_b.md": "B", "c.txt": "C"})
    built = hexmark("build", "--content", book, "--output", tmp_path / "output").out
    assert "Withheld 2 pages and 1 file; the check command says why." in built.splitlines()
    assert hexmark("check", "--content", book).out.splitlines()[:3] == [
        "Withheld _b.md, as the name _b.md starts with _.",
        "Withheld a.md, as it says draft: true.",
        "Withheld c.txt, as no published page uses it.",
    ]

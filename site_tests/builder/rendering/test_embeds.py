"""Notes, sections and snippets that are shown in another page."""

import re

import pytest

from hexmark_site.checks.checked_book import check_book
from support.books import (
    all_published,
    causes,
    checked_book,
    coin_table,
    html_at,
    text_at,
    write_book,
)

OVEN = f"""\
Rise before the lark. ^dawn

## Loaves

Knead for 2d4 minutes, by the [mill](mill.md).[^salt]

### Crusts

{coin_table("Burnt", "Golden")}
## Pies

Never on a Sunday.

[^salt]: With salt.
"""
BAKERY = {"town/oven.md": OVEN, "town/mill.md": "# Mill\n"}
MKDOCS = {"mkdocs.yml": "site_name: Crumbs\nexclude_docs: gm/\n", ".gitignore": "mine.md\n"}


def snipped(folder, files, **options):
    return check_book(write_book(folder, MKDOCS | files) / "docs", **options)


def test_a_section_comes_with_its_dice_tables_links_and_footnotes(tmp_path):
    checked = checked_book(tmp_path, BAKERY | {"index.md": "# A\n\n![[oven#Loaves]]"}, strict=True)
    html = html_at(checked, "")
    for shown in ('data-roll="2d4"', 'data-roll-table="crusts"', '"./town/mill/"', "With salt."):
        assert shown in html
    assert ("lark" in html, "Sunday" in html, [*checked.book.tables]) == (False, False, ["crusts"])


@pytest.mark.parametrize(("place", "has_pies"), [("", True), ("#^dawn", False)])
def test_a_whole_note_or_one_paragraph(tmp_path, place, has_pies):
    checked = checked_book(tmp_path, BAKERY | {"index.md": f"# A\n\n![[oven{place}]]"}, strict=True)
    assert ("lark" in text_at(checked, ""), "Sunday" in text_at(checked, "")) == (True, has_pies)


def test_a_note_shown_twice_repeats_no_anchor(tmp_path):
    checked = checked_book(tmp_path, BAKERY | {"index.md": "## Loaves\n\n![[oven]]\n\n![[oven]]"})
    anchors = re.findall(' id="(.*?)"', html_at(checked, ""))
    assert len(anchors) == len({*anchors}) > 10


def test_a_loop_is_a_fault_but_another_section_of_the_same_page_is_none(tmp_path):
    files = {"index.md": "# A\n\n![[#Own]]\n\n## Own\n\nOnce.", "b.md": "![[c]]", "c.md": "![[b]]"}
    checked = checked_book(tmp_path, files, keep_going=True)
    assert ["inside itself" in each for each in causes(checked.faults)] == [True, True]
    assert text_at(checked, "").count("Once.") == 2


def test_embeds_that_double_at_each_step_are_refused(tmp_path):
    files = {f"n{at}.md": f"![[n{at + 1}]] ![[n{at + 1}]]" for at in range(10)}
    checked = checked_book(tmp_path, files | {"n10.md": "End."}, keep_going=True)
    assert "at most 1,000 notes" in checked.faults[0].cause


@pytest.mark.parametrize(
    "written", ["![[plot]]", "![[plot#Twist]]", "![[plot#^x]]", "![[open]]", "![[open#Gone]]"]
)
def test_an_embed_shows_nothing_private(tmp_path, written):
    files = {
        "index.md": f"# A\n\n{written}\n\n{coin_table(written, 'b')}",
        "plot.md": "---\ndraft: true\n---\n## Twist\n\nHUSH ^x\n",
        "open.md": "Fair. %% HUSH %%\n\n![[plot]]\n\n<!--\n## Gone\n\nHUSH\n-->\n",
    }
    assert "HUSH" not in all_published(checked_book(tmp_path, files))


@pytest.mark.parametrize(
    "written",
    [
        '--8<-- "parts/rye.md"',
        "--8<--\nparts/rye.md\n--8<--",
        '!!! tip\n    --8<-- "parts/rye.md:bake"',
        "{% include_relative ../parts/rye.md %}",
        "[rye](../parts/rye.md ':include')",
        "{{#include ../parts/rye.md}}",
    ],
)
def test_a_snippet_is_shown_with_its_table(tmp_path, written):
    rye = f"<!-- --8<-- [start:bake] -->\n{coin_table('Rye', 'Oat')}\n<!-- --8<-- [end:bake] -->\n"
    checked = snipped(tmp_path, {"docs/index.md": f"# A\n\n{written}\n", "parts/rye.md": rye})
    assert (checked.warnings, "data-roll-table" in html_at(checked, "")) == ([], True)
    assert "8<" not in text_at(checked, "")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("parts/a.md", "---\ndraft: true\n---\nHUSH"),
        ("parts/a.md", "Fair. <!-- HUSH -->"),
        ("docs/gm/a.md", "HUSH"),
        ("docs/_a.md", "HUSH"),
        ("mine.md", "HUSH"),
        (".notes/a.md", "HUSH"),
        ("keys.json", "HUSH"),
        ("../outside.md", "HUSH"),
    ],
)
def test_a_snippet_shows_nothing_private(tmp_path, name, text):
    files = {"docs/index.md": f'# A\n\n--8<-- "{name}"\n', name: text}
    checked = snipped(tmp_path / "project", files)
    assert "HUSH" not in all_published(checked)
    assert "Fair" in text_at(checked, "") or "left out" in checked.warnings[0].cause


def test_a_snippet_s_slips_are_named_where_they_were_written(tmp_path):
    page = '# A\n\n--8<-- "a.md"\n\n[x](lost.md)\n'
    files = {"docs/index.md": page, "a.md": 'One\n\n[y](gone.md)\n\n--8<-- "a.md"\n'}
    checked = snipped(tmp_path, files, keep_going=True)
    places = [(e.file.rpartition("/")[2], e.line) for e in (*checked.warnings, *checked.faults)]
    assert places == [("a.md", 3), ("index.md", 5), ("a.md", 5)]

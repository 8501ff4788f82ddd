"""Runs every example in the guide."""

import re
import shlex

import pytest

from hexmark_site.checks.checked_book import check_book
from hexmark_site.paths import OWN_CONTENT
from support.books import checked_book, plain_text
from support.commands import hexmark
from support.rules import edited_content


def examples(page, language):
    text = (OWN_CONTENT / "guide" / page).read_text(encoding="utf-8")
    found = re.findall(rf"^(```+){language}\n(.*?)^\1$", text, re.S | re.M)
    assert found
    return [example for _, example in found]


def test_the_markdown_examples_build(tmp_path):
    content = edited_content(tmp_path, {})
    for number, example in enumerate(examples("house-rules.md", "markdown")):
        (content / f"example-{number}.md").write_text(example, encoding="utf-8")
    checked = check_book(content)
    text = " ".join(
        plain_text(page.html) for page in checked.pages if page.source.url.startswith("example-")
    )
    assert "The party has 4 AP. Downtown costs 3 Shifts." in text
    assert "From 3 HP, a roll of 9 leaves you on 9." in text
    assert checked.book.anchors["H1"] == "example-3/#H1"
    assert [row.chance for row in checked.book.table("inn-rumours").rows] == ["5/18", "5/9", "1/6"]


def test_the_pasted_tables_read_as_the_guide_says(tmp_path):
    file = tmp_path / "pasted.txt"
    *good, bad = examples("own-tables.md", "text")
    for example, total, row in zip(good, (3, 4), ("Rain", "Rope, frayed"), strict=True):
        file.write_text(example)
        assert row in hexmark("table", file, "--total", total).out
    file.write_text(bad)
    ran = hexmark("table", file)
    assert ran.status == 2
    assert re.search(r"\b3\b.*\b5\b", ran.err.replace(str(file), ""))


def test_the_examples_for_a_book_of_one_s_own_are_sound(tmp_path):
    pages = [*examples("own-game.md", "markdown"), *examples("writing.md", "markdown")]
    files = {f"{number}.md": text for number, text in enumerate(pages)}
    checked = checked_book(tmp_path, files | {"map.png": b""})
    assert checked.warnings == []
    # The last is the collection of the one stat block.
    assert [table.die for table in checked.book.tables.values()] == ["d6", "d4", "d1"]


@pytest.mark.long
def test_the_shell_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for line in "".join(examples("publishing.md", "console")).splitlines():
        _, program, *arguments = shlex.split(line)
        if program == "cd":
            monkeypatch.chdir(*arguments)
        else:
            ran = hexmark(*arguments)
            assert (ran.status, bool(ran.out)) == (0, True), (line, ran.err)
    assert (tmp_path / "my-rules/output/sitemap.xml").is_file()
    assert "is there already" in hexmark("init", ".").err

"""`init` in its three ways, `--keep-going`, and what `check` tells an author."""

import re
import shutil
import zipfile
from pathlib import Path

import pytest

from hexmark_site.checks.checked_book import check_book
from hexmark_site.output import files_in
from hexmark_site.paths import STARTER
from support.books import BOOKS, checked_book, page_at, write_book
from support.commands import hexmark
from support.rules import edited_content

WORKFLOW = ".github/workflows/publish.yml"
FAULTY = """\
# Bog

See [the lost page](lost.md), [the lost part](#lost) and ![a lost map](lost.png).

## Gappy

| d6 | Find |
|---|---|
| 1-2 | Peat |
| 5-6 | Boot |

## Caller

| d2 | Find |
|---|---|
| 1 | [[Gappy]] |
| 2 | Mud |

## Sound

| d2 | Find |
|---|---|
| 1 | Eel |
| 2 | Frog |
"""


def test_a_blank_book_is_sound_and_has_nothing_of_our_games(tmp_path, monkeypatch):
    assert hexmark("init", tmp_path / "mine", "--blank").status == 0
    monkeypatch.chdir(tmp_path / "mine")
    ran = hexmark("check")
    assert (ran.status, ran.err) == (0, "")
    assert ran.out.endswith("and 2 tables. 2 tables roll.\n")
    checked = check_book(Path("content"))
    shown = " ".join(page.html for page in checked.pages)
    assert re.findall("(?i)everlight|wyld|overland|symbol di|dungeon", shown) == []
    (wheel,) = Path("engine").iterdir()
    assert f"uv tool install engine/{wheel.name}`" in Path("README.md").read_text("utf-8")
    assert hexmark("rest", "--hd", "2d6", "--hp", "3").status == 0


def test_init_among_markdown_adds_only_what_publishing_needs(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(BOOKS / "github", tmp_path / "mine"))
    before = files_in(Path())
    assert hexmark("init").status == 0
    after = files_in(Path())
    added = [re.sub(r"-\d.*", "", name) for name in after if after[name] != before.get(name)]
    assert added == [WORKFLOW, ".gitignore", "engine/hexmark"]
    assert "1 table rolls." in hexmark("check").out
    assert "there already" in hexmark("init").err


def test_a_new_repository_s_readme_is_not_taken_for_a_book(tmp_path):
    write_book(tmp_path, {"README.md": "# my-rules\nFor Tuesdays.\n", "LICENSE.md": "Free.\n"})
    assert hexmark("init", tmp_path).status == 0
    assert (tmp_path / "content/travel/index.md").is_file()


@pytest.mark.parametrize("edit", ["", "# Mine\n"])
def test_an_upgrade_refreshes_a_workflow_unless_it_was_edited(tmp_path, edit):
    files = {WORKFLOW: f"old: true\r\n{edit}", "README.md": "`pip install engine/hexmark-*.whl`"}
    (write_book(tmp_path, files) / "engine").mkdir()
    with zipfile.ZipFile(tmp_path / "engine/hexmark-0.9-py3-none-any.whl", "w") as wheel:
        wheel.writestr("hexmark_site/starter/publish.yml", "old: true\n")
    ran = hexmark("init", "--upgrade", tmp_path)
    wanted = files[WORKFLOW].encode() if edit else (STARTER / "publish.yml").read_bytes()
    assert ((tmp_path / WORKFLOW).read_bytes(), "left alone" in ran.out) == (wanted, bool(edit))
    (wheel,) = (tmp_path / "engine").iterdir()
    assert wheel.name in (tmp_path / "README.md").read_text()


def test_a_build_that_is_not_strict_prints_a_faulty_table_and_a_dead_link_s_text(tmp_path):
    content, output = write_book(tmp_path / "bog", {"index.md": FAULTY}), tmp_path / "output"
    build = ("build", "--content", content, "--output", output)
    strict = hexmark(*build, "--strict")
    assert (strict.status, "--keep-going" in strict.out, output.exists()) == (2, True, False)
    ran = hexmark(*build)
    assert (ran.status, ran.err.replace("Warning: ", "").endswith(strict.err)) == (0, True)
    assert len(strict.err.splitlines()) == 5
    html = (output / "index.html").read_text("utf-8")
    assert "See the lost page, the lost part and a lost map." in html
    assert ("<td>Boot</td>" in html, "<td>Mud</td>" in html) == (True, True)
    assert re.findall('data-roll-table="(.*?)"', html) == ["sound"]


def test_keeping_going_turns_off_only_the_tool_whose_table_is_faulty(tmp_path):
    edits = {"travel/index.md": [("| AP limit | 4 |", "| AP limit | four |")]}
    content = edited_content(tmp_path, edits)
    (content / "travel.md").write_text("# Travel again\n")
    checked = check_book(content, keep_going=True)
    assert set(checked.book.tools) == {"rest", "marks", "city", "dungeon"}
    assert "is off until" in page_at(checked, "tools/travel/").html
    assert len({page.source.url for page in checked.pages}) == len(checked.pages)


@pytest.mark.parametrize(
    ("rows", "mend"),
    [
        (["1 | Eel", "2 | Frog", "3 | Newt", "5 | Toad", "6 | Boot"], "4"),
        (["1 | Eel", "2 | Frog", "3 | Newt", "4-6 | [[Nothing]]"], "no table called"),
        (["1 | Eel", "2 | Frog", "3 | Newt", "4-6 | {{bog-numbers: Depth}}"], "its numbers"),
    ],
)
def test_a_table_that_only_looks_as_if_it_rolls_is_never_a_fault(tmp_path, rows, mend):
    numbers = "<!-- table: bog-numbers -->\n| Name | Value |\n|---|---|\n| Depth | 3 |\n"
    table = "## Finds (d6)\n\n| Roll | Find |\n|---|---|\n" + "\n".join(f"| {r} |" for r in rows)
    checked = checked_book(tmp_path, {"index.md": f"# Bog\n\n{numbers}\n{table}"})
    assert [*checked.book.tables] == ["bog-numbers"]
    ran = hexmark("check", "--content", tmp_path)
    assert (ran.status, "0 tables roll." in ran.out) == (0, True)
    assert re.search(rf"index\.md:\d+: Warning: This table does not roll\. .*{mend}", ran.err)


@pytest.mark.parametrize("hiding", ["---\nstatus: draft\n---\n{}", "# Later\n\n%%\n{}\n%%"])
def test_what_names_a_draft_or_a_comment_still_builds(tmp_path, hiding):
    table = "## Gappy\n\n| d2 | Find |\n|-|-|\n| 1 | Gold |\n| 2 | Gem |"
    home = "# Bog\n\n[More](later.md#gappy)\n\n" + FAULTY[FAULTY.index("## Caller") :]
    checked = checked_book(tmp_path, {"index.md": home, "later.md": hiding.format(table)})
    assert not checked.book.find("caller") and "Gold" not in page_at(checked, "").html
    assert {warning.line for warning in checked.warnings} == {3, 9}

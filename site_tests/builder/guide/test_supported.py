"""The supported Python API does what its page says, and agrees with the commands."""

import doctest
import json
from dataclasses import asdict
from pathlib import Path

import pytest

import hexmark
import hexmark_site
from support.books import write_book
from support.commands import hexmark as command

PAGE = Path(__file__).parents[3] / "docs" / "python.md"
TALLY = """# Tally

/// tracker | Tally

| Value | Can be | Starts |
|---|---|---|
| Count | 0 to 99 | 1 |

#### Add
- Count: {{Count + d6}}

///
"""


def test_the_page_s_examples_run_and_it_names_all_that_is_exported():
    assert doctest.testfile(str(PAGE), module_relative=False).failed == 0
    text = PAGE.read_text(encoding="utf-8")
    for package in (hexmark, hexmark_site):
        assert [name for name in package.__all__ if name not in text] == []
        assert all(getattr(package, name) for name in package.__all__)


def test_it_agrees_with_the_commands(tmp_path):
    content = write_book(tmp_path / "book", {"index.md": TALLY})
    book = hexmark_site.load_book(str(content))
    ran = hexmark.run_block(book, "tally", values={"Count": 7}, press=["Add"], seed="oak")
    flags = ("--set", "Count=7", "--press", "Add", "--seed", "oak", "--json")
    assert asdict(ran) == json.loads(command("run", "tally", "--content", str(content), *flags).out)
    assert hexmark.run_block(book, "tally", press=["Add"], dice=[4]).values == {"Count": 5}
    printed = json.loads(command("roll", "9d100", "--seed", "oak", "--json").out)
    assert hexmark.roll("9d100", seed="oak").total == printed["total"]
    assert len({hexmark.roll("9d100").total for _ in range(9)}) > 1


def test_it_builds_and_refuses(tmp_path):
    content = write_book(tmp_path / "book", {"index.md": "# Mine\n\n[Lost](lost.md)\n"})
    with pytest.raises(hexmark.Faults, match=r"index\.md:3"):
        hexmark_site.build(content, tmp_path / "site", strict=True)
    (fault,) = hexmark_site.build(content, tmp_path / "site")
    assert (fault.line, (tmp_path / "site" / "index.html").is_file()) == (3, True)
    for dice in ([1], [1, 2, 3]):
        with pytest.raises(hexmark.Refusal):
            hexmark.roll("2d6", dice=dice)

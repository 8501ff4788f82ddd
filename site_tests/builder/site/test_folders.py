"""A game or tool is a folder: taking one away or adding one needs no other change."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]

PLAY_EVERY_TOOL = """
from pathlib import Path
from hexmark.host.catalogue import catalogue_of
from hexmark_site.compiling.compiler import load_rulebook
from support.monkey import play
from support.player import Player

book = load_rulebook(Path("content"))
for tool in catalogue_of(book).names:
    player = Player(book)
    print(tool, any(player.stored for _ in play(player, tool, 200, "folders")))
"""


class Copy:
    """The project in a folder of its own, run in a process of its own."""

    def __init__(self, root):
        self.root = root
        for name in ("engine", "theme", "content"):
            left_out = shutil.ignore_patterns("__pycache__", "node_modules")
            shutil.copytree(ROOT / name, root / name, ignore=left_out)

    def write(self, files):
        for name, text in files.items():
            (self.root / name).parent.mkdir(parents=True, exist_ok=True)
            (self.root / name).write_text(text, encoding="utf-8")

    def python(self, *arguments, status=0):
        path = os.pathsep.join([str(self.root / "engine"), str(ROOT / "site_tests")])
        ran = subprocess.run(
            [sys.executable, *arguments],
            cwd=self.root,
            env={**os.environ, "PYTHONPATH": path},
            capture_output=True,
            encoding="utf-8",
        )
        assert ran.returncode == status, ran.stderr
        return ran.stdout + ran.stderr

    def hexmark(self, *arguments, status=0):
        return self.python("-m", "hexmark_site", *arguments, status=status)


@pytest.fixture
def copy(tmp_path):
    return Copy(tmp_path)


@pytest.mark.long
def test_without_one_game_the_rest_builds_and_plays(copy):
    shutil.rmtree(copy.root / "engine/hexmark/games/travel")
    shutil.rmtree(copy.root / "content/travel")
    (copy.root / "content/tools/travel.md").unlink()
    # These two quote its numbers.
    (copy.root / "content/glossary.md").unlink()
    copy.write({"content/index.md": "# Without travel"})
    for path in (copy.root / "content/editions").glob("travel-*"):
        path.unlink()

    copy.hexmark("build", "--output", "site")
    build = json.loads((copy.root / "site/hexmark.json").read_text())
    assert {"dungeon", "travel"} & {*build["tools"]} == {"dungeon"}
    assert [name for name in build["assets"] if "travel" in name] == []
    assert "icon-wyld" not in (copy.root / "site/index.html").read_text(encoding="utf-8")
    commands = re.findall(r"^    (\w+)  ", copy.hexmark("--help"), re.MULTILINE)
    assert ("city" in commands, "march" in commands) == (True, False)
    played = dict(line.split() for line in copy.python("-c", PLAY_EVERY_TOOL).splitlines())
    assert {"rest", "marks", "city", "dungeon", "dice", "screen"} <= played.keys()
    assert ("travel" in played, {*played.values()}) == (False, {"True"})
    # With no game to name its faces, the symbol die has numbers.
    assert "4, 1, 6" in copy.hexmark("roll", "3ds", "--dice", "4,1,6")


@pytest.mark.long
def test_the_tool_of_the_manual_works_as_it_is_printed(copy):
    manual = (ROOT / "docs/adding-a-tool.md").read_text(encoding="utf-8")
    files = dict(re.findall(r"^`([\w/.]+)`\n\n```\w+\n(.*?)^```", manual, re.MULTILINE | re.DOTALL))
    copy.write({f"engine/hexmark/tools/tally/{name}": text for name, text in files.items()})
    copy.write({"book/index.md": "# A book"})

    copy.hexmark("build", "--content", "book", "--output", "site", "--strict")
    assert "Roll and add" in (copy.root / "site/tools/tally/index.html").read_text(encoding="utf-8")
    assert copy.hexmark("tally", "--dice", "4", "--json") == '{"total": 4}\n'
    assert "tally True" in copy.python("-c", PLAY_EVERY_TOOL)

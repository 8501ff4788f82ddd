"""Helpers for calling rules directly."""

import json
import re
import shutil
from html import unescape
from pathlib import Path

from hexmark.book.turn import Turn
from hexmark.dice.source import Dice, read_faces
from hexmark.dice.streams import Stream
from hexmark_site.paths import OWN_CONTENT

CASES = Path(__file__).parents[1] / "cases"

_THEME = "<!-- table: dungeon-theme -->"
_ONE_ROW = "| d1 | Place | State | Strangeness |\n|-|-|-|-|\n| 1 | A new place | Dry. | None. |"
# An edit after which every new dungeon is "A new place".
ONE_THEME = {"dungeons/tables.md": [(_THEME, f"{_THEME}\n{_ONE_ROW}\n\n<!-- table: unused -->")]}


def cases(name):
    return json.loads((CASES / f"{name}.json").read_text(encoding="utf-8"))


def faces(dice):
    return [read_faces(face)[0] if isinstance(face, str) else face for face in dice]


def turn_with(book, *dice, seed="test", then_roll=False):
    """A turn fed with these faces (symbols by name), or a seeded one if none is given."""
    return Turn(book, Dice(Stream(seed), faces(dice), ask=bool(dice) and not then_roll))


def edited_content(folder, edits):
    """Copy the content into `folder`, with `{file: [(old, new), ...]}` changed in it."""
    content = shutil.copytree(OWN_CONTENT, folder / "content")
    for name, changes in edits.items():
        text = (content / name).read_text(encoding="utf-8")
        for old, new in changes:
            assert old in text, f"{name} does not hold {old!r}"
            text = text.replace(old, new, 1)
        (content / name).write_text(text, encoding="utf-8")
    return content


def example_links(output):
    """The tool and the fragment of every "Try it" in a built site."""
    return [
        (tool, unescape(fragment))
        for page in sorted(output.rglob("index.html"))
        for tool, fragment in re.findall(
            r'data-try="(\w+)" href="[^#]*#([^"]*)', page.read_text(encoding="utf-8")
        )
    ]

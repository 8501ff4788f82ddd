"""Reads a page's metadata, from YAML, TOML or JSON front matter, or Pelican's header."""

import json
import re
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import takewhile

import yaml

from hexmark_site.markdown.comments import without_comments
from hexmark_site.markdown.document import printable

_PELICAN_KEYS = "title|summary|order|slug|date|modified|status|draft|authors?|tags|category|lang"
_PELICAN_START = re.compile(rf"(?:{_PELICAN_KEYS}):", re.IGNORECASE)
_PELICAN_LINE = re.compile(r"([\w-]++):(.*)")
_SETTING = re.compile(r"""\s*+["']?[\w-]++["']?\s*+[:=]""")
# A template's place for a date or a title, which YAML takes for a broken mapping.
_BLANK = re.compile(r"(?mi)^((?:title|date|created|modified|updated): ++)\{\{[^{}\n]*+\}\}.*")
_CLOSERS = {"---": ("---", "..."), "+++": ("+++",), "{": ("}",), "```metadata": ("```",)}
_MOST_VALUES, _DEEPEST = 100_000, 100


class BadFrontMatter(Exception):
    def __init__(self, cause: str, line: int = 1) -> None:
        self.cause, self.line = cause, line


@dataclass
class FrontMatter:
    # With its names in lower case. Every value is text, or a list or a dict of such.
    metadata: dict[str, object] = field(default_factory=dict)
    # How many of the page's lines it takes.
    length: int = 0
    comments: list[str] = field(default_factory=list)

    def blanked_in(self, lines: Sequence[str]) -> list[str]:
        return [*[""] * self.length, *lines[self.length :]]


def read_front_matter(lines: Sequence[str]) -> FrontMatter:
    start = next((at for at, line in enumerate(lines) if line.strip()), 0)
    mark, below = lines[start].strip(), "".join(lines[start + 1 : start + 2])
    if mark in _CLOSERS and (_SETTING.match(below) or _opens_with_settings(lines)):
        ends = (at for at in range(start + 1, len(lines)) if lines[at].rstrip() in _CLOSERS[mark])
        if (end := next(ends, None)) is None:
            raise BadFrontMatter(f"The front matter is never closed with {_CLOSERS[mark][0]}.")
        data, length = _parsed(mark, "\n".join(lines[start + 1 : end]), start + 2), end + 1
        length += _brew_styles(lines[length:]) if mark == "```metadata" else 0
    else:
        data, length = _pelican_header(lines)
    found, budget = FrontMatter(length=length), iter(range(_MOST_VALUES))

    def tidied(value: object, depth: int = 0) -> object:
        """YAML's aliases can make a few lines stand for millions of values."""
        if next(budget, None) is None or depth > _DEEPEST:
            raise BadFrontMatter("The front matter cannot be read: it is too large, or too deep.")
        if isinstance(value, list):
            return [tidied(each, depth + 1) for each in value]
        if isinstance(value, dict):
            return {str(name): tidied(each, depth + 1) for name, each in value.items()}
        return _without_comments(printable(str(value)), found)

    found.metadata = {str(name).lower(): tidied(value) for name, value in data.items()}
    return found


def _brew_styles(lines: Sequence[str]) -> int:
    """How many lines Homebrewery's stylesheet takes, under its settings."""
    styles = re.match(r"\s*+```css\n.*?^```", "\n".join(lines), re.DOTALL | re.MULTILINE)
    return styles[0].count("\n") + 1 if styles else 0


def _without_comments(text: str, found: FrontMatter) -> str:
    if not re.search(r"%%|<|\{[:/>%]", text):
        return text
    cut = without_comments(text.split("\n"))
    if cut.doubts:
        raise BadFrontMatter("A comment in the front matter is never closed.")
    found.comments += cut.comments
    return "\n".join(cut.lines)


def _opens_with_settings(lines: Sequence[str]) -> bool:
    """Over a blank line and then prose, --- is only a rule across the page."""
    if (mark := lines[0].strip()) not in ("---", "+++"):
        return False
    inside = [*takewhile(lambda line: line.strip() != mark, lines[1:])]
    is_prose = any(map(str.strip, inside)) and not inside[0].strip()
    return not is_prose or any(_SETTING.match(line) for line in inside)


def _parsed(mark: str, text: str, line: int) -> dict[object, object]:
    cause = "it must be lines of “name: value”"
    try:
        if mark not in ("+++", "{"):
            # Everything is text, so that a page called "No" or "1.10" keeps its name.
            data = yaml.load(_BLANK.sub(r"\1", text), yaml.BaseLoader) or {}
        else:
            data = tomllib.loads(text) if mark == "+++" else json.loads(f"{{{text}}}")
        if isinstance(data, dict):
            return data
    except yaml.MarkedYAMLError as error:
        line += error.problem_mark.line if error.problem_mark else 0
        cause = f"{error.problem}. Put quotes round the value"
    except yaml.YAMLError:
        cause = "it has a control character. Type it afresh"
    except (ValueError, OverflowError) as error:
        cause = str(error)
    except RecursionError:
        cause = "its brackets go too deep"
    raise BadFrontMatter(f"The front matter cannot be read: {cause}.", line)


def _pelican_header(lines: Sequence[str]) -> tuple[dict[object, object], int]:
    if lines[0].startswith("% ") and "%" not in lines[0][1:]:
        # Pandoc's: the title, and then the author and the date.
        length = len([*takewhile(lambda line: re.fullmatch("%(?: [^%]*+)?", line), lines[:3])])
        return {"title": lines[0][2:].strip()}, length
    pairs = []
    for line in lines:
        if not (pair := _PELICAN_LINE.fullmatch(line)):
            break
        pairs.append(pair)
    titled = any(pair[1].lower() == "title" for pair in pairs)
    if not (titled or _PELICAN_START.match(lines[0])):
        return {}, 0
    return {pair[1]: pair[2].strip() for pair in pairs}, len(pairs)

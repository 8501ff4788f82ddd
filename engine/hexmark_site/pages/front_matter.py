"""Reads a page's metadata, from YAML or TOML front matter or Pelican's header."""

import re
import tomllib

import yaml

from hexmark.core.errors import Fault
from hexmark_site.pages.slots import printable

_PELICAN_KEYS = "title|summary|order|slug|date|modified|status|authors?|tags|category|lang"
_PELICAN_START = re.compile(rf"(?:{_PELICAN_KEYS}):", re.IGNORECASE)
_PELICAN_LINE = re.compile(r"([\w-]++):(.*)")
_COMMENT = re.compile(r"%%.*?%%", re.DOTALL)


def read_front_matter(
    lines: list[str], file: str, faults: list[Fault]
) -> tuple[dict[str, object], int]:
    """The metadata, with its names in lower case, and how many lines it took."""
    if lines[0].rstrip() == "---":
        metadata, taken = _yaml(lines, file, faults)
    else:
        metadata, taken = _toml(lines) or _pelican_header(lines)
    return {name: _tidied(value) for name, value in metadata.items()}, taken


def is_first_form(line: str) -> bool:
    """Whether release 1.0.0 read the metadata that starts with this line."""
    return line.rstrip() == "---" or bool(_PELICAN_START.match(line))


def _tidied(value: object) -> object:
    """An escape in YAML can spell a character that no page may hold."""
    if isinstance(value, list):
        return [printable(each) if isinstance(each, str) else each for each in value]
    return printable(_COMMENT.sub("", value)) if isinstance(value, str) else value


def _toml(lines: list[str]) -> tuple[dict[str, object], int] | None:
    """Hugo's, between lines of +++."""
    if lines[0] != "+++":
        return None
    try:
        end = lines.index("+++", 1)
        data = tomllib.loads("\n".join(lines[1:end]))
    except (ValueError, RecursionError):
        return None
    return {
        name.lower(): value if isinstance(value, list | dict) else str(value)
        for name, value in data.items()
    }, end + 1


def _yaml(lines: list[str], file: str, faults: list[Fault]) -> tuple[dict[str, object], int]:
    ends = (at for at, line in enumerate(lines[1:], 1) if line.rstrip() in ("---", "..."))
    if (end := next(ends, None)) is None:
        faults.append(Fault(file, 1, "The front matter is never closed with ---."))
        return {}, 1
    line, cause = 2, "The front matter must be lines of “name: value”."
    try:
        # Everything is text, so that a page called "No" or "1.10" keeps its name.
        data = yaml.load("\n".join(lines[1:end]), yaml.BaseLoader) or {}
        if isinstance(data, dict):
            return {str(key).lower(): value for key, value in data.items()}, end + 1
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 2 if error.problem_mark else 1
        cause = f"The front matter cannot be read: {error.problem}. Put quotes round the value."
    except yaml.YAMLError:
        cause = "The front matter cannot be read: it has a control character. Type it afresh."
    except (ValueError, OverflowError):
        cause = "The front matter cannot be read: a backslash in it stands for no character."
    except RecursionError:
        cause = "The front matter cannot be read: its brackets go too deep."
    faults.append(Fault(file, line, cause))
    # What can be made out is kept, so that a slip in the title does not publish a draft.
    pairs = filter(None, map(_PELICAN_LINE.fullmatch, lines[1:end]))
    return {pair[1].lower(): pair[2].strip(" \t\"'[]") for pair in pairs}, end + 1


def _pelican_header(lines: list[str]) -> tuple[dict[str, object], int]:
    pairs = []
    for line in lines:
        if not (pair := _PELICAN_LINE.fullmatch(line)):
            break
        pairs.append(pair)
    titled = any(pair[1].lower() == "title" for pair in pairs)
    if not (titled or _PELICAN_START.match(lines[0])):
        return {}, 0
    return {pair[1].lower(): pair[2].strip() for pair in pairs}, len(pairs)

"""The lines that open a block's body, such as `id:` and `from:`."""

import re
from collections.abc import Mapping, Sequence

from hexmark.tables.model import slug

# Those of this language need no indent.
_OPTION = re.compile(r"(?:[ \t]++|(?=(?i:id):|(?:from|for|if):))([A-Za-z]{2,12}):(.*)")


def options_in(lines: Sequence[str]) -> dict[str, tuple[int, str]]:
    """The number of each one's line, from 1, and its text."""
    options: dict[str, tuple[int, str]] = {}
    for number, line in enumerate(lines, 1):
        if (option := _OPTION.fullmatch(line)) and option[1].lower() not in options:
            options[option[1].lower()] = (number, option[2].strip())
        elif options or line.strip():
            break
    return options


def given_id(lines: Sequence[str]) -> tuple[int, str]:
    """The number of the `id:` line, and its text. Or else 0."""
    return options_in(lines).get("id", (0, ""))


def with_ids_renamed(line: str, renamed: Mapping[str, str]) -> str:
    """A `for:` or `from:` line follows the blocks that it names. Any other is left as it is."""
    option = _OPTION.fullmatch(line)
    if not option or option[1].lower() not in ("for", "from"):
        return line
    names = (renamed.get(slug(each), each.strip()) for each in option[2].split(","))
    return f"{line[: option.start(2)]} {', '.join(names)}"

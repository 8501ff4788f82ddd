"""The lines of a pipe table, and the cells of each."""

import re

ID_COMMENT = re.compile(r"\s*+<!--\s*+table\s*+:\s*+(\S.*?)(?<!\s)\s*+-->\s*+", re.IGNORECASE)
HEADING = re.compile(r" {0,3}#{1,6}\s++(.*?)(?:(?<!\s)|$)(?:\s++#++|\s++\{[^{}]*+\})?\s*+")
HOUSE = re.compile(r"/{3,}+\s*+house\s*+\|\s*+((?:.*\S)?)\s*+")
FENCE_MARKS = r"(`{3,}+(?=[^`]*+$)|~{3,}+)"
FENCE = re.compile(rf"\s*+{FENCE_MARKS}")
# Obsidian's name for the table or list above it.
BLOCK_ID = re.compile(r"\s*+\|?\s*+\^([\w-]{1,200}+)[\s|]*+")
_RULE_CELL = re.compile(r":?[-–—]++:?")
_CELL_PART = re.compile(r"\\.|`[^`]*+`|\[\[[^\[\]]*+\]\]|[^|\\`\[]++|.")
_BRACES = re.compile(r"\{[^{}]*+\}")


def split_lines(text: str) -> list[str]:
    return re.split(r"\r\n?|\n", text.removeprefix("\ufeff"))


def split_row(line: str) -> tuple[str, ...]:
    """A pipe that is escaped, in code or in [[ ]] divides nothing."""
    text = line.strip()
    if "\\" in text or "`" in text or "[[" in text:
        parts: list[list[str]] = [[]]
        for part in _CELL_PART.findall(text):
            if part == "|":
                parts.append([])
            else:
                parts[-1].append(part)
        cells = ["".join(each) for each in parts]
    else:
        cells = text.split("|")
    start, stop = int(text.startswith("|")), len(cells) - (len(cells) > 1 and not cells[-1])
    return tuple(cell.strip() for cell in cells[start:stop])


def is_rule(line: str) -> bool:
    """Whether this is the line of dashes under a header."""
    return "|" in line and "-" in line and all(map(_RULE_CELL.fullmatch, split_row(line) or [""]))


def is_row(line: str) -> bool:
    """Whether a table goes on with this line."""
    return "|" in line and not line.startswith(("///", "# ", "##"))


def rejoined(line: str, width: int) -> tuple[str, ...]:
    """A row's cells. If it has too many, the pipes of a choice such as {red|blue} divide none."""
    cells = split_row(line)
    if len(cells) <= width or "{" not in line:
        return cells
    return split_row(_BRACES.sub(lambda choice: re.sub(r"\\?\|", r"\\|", choice[0]), line))

"""Lists as GitHub and Obsidian read them: straight under a paragraph, and nested by any indent."""

import re
from dataclasses import dataclass
from xml.etree.ElementTree import Element, SubElement

from markdown.blockprocessors import BlockProcessor

_ITEM = re.compile(r"( *+)(?:[*+-]|(\d{1,9})[.)])(?: ++|$)")
_RULE = re.compile(r" *+([*_-])(?: *+\1){2,}+ *+")
# At the margin, these end a list even with no blank line before them.
_OTHER_BLOCK = re.compile(r"#|>|!!!|\?\?\?|\[\^[^\]]*+\]:")
_MAX_DEPTH = 20


@dataclass(frozen=True)
class _Marker:
    indent: int
    # Where the item's text starts.
    width: int
    number: int | None

    def is_like(self, other: "_Marker") -> bool:
        return (self.number is None) == (other.number is None)


def _marker(line: str) -> _Marker | None:
    if not (item := _ITEM.match(line)) or _RULE.fullmatch(line):
        return None
    return _Marker(len(item[1]), item.end(), int(item[2]) if item[2] else None)


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip(" "))


def _start(lines: list[str]) -> tuple[int, _Marker] | None:
    """In a paragraph, a line that merely begins with a year or a total starts no list."""
    fresh = True
    for at, line in enumerate(lines):
        marker = _marker(line)
        has_text = marker and marker.indent < 4 and line[marker.width :]
        if marker and has_text and (fresh or marker.number in (None, 1)):
            return at, marker
        fresh = not line or line.startswith("#")
    return None


class ListProcessor(BlockProcessor):
    _depth = 0

    def test(self, parent: Element, block: str) -> bool:
        return self._depth < _MAX_DEPTH and _start(block.split("\n")) is not None

    def run(self, parent: Element, blocks: list[str]) -> bool:
        lines = blocks[0].split("\n")
        if (start := _start(lines)) is None:
            return False
        at, first = start
        del blocks[0]
        if at:
            self.parser.parseBlocks(parent, ["\n".join(lines[:at])])
        items = _take_items(lines[at:], first, blocks)
        listed = SubElement(parent, "ul" if first.number is None else "ol")
        if first.number not in (None, 1):
            listed.set("start", str(first.number))
        # The parser's states: only in a loose list does an item's text become paragraphs.
        self.parser.state.set("looselist" if any("" in item for item in items) else "list")
        self._depth += 1
        for item in items:
            self.parser.parseChunk(SubElement(listed, "li"), "\n".join(_dedented(item)))
        self._depth -= 1
        self.parser.state.reset()
        return True


def _take_items(lines: list[str], first: _Marker, blocks: list[str]) -> list[list[str]]:
    """The lines of each item, taking as many more blocks as belong to the list."""
    items, current = [[lines[0]]], first

    def belongs(line: str, after_gap: bool) -> bool:
        marker = _marker(line)
        if _indent(line) >= current.indent + 2:
            return True
        if marker:
            return marker.is_like(first)
        return not (after_gap or _OTHER_BLOCK.match(line.lstrip()) or _RULE.fullmatch(line))

    waiting, after_gap = lines[:0:-1], False
    while waiting or blocks:
        if not waiting:
            waiting, after_gap = blocks.pop(0).split("\n")[::-1], True
        line = waiting.pop()
        if not line:
            continue
        if not belongs(line, after_gap):
            blocks.insert(0, "\n".join((line, *waiting[::-1])))
            break
        if after_gap:
            items[-1].append("")
        if (marker := _marker(line)) and marker.indent < current.indent + 2:
            items.append([])
            current = marker
        items[-1].append(line)
        after_gap = False
    return items


def _dedented(item: list[str]) -> list[str]:
    """The item's lines without its marker, and without the indent that puts them inside it."""
    width = marker.width if (marker := _marker(item[0])) else 0
    inner = next((line for line in item[1:] if _indent(line)), "")
    # Python-Markdown's own indent is four, whatever the marker, so that is never code.
    cut = _indent(inner) if _marker(inner) or _indent(inner) < width + 4 else max(width, 4)
    return [item[0][width:], *(line[min(cut, _indent(line)) :] for line in item[1:])]

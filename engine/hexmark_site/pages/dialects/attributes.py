"""Jekyll's `{: .class #id }`, on a line of its own above or below what it is for."""

import re
from xml.etree.ElementTree import Element

from markdown.blockprocessors import BlockProcessor
from markdown.extensions.attr_list import get_attrs_and_remainder

_LINE = re.compile(r"^ {0,3}\{:([^{}\n]*+)\} *+$", re.MULTILINE)


class AttributeLineProcessor(BlockProcessor):
    def test(self, parent: Element, block: str) -> bool:
        return "{:" in block and bool(_LINE.search(block))

    def run(self, parent: Element, blocks: list[str]) -> None:
        first, *rest = _LINE.split(blocks.pop(0))
        had_text = self._parse(parent, first) is not None
        waiting: list[str] = []
        for written, text in zip(rest[::2], rest[1::2], strict=True):
            waiting.append(written)
            if had_text or not text.strip():
                target = parent[-1] if len(parent) else _if_item(parent)
                _assign(waiting.pop(), target)
            if (made := self._parse(parent, text)) is not None:
                had_text = True
                while waiting:
                    _assign(waiting.pop(), made)

    def _parse(self, parent: Element, text: str) -> Element | None:
        """The first element that the text makes."""
        if not text.strip():
            return None
        count = len(parent)
        self.parser.parseBlocks(parent, [text.strip("\n")])
        return parent[count] if len(parent) > count else _if_item(parent)


def _if_item(element: Element) -> Element | None:
    """A list's item holds its text itself, with no paragraph."""
    return element if element.tag == "li" else None


def _assign(written: str, element: Element | None) -> None:
    if element is None:
        return
    for name, value in get_attrs_and_remainder(written)[0]:
        if name == ".":
            element.set("class", f"{element.get('class', '')} {value}".strip())
        elif re.fullmatch(r"[A-Za-z][\w-]*", name):
            element.set(name, value or "")

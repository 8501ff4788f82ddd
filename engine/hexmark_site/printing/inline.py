"""Sets running text: words, emphasis, links, notes and pictures."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from html import unescape
from xml.etree.ElementTree import Element

from hexmark_site.markdown.trees import text_of
from hexmark_site.printing.chapters import Unit
from hexmark_site.printing.code import Code, call, joined
from hexmark_site.printing.figures import Figures
from hexmark_site.printing.fonts import MONO_WIDTH, Metrics
from hexmark_site.printing.job import PageArea, PrintJob

_STYLES = {
    "strong": "strong b",
    "emph": "em i cite dfn var",
    "strike": "del s strike",
    "underline": "u ins",
    "marked": "mark",
    "super": "sup",
    "sub": "sub",
    "small": "small",
    "mono": "code kbd samp tt",
}
_STYLE_OF = {tag: style for style, tags in _STYLES.items() for tag in tags.split()}
_UNPRINTED = frozenset("script style link audio video iframe canvas select noscript rp".split())  # noqa: SIM905
_UNPRINTED_CLASSES = frozenset(("no-print", "sr-only", "footnote", "footnote-backref"))
_SPACE = re.compile(r"[ \t\r\n\f]+")
# Thai, Chinese and their neighbours are written without spaces, and Typst knows where they break.
_LONG_WORD = re.compile("[^ \n\u0e00-\u0eff\u3000-\u9fff]{6,}")
_BEFORE_LETTER = re.compile(r"(?<=.)(?=\w)|(?<=\W)(?=[!-~])")
# Typst nests only so deep. What is deeper keeps its words, and loses its styles.
DEEPEST = 9

Node = Element | str


def breakable(text: str, room: PageArea, metrics: Metrics) -> str:
    """A word too long for a line may break anywhere."""
    ems = room.width / room.size

    def broken(word: re.Match[str]) -> str:
        if room.mono:
            fits = len(word[0]) * MONO_WIDTH <= ems
        else:
            fits = len(word[0]) < ems or metrics.width(word[0], bold=room.bold) <= ems
        return word[0] if fits else _BEFORE_LETTER.sub("\u200b", word[0])

    return _LONG_WORD.sub(broken, text)


def classes_of(node: Element) -> list[str]:
    return node.get("class", "").split()


def is_printed(node: Element) -> bool:
    return not (
        node.tag in _UNPRINTED
        or "hidden" in node.attrib
        or not _UNPRINTED_CLASSES.isdisjoint(classes_of(node))
    )


def contents_of(node: Element) -> Iterator[Node]:
    yield unescape(node.text or "")
    for child in node:
        yield child
        yield unescape(child.tail or "")


class Inline:
    """A label waits for the next words, so that it is always on the page where they are."""

    def __init__(
        self, job: PrintJob, unit: Unit, set_note: Callable[[Element, PageArea], Code]
    ) -> None:
        self._job, self._unit, self._set_note = job, unit, set_note
        self._url = unit.source.url if unit.source else ""
        self.figures = Figures(job, unit)
        self._notes: dict[Element, int] = {}
        self.waiting: list[int] = []
        self._brackets = 0

    def note_place(self, node: Element) -> None:
        if (place := self._job.places.of_node.get(node)) is not None:
            self.waiting.append(place)

    def labels(self) -> list[Code]:
        waiting, self.waiting = self.waiting, []
        return [call("at", each) for each in waiting]

    def line(self, nodes: Iterable[Node], room: PageArea) -> Code | None:
        """None if there is nothing to see."""
        self._brackets = 0
        parts = [part for node in nodes for part in self._parts(node, room)]
        while parts and not parts[0].strip(" "):
            del parts[0]
        while parts and (not parts[-1].strip(" ") or parts[-1] == "linebreak()"):
            del parts[-1]
        if not parts:
            return None
        for at, trim in ((0, str.lstrip), (-1, str.rstrip)):
            parts[at] = parts[at] if isinstance(parts[at], Code) else trim(parts[at], " ")
        return _merged(parts)

    def _parts(self, node: Node, room: PageArea) -> Iterator[str]:
        if isinstance(node, str):
            if node.strip():
                yield from self.labels()
            self._brackets += node.count("(") - node.count(")")
            yield breakable(_SPACE.sub(" ", node), room, self._job.metrics)
            return
        self.note_place(node)
        if not is_printed(node):
            return
        if special := getattr(self, f"_set_{node.tag}", None):
            yield from special(node, room)
            return
        style = _STYLE_OF.get(node.tag) if room.depth < 2 * DEEPEST else None
        inner = room.inside() if style else room
        if style in ("strong", "mono"):
            inner = replace(
                inner, bold=room.bold or style == "strong", mono=room.mono or style == "mono"
            )
        parts = [part for each in contents_of(node) for part in self._parts(each, inner)]
        if style and any(each.strip() for each in parts):
            yield call(style, _merged(parts))
        else:
            yield from parts

    def _set_br(self, _node: Element, _room: PageArea) -> Iterator[str]:
        yield call("linebreak")

    def _set_input(self, node: Element, _room: PageArea) -> Iterator[str]:
        ticks = node.get("type") in ("checkbox", "radio")
        yield call("tick_box", "checked" in node.attrib) if ticks else call("blank")

    def _set_sup(self, node: Element, room: PageArea) -> Iterator[str]:
        mark = node.find("a[@class='footnote-ref']")
        note = None if mark is None else self._job.places.node_at(mark, self._url)
        if note is None:
            yield call("super", self.line(contents_of(node), room.inside()) or "")
        elif note in self._notes:
            yield call("note_again", self._notes[note])
        elif room.depth < 2 * DEEPEST:
            number, paper = self._job.places.fresh(), self._job.paper
            self._notes[note] = number
            below = PageArea(paper.column - 2 * paper.size, paper.size, room.depth + 2)
            yield call("note", number, self._set_note(note, below))

    def _set_a(self, node: Element, room: PageArea) -> Iterator[str]:
        inner = replace(room.inside(), plain=True)
        parts = [part for each in contents_of(node) for part in self._parts(each, inner)]
        lead = self._job.places.lead(node, self._url)
        if isinstance(lead, int) and "indexed" in node.attrib:
            self._job.places.index(text_of(node), lead)
        if lead is None or room.depth >= 2 * DEEPEST or not any(each.strip() for each in parts):
            yield from parts
        elif isinstance(lead, str):
            yield call("web", lead, _merged(parts))
        else:
            yield call(
                "see", lead, _merged(parts), numbered=not room.plain, aside=self._brackets > 0
            )

    def _set_img(self, node: Element, room: PageArea) -> Iterator[str]:
        yield from self.labels()
        yield self.figures.among_words(node, room)

    _set_svg = _set_img


def _merged(parts: Iterable[str]) -> Code:
    """Words that stand together are one string, with single spaces, and none after a break."""
    merged: list[str] = []
    for part in parts:
        if isinstance(part, Code) or not merged:
            merged.append(part)
        elif isinstance(merged[-1], Code):
            merged.append(part.lstrip(" ") if merged[-1] == "linebreak()" else part)
        else:
            merged[-1] += part.lstrip(" ") if merged[-1].endswith(" ") else part
    return joined(merged)

"""Turns a document's tokens into the element tree of its page."""

import re
from html import escape
from typing import Protocol
from xml.etree.ElementTree import Element, SubElement

from markdown.extensions.attr_list import get_attrs_and_remainder
from markdown.util import AtomicString
from markdown_it.token import Token

from hexmark.base.language import tr
from hexmark.tables.pipes import BLOCK_ID
from hexmark_site.markdown.code_spans import sub_in_prose
from hexmark_site.markdown.comments import PROGRAMS
from hexmark_site.markdown.document import Document
from hexmark_site.markdown.encounters import FENCES, encounters_in
from hexmark_site.markdown.footnotes import add_footnotes
from hexmark_site.markdown.inline import converter_for, read_text
from hexmark_site.markdown.raw_html import with_html_grafted
from hexmark_site.markdown.rules.boxes import TONES, box_classes
from hexmark_site.markdown.rules.own_blocks import PageBlock
from hexmark_site.markdown.rules.state import lines_of
from hexmark_site.markdown.stat_blocks import stat_block
from hexmark_site.markdown.trees import BARE, Nesting

_TASK = re.compile(r"\[([ xX])\] +")
_AROUND_TAGS = re.compile(r"(?<=>)\s*\n\s*|\s*\n\s*(?=<)")
_UNSHOWN = (
    (re.compile(r"\$\$|\$\\[a-z]"), "Formulas are not typeset, so this is shown as it is written."),
    (re.compile(r":(?:material|fontawesome|octicons)-"), "MkDocs's icons are shown by name."),
)
_QUERY = re.compile(r"`\$?= ?(?:this|dv)\.")
_HTML_TABLE = re.compile(r"<th(?: [^<>]*+)?>(?:<\w++>)?\d{0,2}[dD]\d++</")


class Book(Protocol):
    """What only the book can say of a page."""

    def filled(self, text: str, line: int) -> str:
        """With its references filled in."""

    def table(self, token: Token) -> Element | None: ...

    def open_block(self, block: PageBlock) -> Element:
        """What its text goes inside."""

    def close_block(self, block: PageBlock, opened: Element) -> None: ...

    def warn(self, line: int, cause: str) -> None: ...


def tree_of(document: Document, book: Book, *, break_lines: bool, prefix: str = "") -> Element:
    """`prefix` keeps its footnotes' anchors apart from those of a page that it is shown in."""
    builder = _Builder(document, book, break_lines)
    for token in document.tokens:
        builder.add(token)
    for line in builder.open_boxes:
        book.warn(line, "This box is never closed, so it runs to the page's end.")
    read_text(builder.nesting.root, builder.converter, builder.abbreviations)
    root = with_html_grafted(
        builder.nesting.root,
        builder.converter.htmlStash.rawHtmlBlocks,
        lambda text, cause: book.warn(document.line_of(text), cause),
    )
    add_footnotes(root, prefix)
    for node in root.iter():
        if node.tag in ("p", "blockquote", "details") and node.get("class"):
            _style_as_box(node)
    return root


class _Builder:
    def __init__(self, document: Document, book: Book, break_lines: bool) -> None:
        self.nesting, self._book = Nesting(), book
        self.converter = converter_for(document.text, break_lines=break_lines)
        self.abbreviations: dict[str, str] = {}
        self.open_boxes: list[int] = []
        self._blocks: dict[PageBlock, Element] = {}
        # Attributes for the next element.
        self._waiting: list[str] = []
        self._line = 0

    def add(self, token: Token) -> None:
        self._line = lines_of(token).start + 1
        if special := getattr(self, f"_add_{token.type}", None):
            special(token)
        elif token.nesting < 0:
            self.nesting.close()
        else:
            attributes = {name: str(value) for name, value in token.attrs.items()}
            self._open(Element(BARE if token.hidden else token.tag, attributes))
            if not token.nesting:
                self.nesting.close()

    def _open(self, node: Element, loose_as: str = "") -> Element:
        while self._waiting:
            _assign(self._waiting.pop(), node)
        node.tail = None if node.tag == BARE else AtomicString("\n")
        return self.nesting.open(node, loose_as)

    def _append(self, node: Element) -> None:
        self._open(node)
        self.nesting.close()

    def _text(self, written: str) -> str:
        lines = [
            self._book.filled(line.lstrip(" \t"), number) for number, line in self._lines(written)
        ]
        return "\n".join(lines).replace("\t", " ")

    def _lines(self, written: str) -> list[tuple[int, str]]:
        lines = [*enumerate(written.split("\n"), self._line)]
        for number, line in lines:
            for pattern, cause in _UNSHOWN:
                if pattern.search(line) and sub_in_prose(pattern, lambda _: "", line) != line:
                    self._book.warn(number, cause)
            if _QUERY.search(line):
                self._book.warn(number, "A Dataview query is not run, so it is shown as code.")
        return lines

    def _add_inline(self, token: Token) -> None:
        text, holder = self._text(token.content), self.nesting.top
        item = self.nesting.parent
        if item.tag == "li" and len(item) == 1 and (task := _TASK.match(text)):
            item.set("class", "task-list-item")
            label = escape(tr("Done") if task[1] != " " else tr("To do"))
            state = "checked " * (task[1] != " ") + f'aria-label="{label}"'
            text = f'<input type="checkbox" disabled {state}> {text[task.end() :]}'
        if holder.tag == "p" and BLOCK_ID.fullmatch(text):
            holder.tag = BARE
        holder.text = text

    def _add_code_block(self, token: Token) -> None:
        language = token.meta.get("language")
        block = Element("pre", tabindex="0")
        code = SubElement(block, "code", {"class": f"language-{language}"} if language else {})
        code.text = AtomicString(escape(token.content, quote=False))
        self._append(block)

    def _add_fence(self, token: Token) -> None:
        if not token.meta["closed"]:
            cause = "This code is never closed. End it with the marks that open it."
            self._book.warn(self._line, cause)
        elif (language := token.meta["language"]) in PROGRAMS and language != "statblock":
            self._book.warn(self._line, f"A {language} block is not run, so it is shown as code.")
        if "fields" in token.meta:
            self._append(block := stat_block(token.meta["fields"]))
            block.attrib |= {name: str(value) for name, value in token.attrs.items()}
        elif token.meta["language"].startswith("=") and token.meta["closed"]:
            self._book.warn(self._line, "This is for Pandoc's output alone, so it is left out.")
        elif token.meta["language"] in FENCES and (lines := encounters_in(token.content)):
            for line in lines:
                self._open(Element("p")).text = line
                self.nesting.close()
        else:
            self._add_code_block(token)

    def _add_html_block(self, token: Token) -> None:
        numbered = [*enumerate(token.content.split("\n"), self._line)]
        for number in (number for number, line in numbered if _HTML_TABLE.search(line)):
            cause = "A table written in HTML does not roll. Write it with | between the cells."
            self._book.warn(number, cause)
        html = "\n".join(self._book.filled(line, number) for number, line in numbered)
        SubElement(self.nesting.top, BARE).text = self.converter.htmlStash.store(html)

    def _add_html_line(self, token: Token) -> None:
        text = _AROUND_TAGS.sub(" ", self._text(token.content))
        SubElement(self.nesting.top, BARE).text = f"{text} "

    def _add_field(self, token: Token) -> None:
        label, words = token.meta["label"].strip(), token.meta["words"] or ""
        bold = label if label.startswith(("*", "_")) else f"**{label}:**"
        self._open(Element("p", {"class": "labelled"})).text = self._text(f"{bold} {words}")
        self.nesting.close()

    def _add_spacer(self, token: Token) -> None:
        pass

    def _add_definition(self, token: Token) -> None:
        name = " ".join(token.meta["label"].lower().split())
        self.converter.references.setdefault(name, (token.meta["url"], token.meta["title"] or None))

    def _add_abbreviation(self, token: Token) -> None:
        self.abbreviations[token.meta["short"].strip()] = token.meta["long"]

    def _add_footnote_reference_open(self, token: Token) -> None:
        self._open(Element("footnote", name=token.meta["label"]))

    def _add_contents(self, token: Token) -> None:
        above = self.nesting.top[-1:]
        # Jekyll's stands under a list of one item, which it replaces.
        if above and token.meta["close_above"] and above[0].tag in ("ul", "ol"):
            self.nesting.top.remove(above[0])
        self._append(Element("div", {"class": "toc"}))

    def _add_attributes(self, token: Token) -> None:
        holder = self.nesting.top
        if token.meta["close_above"] and len(holder):
            _assign(token.meta["written"], holder if holder[-1].tag == BARE else holder[-1])
        # At the very top, it was for the heading that has become the title.
        elif not (token.meta["close_above"] and holder is self.nesting.root):
            self._waiting.append(token.meta["written"])

    def _add_table(self, token: Token) -> None:
        if (table := self._book.table(token)) is not None:
            self._waiting.clear()
            self._append(table)

    def _add_mark(self, token: Token) -> None:
        if not (block := token.meta.get("block")):
            return
        if block in self._blocks:
            self.nesting.close_loose("block")
            self._book.close_block(block, self._blocks[block])
        else:
            self._blocks[block] = self._open(self._book.open_block(block), "block")

    def _add_box_open(self, token: Token, loose_as: str = "") -> None:
        fold, title = token.meta.get("fold"), self._text(token.meta.get("title", ""))
        box = Element("details" if fold else "div", {"class": box_classes(token.meta["kind"])})
        box.attrib |= {"open": "open"} if fold == "open" else {}
        if fold:
            SubElement(box, "summary").text = title
        elif title:
            SubElement(box, "p", {"class": "admonition-title"}).text = title
        self._open(box, loose_as)

    def _add_box_start(self, token: Token) -> None:
        self.open_boxes.append(self._line)
        self._add_box_open(token, "box")

    def _add_box_end(self, token: Token) -> None:
        if not self.open_boxes:
            self._book.warn(self._line, "This ::: closes no block, so it is left out.")
        del self.open_boxes[-1:]
        self.nesting.close_loose("box")


def _assign(written: str, node: Element) -> None:
    for name, value in get_attrs_and_remainder(written)[0]:
        if name == ".":
            node.set("class", f"{node.get('class', '')} {value}".strip())
        else:
            node.set(name, value or "")


def _style_as_box(node: Element) -> None:
    """Jekyll's `{: .note }`, and `{: .note-title }` for a quote whose first line is a title."""
    names = node.attrib["class"].split()
    if kind := next((name for name in names if name.removesuffix("-title") in TONES), ""):
        others = (name for name in names if name != kind)
        node.set("class", " ".join((box_classes(kind.removesuffix("-title")), *others)))
        if kind.endswith("-title") and len(node):
            node[0].set("class", "admonition-title")

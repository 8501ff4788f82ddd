"""Makes links, pictures and buttons of a page's wikilinks and `dice:` spans."""

import re
from pathlib import PurePosixPath
from xml.etree.ElementTree import Element

from hexmark.base.errors import Refusal
from hexmark.base.language import tr
from hexmark.dice.letters import as_spoken
from hexmark.dice.notation import parse
from hexmark.tables.block_source import BLOCK_TOOL
from hexmark.tables.cell_text import looks_like_form, name_and_column
from hexmark.tables.model import slug
from hexmark_site.compiling.mentions import Mentions, RollMention
from hexmark_site.markdown.trees import BARE, become, element, text_of
from hexmark_site.markdown.wikilinks import Wikilink, read_dice_span, read_wikilink
from hexmark_site.reading.folder import is_page
from hexmark_site.reading.sources import Source
from hexmark_site.rendering.crosslinks import Crosslinks, Link
from hexmark_site.rendering.live_dice import button

_PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp", ".avif", ".bmp")
_PLAYERS = dict.fromkeys((".mp3", ".m4a", ".ogg", ".wav", ".flac"), "audio")
_PLAYERS |= dict.fromkeys((".mp4", ".webm", ".mov"), "video")


class WikilinkRenderer:
    def __init__(
        self, root: Element, source: Source, links: Crosslinks, mentions: Mentions
    ) -> None:
        self._root, self._source, self._links, self._mentions = root, source, links, mentions
        self._place = source.place
        self._in_cells = {node for table in root.iter("figure") for node in table.iter()}
        # The pages that are to be shown in place: each one's node, link and path.
        self.embeds: list[tuple[Element, str, str]] = []

    def render_links(self) -> None:
        for node in [*self._root.iter("wikilink")]:
            self._wikilink(node, node.attrib["written"])

    def render_dice_spans(self) -> None:
        shown_as_is = {code for block in self._root.iter("pre") for code in block}
        in_heads = {code for head in self._root.iter("thead") for code in head.iter("code")}
        for node in [*self._root.iter("code")]:
            if (node.text or "").startswith("dice") and node not in shown_as_is:
                self._dice_span(node, text_of(node), live=node not in in_heads)

    def _wikilink(self, node: Element, written: str) -> None:
        link, in_cell, call = read_wikilink(written), node in self._in_cells, written[2:-2]
        meaning = self._mentions.meaning(written, self._place, in_cell=in_cell)
        block = self._mentions.book.blocks.get(slug(link.name.partition(":")[0]))
        if isinstance(meaning, RollMention):
            self._roll(node, meaning, link.label, in_cell)
            if doubt := self._mentions.doubt(name_and_column(link.name)[0], meaning.table.id):
                self._warn(written, doubt)
        elif block and (in_cell or meaning is None or call == block.id):
            tool, words = BLOCK_TOOL + block.id, link.label or block.title
            if block.kind == "generator" and not in_cell:
                named = {"data-generate": block.id, "data-generate-in": tool}
                become(
                    node,
                    button(words, named | {"title": tr("Make a card: {title}", title=block.title)}),
                )
            else:
                self._call(node, f"tools/{tool}/", words, name_and_column(call)[1])
        elif meaning is not None:
            self._file(node, written, link, meaning)
        elif in_cell and looks_like_form(call):
            become(node, element("i", call.replace(" x ", " × ")))
        elif link.embedded and self._mentions.withheld.named(link.name, self._place):
            self._warn(written, f"{written} is withheld, so it is left out.")
            become(node, Element(BARE))
        else:
            if slug(link.name) not in self._mentions.broken:
                self._warn(written, f"{written} {self._why_dead(link)}")
            become(
                node,
                element(
                    BARE,
                    link.words
                    if link.label.strip("0123456789x") or not link.embedded
                    else link.name,
                ),
            )

    def _why_dead(self, link: Wikilink) -> str:
        if self._mentions.withheld.named(link.name, self._place):
            return "is withheld, so it is shown as text."
        if link.embedded:
            return "names no file, so it is shown as text."
        mend = self._mentions.likely_meant(link.name)
        return f"names no page or table, so it is shown as text.{mend}"

    def _file(self, node: Element, written: str, link: Wikilink, file: str) -> None:
        url, path = self._mentions.targets.addresses[file], PurePosixPath(file)
        if link.embedded and path.suffix.lower() in _PICTURES:
            options = link.label.split("|")
            size = re.fullmatch(r"(\d{1,4})(?:x\d{1,4})?", options[-1].strip())
            picture = {"src": "", "alt": " ".join(options[:-1] if size else options) or path.stem}
            become(node, Element("img", picture | ({"width": size[1]} if size else {})))
        elif link.embedded and is_page(path):
            become(node, Element(BARE))
            node.append(element("a", self._mentions.targets.title_at(url)))
            self.embeds.append((node, written, file))
            node = node[0]
        elif link.embedded and (player := _PLAYERS.get(path.suffix.lower())):
            become(node, Element(player, controls="controls", preload="none"))
        else:
            become(node, element("a", link.words))
            if link.embedded:
                self._warn(
                    written, f"{written} is shown as a link: such a file cannot be embedded."
                )
        attribute = "href" if node.tag == "a" else "src"
        self._links.links.append(Link(node, attribute, self._source, written, url, link.place))

    def _roll(
        self, node: Element, roll: RollMention, label: str, with_its_row: bool, times: str = ""
    ) -> None:
        """In a cell that rolls it is rolled with its row, so there it leads to the table."""
        table, words = roll.table, label or roll.table.title
        if table.die and not with_its_row:
            hint = tr("Roll {die} on {title}", die=as_spoken(table.die), title=table.title)
            named = {"data-roll-on": table.id, "title": hint}
            named |= {"data-column": roll.column} if roll.column else {}
            named |= {"data-times": times} if times else {}
            words += f": {roll.column}" if roll.column not in words else ""
            become(node, button(f"{times} × {words}" if times else words, named))
        else:
            self._call(node, self._mentions.book.anchors[table.id], words, roll.column)

    def _call(self, node: Element, address: str, words: str, column: str) -> None:
        become(node, element("a", ": ".join(filter(None, (words, column))), {"class": "call"}))
        url, _, anchor = address.partition("#")
        self._links.links.append(Link(node, "href", self._source, words or "?", url, anchor))

    def _dice_span(self, node: Element, written: str, *, live: bool) -> None:
        if not (span := read_dice_span(written)):
            return
        if not span.table:
            try:
                parse(span.dice)
            except Refusal as refusal:
                self._warn(written, f"“{written[:60]}” cannot be rolled. {refusal.reason}")
            else:
                rolls = button(span.dice, {"data-roll": span.dice})
                become(node, rolls if live else element(BARE, span.dice))
        elif roll := self._mentions.table_in(span.table, self._place, span.column):
            self._roll(node, roll, span.table.label, not live, span.times)
            if span.column and not roll.column:
                self._warn(written, f"{roll.table.title} has no column called “{span.column}”.")
        else:
            if slug(span.table.place or span.table.name) not in self._mentions.broken:
                self._warn(written, f"“{written}” names no table or list that rolls.")
            become(node, element(BARE, span.table.words))

    def _warn(self, written: str, cause: str) -> None:
        self._links.warnings.append(self._source.fault_at(written, cause))

"""A made-up language with no plain letter in it, whose every message is a third longer."""

import re
from functools import cache
from html.parser import HTMLParser

from hexmark_site.translating.catalogues import DICE_LETTER
from hexmark_site.translating.extracting import template, written
from hexmark_site.translating.pages import PAGE
from support.books import BOOKS

CODE = "qps"
_ACCENTED = str.maketrans(
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ",
    "áḃçďéḟĝĥíĵķĺṁñóṗǫŕšťúṽŵẋýžÁḂÇĎÉḞĜĤÍĴĶĹṀÑÓṖǪŔŠŤÚṼŴẊÝŽ",
)
_DICE = r"\b[0-9]*d(?:[0-9]+|%|F)(?:[kd][hl][0-9]*)?\b"
# What a block or a page needs left as it is.
_KEYWORDS = (
    r"`[^`]*`|<!--.*?-->|\[\[(?:one of|[a-z-]+(?: at)?)|^ +(?:id|hexes|picture|fill): .*|^/// \w+"
    r"|(?<=## )(?:Inn signs|Moor ground)|\| Value \| Can be \| Starts \|"
    r"|(?<=\| )(?:(?:text|yes or no|yes|no|[0-9]+ slots)(?= \|)|-?[0-9]+ to\b)"
    r"|(?<=\| )(?:clock of|pool of|one of [a-z-]+)"
    r"|\((?:hidden|secret|shared|order|add)\)|\bm(?:ax|in)(?=\()"
    r"|(?<=- )(?:Otherwise(?: if)?|If|For each copy|Refuse)\b"
)
_IN_A_CONDITION = "|(?:not|and|or|is)(?= .*:$)"
_PLAIN_WORD = re.compile(r"(?<![\w./#-])[A-Za-z]{2,}(?![\w/-]|\.\w)")
# A call, a rectangle, what the monkey types, and a fault that is quoted for an author.
_NOT_OURS = re.compile(r"\[\[.*?\]\]|[0-9],[0-9]+ to |<img src.*|Ĺíñéĺ [0-9]+: .*")
# Names, notation, the sample's seed, a folder, and two words that the book itself has to use.
_NO_LANGUAGE_S = {"Markdown", "CSV", "PNG", "SVG", "Foundry", "Hexmark", "dF", "max", "Max"}
_NO_LANGUAGE_S |= {"ember", "tools", "HP", "Terrain"}


def pseudo(text, *, is_markdown=False):
    kept = rf"(?<!\{{)\{{\w+\}}|{_DICE}" + (f"|{_KEYWORDS}{_IN_A_CONDITION}" * is_markdown)

    def lengthened(part):
        word = (part["word"] or "").translate(_ACCENTED)
        return word + word[: round(len(word) / 3)].lower() or part[0]

    return re.sub(rf"{kept}|(?P<word>[A-Za-z]+)", lengthened, text, flags=re.MULTILINE)


@cache
def catalogue():
    """As an author would give it."""
    messages = template(CODE)
    for message in messages:
        if message.pluralizable:
            message.string = tuple(map(pseudo, message.id))
        elif message.id and message.context != DICE_LETTER[0]:
            is_markdown = message.context == PAGE or "\n|" in message.id or "///" in message.id
            message.string = pseudo(message.id, is_markdown=is_markdown)
    return written(messages)


def greek_book():
    """One of each kind of block, with no English of its own."""
    return {
        "index.md": (BOOKS.parent / "support" / "greek.md").read_bytes(),
        f"{CODE}.po": catalogue(),
    }


def english_in(texts):
    """Those of the texts that have a plain word."""
    return sorted(
        {
            each.strip()
            for each in texts
            if set(_PLAIN_WORD.findall(_NOT_OURS.sub("", each))) - _NO_LANGUAGE_S
        }
    )


class Said(HTMLParser):
    """Each text in some HTML that a reader sees or hears, but for code and an author's faults."""

    def __init__(self, html):
        super().__init__()
        self.texts, self._passing = [], []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        spoken = ("aria-label", "aria-valuetext", "title", "placeholder", "alt", "data-confirm")
        self.texts += [value for name, value in attrs if name in spoken and value]
        is_source = ("class", "workshop-text") in attrs or tag in ("code", "script", "style")
        if [tag] == self._passing[:1] or (
            not self._passing and (is_source or tag == "textarea" or ("lang", "en") in attrs)
        ):
            self._passing.append(tag)

    def handle_endtag(self, tag):
        if [tag] == self._passing[:1]:
            self._passing.pop()

    def handle_data(self, data):
        self.texts += [] if self._passing else [data]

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
    r"`[^`]*`|<!--.*?-->|\[\[(?:one of|[a-z-]+(?: at)?)|^ *(?:id|takes|from): .*|^/// \w+"
    r"|\| Value \| Can be \| Starts \||(?<=\| )(?:text|yes or no|yes|no)(?= \|)"
    r"|(?<=\| )(?:clock of|one of [a-z-]+)|(?<=[0-9] )to(?= -?[0-9])"
    r"|\((?:hidden|secret|shared|order|add)\)|\bm(?:ax|in)(?=\()"
    r"|(?<=- )(?:Otherwise(?: if)?|If|For each copy|Refuse)\b"
)
_IN_A_CONDITION = "|(?:not|and|or|is)(?= .*:$)"
_PLAIN_WORD = re.compile(r"(?<![\w./#-])[A-Za-z]{2,}(?![\w/-]|\.\w)")
# Names, and notation.
_NO_LANGUAGE_S = {"Markdown", "CSV", "Foundry", "Hexmark", "dF"}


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
            if set(_PLAIN_WORD.findall(re.sub(r"\[\[.*?\]\]", "", each))) - _NO_LANGUAGE_S
        }
    )


class Said(HTMLParser):
    """Each text in some HTML that a reader sees or hears, outside code."""

    def __init__(self, html):
        super().__init__()
        self.texts, self._in_code = [], 0
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self._in_code += tag in ("code", "textarea", "script", "style")
        spoken = ("aria-label", "aria-valuetext", "title", "placeholder", "alt", "data-confirm")
        self.texts += [value for name, value in attrs if name in spoken and value]

    def handle_endtag(self, tag):
        self._in_code -= tag in ("code", "textarea", "script", "style")

    def handle_data(self, data):
        self.texts += [] if self._in_code else [data]

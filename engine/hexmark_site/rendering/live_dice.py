"""Makes the dice in a page's text into buttons."""

import re
from collections.abc import Container
from xml.etree.ElementTree import Element

from hexmark.dice.notation import is_dice
from hexmark.dice.notation.prose import DICE_MENTION
from hexmark_site.markdown.trees import HEADINGS, element

_NO_BUTTONS = ("a", "code", "pre", "button", "summary", "svg", "textarea", "select", *HEADINGS)
# A line may break on either side of a button, which would strand the punctuation there.
_OPENING, _CLOSING = re.compile(r"[(“‘]{1,4}$"), re.compile(r"[).,;:!?”’]*+")
# After such a word, D4 is a place on a map.
_CAPITAL = re.compile(
    r"\b(?:(?i:room|area|hex|square|cell|location|door|map|table|appendix|page)s? D"
    r"|(D(?:[468]|1[02]|20|66|100))\b)"
)


def button(words: str, attributes: dict[str, str]) -> Element:
    return element("button", words, {"type": "button", "class": "live-dice", **attributes})


def add_live_dice(node: Element, ids: Container[str], *, symbols: bool) -> None:
    """Symbol dice belong to one chapter, so to a book without it "3ds" is only a word.

    `ids` are those of the book's rules, one of which may be D20.
    """
    if node.tag in _NO_BUTTONS or (node.tag == "th" and node.get("scope") == "col"):
        return
    node.text, children = _split(node.text, ids, symbols)
    for child in node:
        add_live_dice(child, ids, symbols=symbols)
        child.tail, buttons = _split(child.tail, ids, symbols)
        children += (child, *buttons)
    node[:] = children


def _split(
    text: str | None, ids: Container[str], symbols: bool
) -> tuple[str | None, list[Element]]:
    """The text up to its first dice, and a button for each with the text that follows it."""
    if not text or ("d" not in text and "D" not in text):
        return text, []
    texts, made, done = [], [], 0
    lowered = _CAPITAL.sub(
        lambda die: die[0] if die[1] in ids or not die[1] else die[0].lower(), text
    )
    for dice in DICE_MENTION.finditer(lowered):
        if (symbols or "ds" not in dice[0]) and is_dice(dice[0]):
            opening = _OPENING.search(text, max(done, dice.start() - 4), dice.start())
            closing = _CLOSING.match(text, dice.end())
            start, end = (opening or dice).start(), (closing or dice).end()
            made.append(each := button(text[dice.start() : dice.end()], {"data-roll": dice[0]}))
            if (start, end) != dice.span():
                made[-1] = element("span", text[start : dice.start()], {"class": "unbroken"})
                made[-1].append(each)
                each.tail = text[dice.end() : end]
            texts.append(text[done:start])
            done = end
    texts.append(text[done:])
    for each, tail in zip(made, texts[1:], strict=True):
        each.tail = tail
    return texts[0], made

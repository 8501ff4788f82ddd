"""Makes the dice in a page's text into buttons."""

import re
from xml.etree.ElementTree import Element

from hexmark.dice.notation import is_dice
from hexmark.dice.notation.prose import DICE_MENTION
from hexmark_site.markdown.trees import HEADINGS, element

_NO_BUTTONS = ("a", "code", "pre", "button", "summary", "svg", "textarea", "select", *HEADINGS)
# A line may break on either side of a button, which would strand the punctuation there.
_OPENING, _CLOSING = re.compile(r"[(“‘]{1,4}$"), re.compile(r"[).,;:!?”’]*+")


def button(words: str, attributes: dict[str, str]) -> Element:
    return element("button", words, {"type": "button", "class": "live-dice", **attributes})


def add_live_dice(node: Element, *, symbols: bool) -> None:
    """Symbol dice belong to one chapter, so to a book without it "3ds" is only a word."""
    if node.tag in _NO_BUTTONS or (node.tag == "th" and node.get("scope") == "col"):
        return
    node.text, children = _split(node.text, symbols)
    for child in node:
        add_live_dice(child, symbols=symbols)
        child.tail, buttons = _split(child.tail, symbols)
        children += (child, *buttons)
    node[:] = children


def _split(text: str | None, symbols: bool) -> tuple[str | None, list[Element]]:
    """The text up to its first dice, and a button for each with the text that follows it."""
    if not text or ("d" not in text and "D" not in text):
        return text, []
    texts, made, done = [], [], 0
    for dice in DICE_MENTION.finditer(text):
        if (symbols or "ds" not in dice[0]) and is_dice(dice[0]):
            opening = _OPENING.search(text, max(done, dice.start() - 4), dice.start())
            closing = _CLOSING.match(text, dice.end())
            start, end = (opening or dice).start(), (closing or dice).end()
            made.append(each := button(dice[0], {"data-roll": dice[0]}))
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

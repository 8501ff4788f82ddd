"""Makes the dice in a page's text into buttons."""

import re
from collections.abc import Container
from xml.etree.ElementTree import Element

from hexmark.base.language import spoken
from hexmark.dice.letters import with_d
from hexmark.dice.notation import is_dice
from hexmark.dice.notation.prose import DICE_MENTION
from hexmark_site.markdown.trees import HEADINGS, element

_NO_BUTTONS = ("a", "code", "pre", "button", "summary", "svg", "textarea", "select", *HEADINGS)
# A line may break on either side of a button, which would strand the punctuation there.
_OPENING, _CLOSING = re.compile(r"[(“‘]{1,4}$"), re.compile(r"[).,;:!?”’]*+")
_SIGN_OF_DICE = re.compile(r"[dD](?:[0-9%]|(?<=[0-9]d)[Fs])")
# More than can stand before the first d of a sum, as "(1,000 + 20" does.
_LONGEST_LEAD = 40
_CAPITAL = re.compile(r"D(?<!\wD)(?:[468]|1[02]|20|66|100)\b")
# After such a word, D4 or W4 is a place on a map.
_PLACE = re.compile(
    r"\b(?:room|area|hex|square|cell|location|door|map|table|appendix|page"
    r"|raum|feld|tür|karte|salle|pièce|zone|case|sala|zona|casilla|pokój|rum|комната)s? $",
    re.IGNORECASE,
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


def _is_a_name(text: str, at: int, ids: Container[str]) -> bool:
    name = re.split(r"\W", text[at : at + 12])[0]
    return text[at].isupper() and (name in ids or bool(_PLACE.search(text, max(0, at - 12), at)))


def _split(
    text: str | None, ids: Container[str], symbols: bool
) -> tuple[str | None, list[Element]]:
    """The text up to its first dice, and a button for each with the text that follows it."""
    if not text or not (sign := _SIGN_OF_DICE.search(with_d(text))):
        return text, []
    texts, made, done = [], [], 0
    lowered = _CAPITAL.sub(lambda die: die[0].lower(), with_d(text))
    for dice in DICE_MENTION.finditer(lowered, max(0, sign.start() - _LONGEST_LEAD)):
        written = text[dice.start() : dice.end()]
        if (
            (symbols or "ds" not in dice[0])
            and is_dice(dice[0])
            and not _is_a_name(text, dice.start(), ids)
        ):
            opening = _OPENING.search(text, max(done, dice.start() - 4), dice.start())
            closing = _CLOSING.match(text, dice.end())
            start, end = (opening or dice).start(), (closing or dice).end()
            made.append(
                each := button(
                    written, {"data-roll": written if spoken().dice_letters else dice[0]}
                )
            )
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

"""Foundry's formulas, links and inline rolls, in our notation."""

import re
from collections.abc import Callable

from hexmark.base.language import tr
from hexmark.dice.notation import is_dice
from hexmark.tables.cell_text import pieces_of
from hexmark.tables.importers.carrying import Losses, without_html
from hexmark.tables.two_dice import dice_pair

# An export puts this between brackets that Foundry must not take for a roll.
WORD_JOINER = "\u2060"

_DIGITS = (("(1d6*100+1d6*10+1d6)", "d666"), ("(1d6*10+1d6)", "d66"))
_FLAVOUR = re.compile(r"\[[^\[\]]*+\]|#.*")
_ACTOR_DATA = re.compile(r"[-+]?@[\w.]++")
_LABEL = r"(?:\{(?P<label>[^{}]*+)\})?"
_ENRICHED = re.compile(
    r"(?:\[\[(?:/(?P<command>[a-z]++) ?)?(?P<roll>(?:[^\[\]]|\[[^\[\]]*+\])*+)\]\]"
    rf"|[@&](?P<kind>[A-Z][A-Za-z]{{1,30}})\[(?P<target>[^\[\]]*+)\]){_LABEL}"
)
_ROLLS = (None, "r", "roll", "gmr", "gmroll", "br", "broll", "blindroll", "sr", "selfroll", "pr")


def from_formula(formula: str) -> str:
    """In Foundry, r rerolls only once, x explodes, and a d66 has 66 faces."""
    dice = _ACTOR_DATA.sub("", _FLAVOUR.sub("", "".join(formula[:500].lower().split())))
    dice = re.sub(r"d(666?)(?![0-9])", r"d0\1", dice)
    for spelled, die in _DIGITS:
        dice = dice.replace(spelled, die)
    dice = re.sub(r"(?<=[0-9%])r(?![ro])", "ro", dice)
    # No die shows the 10 of "2d6x10", so its author can only have meant to multiply.
    dice = re.sub(
        r"d([0-9]{1,9})x(?=([0-9]{2,9}))",
        lambda die: f"d{die[1]}!" if int(die[2]) <= int(die[1]) else die[0],
        dice,
    )
    dice = re.sub(r"(?<=[0-9%])x(?![0-9]{2})", "!", dice)
    pair = re.sub(r"\b1d", "d", dice.removeprefix("(").removesuffix(")"))
    return pair if dice_pair(pair) else re.sub(r"(?<![a-z])(?<=[0-9])df\b(?![<>=])", "dF", dice)


def from_html(text: str, call: Callable[[str, str], str], lost: Losses) -> str:
    """`call` gives the cell text for a link to a RollTable, from its id and its label."""

    def enriched(match: re.Match[str]) -> str:
        label = match["label"] or ""
        if match["roll"] is not None:
            return _inline_roll(match["command"], match["roll"].strip(), label, lost)
        last = match["target"].partition("#")[0].rpartition(".")[2]
        if "RollTable" in (match["kind"], *match["target"].split(".")):
            return call(last, label or last)
        lost.add(tr("Links to Foundry's documents are only their words"), label or last)
        return label or (last if match["kind"] == "UUID" else match["target"])

    if re.search("<img", text, re.IGNORECASE):
        lost.add(tr("Pictures are left out"))
    return " ".join(_ENRICHED.sub(enriched, without_html(text)).replace(WORD_JOINER, "").split())


def _inline_roll(command: str | None, written: str, label: str, lost: Losses) -> str:
    dice = from_formula(written)
    if command not in _ROLLS:
        lost.add(tr("A game system's own buttons are only their words"), f"/{command} {written}")
        return label or (f"{written} damage" if command == "damage" else f"{written} {command}")
    if not is_dice(dice):
        if not dice.isdecimal():
            lost.add(tr("These rolls could not be read, and stay as they are written"), written)
        return label or written
    if "@" in written or pieces_of(dice) != (("dice", dice),):
        lost.add(
            tr("These rolls cannot be worked out in a cell, and stay as they are written"), written
        )
        dice = f"`{written}`"
    return f"{label} ({dice})" if label and not is_dice(label) else dice

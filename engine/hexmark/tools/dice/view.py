"""What the dice tool draws."""

import re
from dataclasses import dataclass

from hexmark.base.errors import Refusal
from hexmark.base.language import cached_by_language, tr
from hexmark.base.wording import whole_number
from hexmark.dice.letters import as_spoken, with_d
from hexmark.dice.notation.parse import MAX_LENGTH, parse
from hexmark.dice.notation.tree import is_symbols
from hexmark.dice.notation.words import in_words
from hexmark.host.drawing.scene import Scene
from hexmark.tools.dice.odds_chart import Mode, chart_for
from hexmark.tools.dice.tray import COMMON_DICE, COMMON_SYMBOLS, Tray

SAMPLE = "2d6"
KEY_DICE = ("d4", "d6", "d8", "d10", "d12", "d20", "d100", "dF")

_SYMBOL_DICE = re.compile(r"d ?s\b|symbol")
_LAST_TERM = re.compile(r"[-+−]?[^-+−]*$")
_MODIFIER = re.compile(r"([-+−])\s*([0-9]{1,9})$")
_LAST_POOL = re.compile(r"(?P<pool>d[0-9]++)(?P<bang>!?)(?P<keep>[kd][hl][0-9]*)?(?=[^d]*+$)")


@dataclass(frozen=True)
class DiceView:
    expression: str = ""
    mode: Mode = "equal"
    # Text, so that a half-typed number is no error.
    target: str = ""


def with_die(expression: str, die: str) -> str:
    """One more of a die: 2d6+1 becomes 3d6+1, or 2d6+d8+1."""
    same = re.search(rf"(?:^|(?<=\+))\s*([0-9]{{0,4}}){die}(?![0-9])", expression)
    if same:
        return f"{expression[: same.start()]}{int(same[1] or 1) + 1}{die}{expression[same.end() :]}"
    modifier = _MODIFIER.search(expression)
    at = modifier.start() if modifier else len(expression)
    before = expression[:at].rstrip("+ ")
    return f"{before}{'+' if before else ''}{die}{expression[at:]}"


def with_modifier(expression: str, step: int) -> str:
    modifier = _MODIFIER.search(expression)
    total = step + (whole_number(modifier[1] + modifier[2]) if modifier else 0)
    dice = expression[: modifier.start()] if modifier else expression
    return f"{dice}{total:+}" if total else dice.rstrip()


def with_suffix(expression: str, suffix: str) -> str:
    """Switches exploding, or a way of keeping, on or off for the last dice."""

    def switched(match: re.Match[str]) -> str:
        parts = {"bang": match["bang"], "keep": match["keep"] or ""}
        which = "bang" if suffix == "!" else "keep"
        parts[which] = "" if parts[which] == suffix else suffix
        return f"{match['pool']}{parts['bang']}{parts['keep']}"

    return _LAST_POOL.sub(switched, expression, count=1)


@cached_by_language(8)
def _keys(expression: str) -> list[tuple[str, str]]:
    """Each key's label, and the expression that it makes."""
    keys = [
        *((f"+{as_spoken(die)}", with_die(expression, die)) for die in KEY_DICE),
        ("−1", with_modifier(expression, -1)),
        ("+1", with_modifier(expression, 1)),
        (tr("Delete"), _LAST_TERM.sub("", expression, count=1).rstrip()),
        (tr("Clear"), ""),
        (tr("Keep highest"), with_suffix(expression, "kh1")),
        (tr("Keep lowest"), with_suffix(expression, "kl1")),
        (tr("Drop lowest"), with_suffix(expression, "dl1")),
        (tr("Explode"), with_suffix(expression, "!")),
    ]
    return [(label, as_spoken(made)) for label, made in keys]


def charted(scene: Scene[Tray, DiceView]) -> str:
    """What is in the box, or while that is empty or unfinished, the last dice rolled."""
    outcome = scene.state.outcome
    for expression in (scene.view.expression, outcome.roll.label if outcome else ""):
        try:
            parse(expression)
        except Refusal:
            continue
        return " ".join(expression.split())
    return as_spoken(SAMPLE)


def _meaning(typed: str) -> str:
    """Nothing while it is unfinished: a refusal waits for the Roll button."""
    try:
        return in_words(typed)
    except Refusal:
        return ""


def context(scene: Scene[Tray, DiceView]) -> dict[str, object]:
    view, outcome = scene.view, scene.state.outcome
    expression = charted(scene)
    target = (
        whole_number(view.target) if re.fullmatch(r" *[-+−]?[0-9]{1,16} *", view.target) else None
    )
    chart = chart_for(expression, view.mode, target, scene.later)
    total = outcome.total if outcome and outcome.roll.label == expression else None
    bars = chart.bars if chart else ()
    typed = with_d(view.expression.strip()[:MAX_LENGTH]).lower().replace("df", "dF")
    # Dice cannot be added to symbol dice, so the keys start afresh.
    keys = _keys("" if _SYMBOL_DICE.search(typed) else typed)
    return {
        "common": [*map(as_spoken, COMMON_DICE)],
        "common_symbols": COMMON_SYMBOLS,
        "keys": keys,
        "charted": expression,
        "meaning": _meaning(view.expression or (outcome.roll.label if outcome else "")),
        "symbols": is_symbols(parse(expression)),
        "chart": chart,
        "rows": [(bar.label, bar.chance) for bar in bars],
        "lit": next(
            (bar.label for bar in bars if total is not None and bar.low <= total <= bar.high), None
        ),
        "target": target,
    }

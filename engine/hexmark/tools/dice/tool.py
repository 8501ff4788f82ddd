"""The dice tool, which also rolls the dice and the tables of the rule pages."""

from dataclasses import dataclass, replace
from typing import Annotated

from hexmark.base.errors import Refusal
from hexmark.base.shapes import Length
from hexmark.book.table_roll import TableRoll
from hexmark.book.turn import Turn
from hexmark.dice.notation import parse
from hexmark.dice.source import Dice, NeedDice
from hexmark.host.contract import Keeping, LinkKind, Opened, Share, Slice, Tool
from hexmark.host.drawing.scene import Scene
from hexmark.tools.dice import tray
from hexmark.tools.dice.odds_chart import Mode
from hexmark.tools.dice.tray import Tray
from hexmark.tools.dice.view import DiceView, charted, context


@dataclass(frozen=True)
class OddsLink:
    expression: Annotated[str, Length(1, 500)]
    chart: Mode = "equal"


@dataclass(frozen=True)
class RollLink:
    expression: str
    faces: Annotated[tuple[int, ...], Length(0, 10_000)] = ()


def _open_odds(link: OddsLink, _turn: Turn) -> Opened[Tray]:
    parse(link.expression)
    return Opened(Tray((link.expression,)), {"expression": link.expression, "mode": link.chart})


def _open_roll(link: RollLink, turn: Turn) -> Opened[Tray]:
    if link.faces:
        turn = replace(turn, dice=Dice(turn.dice.stream, link.faces, ask=True))
    try:
        state = tray.roll(Tray(), turn, expression=link.expression)
    except NeedDice:
        raise Refusal("This link gives too few dice for its roll.") from None
    turn.dice.finish()
    figures = {"expression": link.expression, "total": state.outcome.text if state.outcome else ""}
    return Opened(state, {"expression": link.expression}, figures)


def _open_table_roll(link: TableRoll, turn: Turn) -> Opened[Tray]:
    turn.entries.append(link.entry)
    return Opened(Tray(table_roll=link))


def _shares(scene: Scene[Tray, DiceView]) -> list[Share[Tray]]:
    shares: list[Share[Tray]] = []
    if outcome := scene.state.outcome:
        link = RollLink(outcome.roll.label, outcome.roll.faces)
        shares.append(
            Share("The last roll", link, f"{link.expression}, with the dice as they fell.")
        )
    if rolled := scene.state.table_roll:
        shares.append(Share("The last table roll", rolled, f"{rolled.title}, as it came up."))
    odds = OddsLink(charted(scene), scene.view.mode)
    return [*shares, Share("These odds", odds, f"The chart for {odds.expression}.")]


def _keeps(mine: Tray, theirs: Tray, _kind: str) -> list[Keeping[Tray]]:
    takes = "the roll" if theirs.outcome or theirs.table_roll else "these dice, among the recent"
    return [Keeping("Keep it", tray.join(mine, theirs), takes)]


TOOL = Tool(
    name="dice",
    title="Dice",
    slice=Slice("dice", Tray, lambda _turn, _seed: Tray(("4d6kh3", "2d20kh1+5", "d66"))),
    view_type=DiceView,
    actions={"roll": tray.roll, "roll_table": tray.roll_table, "roll_column": tray.roll_column},
    context=context,
    links=(
        LinkKind("odds", OddsLink, (_open_odds,), uses_tables=False, keep=tray.join),
        LinkKind("roll", RollLink, (_open_roll,), uses_tables=False, keep=tray.join),
        LinkKind(
            "table", TableRoll, (_open_table_roll,), packed=True, uses_tables=False, keep=tray.join
        ),
    ),
    shares=_shares,
    keeps=_keeps,
)

"""The dice tool, which also rolls the dice and the tables of the rule pages."""

from dataclasses import dataclass, replace
from typing import Annotated

from hexmark.base.errors import Refusal
from hexmark.base.language import tr, tr_later
from hexmark.base.shapes import Length
from hexmark.book.table_roll import TableRoll
from hexmark.book.turn import Turn
from hexmark.campaign.slices import Slice
from hexmark.dice.letters import as_spoken
from hexmark.dice.notation import parse
from hexmark.dice.source import Dice, NeedDice
from hexmark.host.contract import Keeping, LinkKind, Opened, Share, Tool
from hexmark.host.drawing.scene import Scene
from hexmark.tools.dice import tray
from hexmark.tools.dice.odds_chart import Mode
from hexmark.tools.dice.tray import Tray
from hexmark.tools.dice.view import DiceView, charted, context

_SAMPLES = ("4d6kh3", "2d20kh1+5", "d66")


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
        raise Refusal(tr("This link gives too few dice for its roll.")) from None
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
            Share(
                tr("The last roll"),
                link,
                tr("{dice}, with the dice as they fell.", dice=link.expression),
            )
        )
    if rolled := scene.state.table_roll:
        shares.append(
            Share(
                tr("The last table roll"), rolled, tr("{title}, as it came up.", title=rolled.title)
            )
        )
    odds = OddsLink(charted(scene), scene.view.mode)
    return [
        *shares,
        Share(tr("These odds"), odds, tr("The chart for {dice}.", dice=odds.expression)),
    ]


def _keeps(mine: Tray, theirs: Tray, _kind: str) -> list[Keeping[Tray]]:
    takes = (
        tr("the roll")
        if theirs.outcome or theirs.table_roll
        else tr("these dice, among the recent")
    )
    return [Keeping(tr("Keep it"), tray.join(mine, theirs), takes)]


TOOL = Tool(
    name="dice",
    title=tr_later("Dice"),
    slice=Slice("dice", Tray, lambda _turn, _seed: Tray(tuple(map(as_spoken, _SAMPLES)))),
    view_type=DiceView,
    actions={
        "roll": tray.roll,
        "roll_table": tray.roll_table,
        "roll_column": tray.roll_column,
        "roll_call": tray.roll_call,
    },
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

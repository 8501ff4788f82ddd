"""What the rest tool draws: the chosen sheet's chances on its next rest."""

from dataclasses import dataclass
from fractions import Fraction

from hexmark.base.named_lists import Who, handle
from hexmark.games.marks.rules.party import Party
from hexmark.games.marks.rules.recovery import rest_odds, rests_to_full
from hexmark.games.marks.rules.sheet import Character
from hexmark.games.marks.rules.terms import Terms, terms_of
from hexmark.host.drawing.scene import Scene


@dataclass(frozen=True)
class RestView:
    # The character whom this tab has open, here and in the marks tool.
    shared_sheet: Who | None = None

    def sheet_in(self, party: Party) -> Character:
        return party.turned_to(self.shared_sheet).sheet


@dataclass(frozen=True)
class Outlook:
    odds: dict[int, Fraction]
    average_hp: str
    rests_to_full: str
    chance_of_full: Fraction


def decimal(number: Fraction) -> str:
    """To two places, without trailing zeros."""
    whole, hundredths = divmod(int(number * 100 + Fraction(1, 2)), 100)
    return f"{whole}.{hundredths:02}".rstrip("0").rstrip(".")


def outlook(sheet: Character, terms: Terms) -> Outlook:
    odds = rest_odds(sheet.hp, sheet.dice, terms.low_roll_hp)
    return Outlook(
        odds,
        decimal(sum((hp * chance for hp, chance in odds.items()), Fraction())),
        decimal(rests_to_full(sheet.hp, sheet.dice, terms.low_roll_hp)),
        odds[sheet.dice.maximum],
    )


def on_show(party: Party, view: RestView) -> dict[str, object]:
    """The open sheet, and as `own` the arguments that aim an action at it."""
    party = party.turned_to(view.shared_sheet)
    return {"sheet": party.sheet, "own": {"sheet": handle(party.sheets, party.chosen)}}


def context(scene: Scene[Party, RestView]) -> dict[str, object]:
    sheet, terms = scene.view.sheet_in(scene.state), terms_of(scene.book, scene.state.options)
    return {
        **on_show(scene.state, scene.view),
        "sizes": sorted({*terms.sizes, sheet.dice.sides}),
        "outlook": outlook(sheet, terms),
    }

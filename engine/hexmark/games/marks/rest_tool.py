"""The rest tool: M1 to M3 for the chosen sheet, with the exact odds."""

from dataclasses import dataclass

from hexmark.book.turn import Turn
from hexmark.dice.chances import percent
from hexmark.games.marks.keeping import keeps
from hexmark.games.marks.rules import corrections
from hexmark.games.marks.rules.party import Party
from hexmark.games.marks.rules.pool import Faces, read_pool
from hexmark.games.marks.rules.recovery import recover
from hexmark.games.marks.rules.resting import rest
from hexmark.games.marks.rules.sheet import STAND_IN, Character, Hp, check_hp
from hexmark.games.marks.rules.terms import terms_of
from hexmark.games.marks.sheets import (
    SHARED_ACTIONS,
    SHEETS,
    WithOptions,
    fed,
    flat,
    focus,
    on_sheets,
)
from hexmark.games.marks.views.rest import RestView, context, outlook
from hexmark.host.contract import LinkKind, Opened, Share, Tool
from hexmark.host.drawing.scene import Scene


@dataclass(frozen=True)
class OddsLink(WithOptions):
    hd: str
    hp: Hp


@dataclass(frozen=True)
class RollLink(WithOptions):
    hd: str
    # Before the rest.
    hp: Hp
    faces: Faces = ()


def _party(link: OddsLink | RollLink) -> Party:
    hit_dice = read_pool(link.hd, "hd")
    check_hp(link.hp, hit_dice)
    return Party((Character(STAND_IN, hit_dice, link.hp),), options=link.options)


def _open_odds(link: OddsLink, turn: Turn) -> Opened[Party]:
    party = _party(link)
    sheet, terms = party.sheet, terms_of(turn.book, party.options)
    ahead = outlook(sheet, terms)
    low_hp = recover(sheet.hp, sheet.dice, sheet.hp, terms.low_roll_hp)
    figures = {
        "hd": str(sheet.dice),
        "hp": sheet.hp,
        "maximum": sheet.dice.maximum,
        "lowest_roll": sheet.dice.count,
        "low_hp": low_hp,
        "low_hp_chance": percent(ahead.odds.get(low_hp, 0)),
        "average_hp": ahead.average_hp,
        "rests_to_full": ahead.rests_to_full,
    }
    return Opened(party, figures=figures)


def _open_roll(link: RollLink, turn: Turn) -> Opened[Party]:
    before = _party(link)
    after = rest(before, fed(turn, link.faces, before.sheet.dice))
    assert after.last_rest
    figures = {
        "hd": str(after.sheet.dice),
        "hp": link.hp,
        "rolled": sum(after.last_rest.faces),
        "new_hp": after.sheet.hp,
    }
    return Opened(after, figures=figures)


def _shares(scene: Scene[Party, RestView]) -> list[Share[Party]]:
    sheet, options = scene.view.sheet_in(scene.state), flat(scene.state.options)
    odds = OddsLink(str(sheet.dice), sheet.hp, **options)
    shares: list[Share[Party]] = [Share("These odds", odds, f"{sheet.dice} at {sheet.hp} HP.")]
    if last := scene.state.last_rest:
        roll = RollLink(str(last.dice), last.hp_before, last.faces, **options)
        shares.append(Share("The last rest", roll, "With the dice as they fell."))
    return shares


TOOL = Tool(
    name="rest",
    title="Rest",
    slice=SHEETS,
    view_type=RestView,
    actions=SHARED_ACTIONS | on_sheets(corrections.set_hd_count, corrections.set_hd_size),
    context=context,
    links=(
        LinkKind("odds", OddsLink, (_open_odds,)),
        LinkKind("roll", RollLink, (_open_roll,)),
    ),
    shares=_shares,
    keeps=keeps,
    focus=focus,
    pinned=lambda _scene: {},
    template="marks/rest",
)

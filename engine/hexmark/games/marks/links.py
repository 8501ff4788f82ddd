"""The marks tool's links: readable ones for its calculators, and packed ones for whole sheets."""

from dataclasses import dataclass, replace
from typing import Any

from hexmark.base.codec import to_data
from hexmark.base.errors import Refusal
from hexmark.base.wording import counted, listed
from hexmark.book.turn import Turn
from hexmark.games.marks.rules.creation import roll_character
from hexmark.games.marks.rules.earning import roll
from hexmark.games.marks.rules.figures import (
    Figures,
    Words,
    figures_of,
    sheet_from,
    wishes_from,
    wishes_text,
)
from hexmark.games.marks.rules.party import Options, Party
from hexmark.games.marks.rules.planner import cheapest_plan, saving, wishes_between
from hexmark.games.marks.rules.pool import Faces, read_pool
from hexmark.games.marks.rules.purchases import offer, take
from hexmark.games.marks.rules.sheet import STAND_IN, Character, Kind, dice_text
from hexmark.games.marks.rules.terms import check_size, terms_of
from hexmark.games.marks.sheets import WithOptions, fed, flat
from hexmark.games.marks.views.sheet import MarksView
from hexmark.host.contract import LinkKind, Opened, Share
from hexmark.host.drawing.scene import Scene
from hexmark.host.party import as_posted


@dataclass(frozen=True)
class PlanLink(WithOptions, Figures):
    wish: Words = ""
    # Short for the wishes that bring HD to these dice.
    to: Words = ""


@dataclass(frozen=True)
class BuyLink(WithOptions, Figures):
    """A sheet that is given just enough marks to make these purchases."""

    buy: Words = ""


@dataclass(frozen=True)
class RollLink(WithOptions):
    pool: Words
    of: Kind = "hd"
    faces: Faces = ()


@dataclass(frozen=True)
class NewLink(WithOptions):
    faces: Faces = ()


@dataclass(frozen=True)
class CharacterLink:
    sheet: Character
    options: Options


def _open_plan(link: PlanLink, turn: Turn) -> Opened[Party]:
    terms = terms_of(turn.book, link.options)
    sheet = sheet_from(link, terms)
    wishes = wishes_from(link.wish, sheet)
    if link.to:
        goal = check_size(read_pool(link.to, "to"), terms.sizes, "to")
        wishes += wishes_between(sheet, goal, terms)
    sheet = replace(sheet, wishes=wishes)
    # Writing it out checks each wish, and their number.
    to_data(sheet)
    plan = cheapest_plan(sheet, terms)
    if plan.barred:
        raise Refusal(plan.barred[0][1], "wish")
    steps = [f"{step.offer.after} for {step.offer.price}" for step in plan.steps]
    converted = [each for step in plan.steps for each in step.conversions]
    figures = {
        "hd": str(sheet.dice),
        "new_hd": str(plan.goal.dice),
        "steps": listed(steps or ["nothing"], "and then"),
        "conversions": listed(converted or ["nothing"], "and then"),
        "price": plan.price,
        "price_as_wished": plan.price + saving(sheet, plan, terms),
        "hd_marks": plan.hd_marks,
        "lacking": plan.lacking,
    }
    return Opened(Party((sheet,), options=link.options), {"tab": "plan"}, figures)


def _open_buy(link: BuyLink, turn: Turn) -> Opened[Party]:
    terms = terms_of(turn.book, link.options)
    sheet = spent = sheet_from(link, terms)
    offers = []
    for wish in wishes_from(link.buy, sheet):
        offers.append(bought := offer(spent, wish, terms))
        lacking = max(0, bought.price - bought.payer.marks)
        sheet = sheet.add_marks(bought.payer.id, lacking)
        spent = take(spent, bought).add_marks(bought.payer.id, lacking)
    figures: dict[str, object] = {"count": len(offers), "price": sum(o.price for o in offers)}
    view = {"tab": "clear"}
    if offers:
        view["lit"] = f"buy-{offers[0].wish.gain}-{offers[0].wish.pool}"
        figures |= {"before": offers[0].before, "after": offers[-1].after}
    return Opened(Party((sheet,), options=link.options), view, figures)


def _open_roll(link: RollLink, turn: Turn) -> Opened[Party]:
    terms = terms_of(turn.book, link.options)
    figures = {
        "hd": Figures(hd=link.pool),
        "domain": Figures(domains=link.pool),
        "trick": Figures(domains=str(terms.domain_die), tricks=link.pool),
    }
    pool = read_pool(link.pool, "pool")
    sheet = sheet_from(figures[link.of], terms)
    *_, holder = sheet.holders()
    party = Party((sheet,), options=link.options)
    party = roll(party, fed(turn, link.faces, pool), pool=holder.id)
    assert party.sheet.last_roll
    quoted = {
        "pool": dice_text(holder),
        "faces": listed(party.sheet.last_roll.faces),
        "rolled": sum(party.sheet.last_roll.faces),
        "earned": counted(party.sheet.holder(holder.id).marks, "mark"),
    }
    return Opened(party, figures=quoted)


def _open_new(link: NewLink, turn: Turn) -> Opened[Party]:
    terms = terms_of(turn.book, link.options)
    # A house rule may change the starting dice, so these faces are used only as far as they go.
    sheet = roll_character(STAND_IN, fed(turn, link.faces), terms)
    figures = {"hp": sheet.hp, "domains": counted(len(sheet.domains), "domain")}
    return Opened(Party((sheet,), options=link.options), figures=figures)


def _open_character(link: CharacterLink, _turn: Turn) -> Opened[Party]:
    return Opened(Party((link.sheet,), options=link.options))


def _open_party(party: Party, _turn: Turn) -> Opened[Party]:
    return Opened(party)


# Version 2 is abridged, and may have identities.
_SHEETS: dict[str, Any] = {"packed": True, "abridged": True, "travels_light": True}
LINKS: tuple[LinkKind[Party], ...] = (
    LinkKind("plan", PlanLink, (_open_plan,)),
    LinkKind("buy", BuyLink, (_open_buy,)),
    LinkKind("roll", RollLink, (_open_roll,)),
    LinkKind("new", NewLink, (_open_new,)),
    LinkKind("character", CharacterLink, (_open_character,) * 2, **_SHEETS),
    LinkKind("party", Party, (_open_party,) * 2, **_SHEETS),
)


def shares(scene: Scene[Party, MarksView]) -> list[Share[Party]]:
    party = scene.state.turned_to(scene.view.shared_sheet)
    party = replace(party, sheets=tuple(as_posted(each, scene.postmark) for each in party.sheets))
    sheet = party.sheet
    adds = "Whoever has a sheet already is offered the changes. No other sheet is touched."
    found: list[Share[Party]] = [
        Share(
            f"{sheet.name}'s sheet",
            CharacterLink(replace(sheet, last_roll=None), party.options),
            adds,
        ),
        Share("The whole party", party, adds),
    ]
    bare, numbers_only = figures_of(sheet) | flat(party.options), "Numbers only, with no names."
    if scene.view.tab == "plan":
        steps = cheapest_plan(sheet, terms_of(scene.book, party.options)).steps
        wishes = [step.offer.wish for step in sorted(steps, key=lambda step: step.place)]
        plan = PlanLink(wishes_text(wishes, sheet), **bare)
        found.insert(0, Share("This plan", plan, numbers_only))
    elif scene.view.tab == "clear":
        found.insert(0, Share("These prices", BuyLink(**bare), numbers_only))
    if (last := sheet.last_roll) and (holder := sheet.find(last.pool)):
        rolled = RollLink(str(last.dice), holder.kind, last.faces, **flat(party.options))
        found.append(Share("The last roll", rolled, "With the dice as they fell."))
    return found

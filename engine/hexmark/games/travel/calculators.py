"""Links that set up a forced march or a Peril, with its odds. Worked examples use them too."""

from dataclasses import dataclass, replace
from itertools import cycle, islice
from typing import Annotated, Any

from hexmark.base.errors import Refusal
from hexmark.base.shapes import Length
from hexmark.base.wording import counted, listed
from hexmark.book.turn import Turn
from hexmark.dice.chances import percent
from hexmark.dice.source import Dice
from hexmark.games.travel import Symbol
from hexmark.games.travel.rules.checks import Check, Peril, Roller
from hexmark.games.travel.rules.day import march_check, march_demands
from hexmark.games.travel.rules.declaring import burn_card, needed, unrolled
from hexmark.games.travel.rules.journey import Journey, Options
from hexmark.games.travel.rules.matching import MAX_SYMBOLS, Symbols
from hexmark.games.travel.rules.numbers import ApUse
from hexmark.games.travel.rules.party import (
    LONGEST_MEMBER_NAME,
    MAX_MEMBERS,
    Count,
    Member,
    Party,
    Score,
    Seat,
    Stat,
)
from hexmark.games.travel.rules.resolving import health_at_stake, roll_check
from hexmark.games.travel.rules.start import SAMPLE_PARTY, set_out
from hexmark.games.travel.rules.wording import spelt
from hexmark.games.travel.views.check import outcome, prospect
from hexmark.host.contract import LinkKind, Opened, Share

_EACH = Length(0, MAX_MEMBERS)
_BURNS = Length(0, MAX_MEMBERS * MAX_SYMBOLS)


def backdrop(turn: Turn, party: Party = SAMPLE_PARTY) -> Journey:
    """A journey for a link that brings no world of its own. It takes none of the link's dice."""
    return set_out(Turn(turn.book, Dice(turn.dice.stream)), "example", party, Options())


@dataclass(frozen=True)
class Calculator:
    """Lists run in party order. A member with no entry has a full Health and an empty pool."""

    symbols: Symbols
    scores: Annotated[tuple[Score, ...], Length(1, MAX_MEMBERS)]
    pools: Annotated[tuple[Count, ...], _EACH] = ()
    health: Annotated[tuple[Count, ...], _EACH] = ()
    names: Annotated[str, Length(0, 1000)] = ""
    # The cards burned, and the place in the party of whoever burns each.
    burns: Annotated[tuple[Symbol, ...], _BURNS] = ()
    burners: Annotated[tuple[Seat, ...], _BURNS] = ()
    joined: Symbols = ()
    roll: bool = False

    def validate(self) -> None:
        if len(self.burns) != len(self.burners):
            raise Refusal("Say who burns each card.", "burners")

    def member(self, seat: int) -> Member:
        def entry(values: tuple[Any, ...], default: object) -> Any:
            return values[seat] if seat < len(values) else default

        score, pool = self.scores[seat], entry(self.pools, 0)
        health = entry(self.health, score)
        stand_in = SAMPLE_PARTY[seat].name if seat < len(SAMPLE_PARTY) else f"Traveller {seat + 1}"
        return Member(
            entry(tuple(self.names.split(",")), "").strip()[:LONGEST_MEMBER_NAME] or stand_in,
            body=score,
            spirit=score,
            wits=score,
            health=health,
            magic=pool,
            pool=pool,
            max_health=max(health, score),
            max_pool=pool,
            hand=max(SAMPLE_PARTY[0].hand, min(score, self.burners.count(seat))),
        )

    def journey(self, turn: Turn) -> Journey:
        state = backdrop(turn, tuple(map(self.member, range(len(self.scores)))))
        if not self.joined:
            return state
        return replace(
            state, travel_dice=(), options=Options(travel_dice=True, march_is_peril=True)
        )


@dataclass(frozen=True)
class MarchLink(Calculator):
    extra_dice: Count = 0
    # If given, this is the day's nth Move, and the rulebook says how many of the symbols it needs.
    move: Count = 0


@dataclass(frozen=True)
class PerilLink(Calculator):
    stat: Stat = Stat.BODY
    costs_health: Count = 0
    costs_rot: Count = 0


def _figures(state: Journey, check: Check) -> dict[str, object]:
    """The odds of the roll, numbered from 1 by member."""
    symbols = needed(state, check)
    figures: dict[str, object] = {"symbols": spelt(symbols), "count": len(symbols)}
    for place, roller in enumerate(check.rollers, 1):
        odds = prospect(state, check, roller)
        figures[f"dice_{place}"] = odds.dice
        figures[f"pool_{place}"] = odds.member.pool
        figures[f"fails_{place}"] = odds.too_large or percent(odds.fails)
        if roller.burns or check.joined:
            unaided = prospect(state, replace(check, joined=()), Roller(roller.seat))
            figures[f"unaided_{place}"] = unaided.too_large or percent(unaided.fails)
    return figures


def _rolled_figures(state: Journey, check: Check) -> dict[str, object]:
    figures: dict[str, object] = {}
    for place, roller in enumerate(check.rollers, 1):
        result = outcome(state, check, roller)
        figures[f"faces_{place}"] = listed(face.label for face in roller.faces)
        figures[f"given_{place}"] = spelt(check.given(roller.seat))
        figures[f"missed_{place}"] = spelt(result.missed)
        figures[f"loss_{place}"] = result.loss
        figures[f"pool_left_{place}"] = result.member.pool
    return figures


def _opened(link: Calculator, state: Journey, turn: Turn, **figures: object) -> Opened[Journey]:
    for seat, symbol in zip(link.burners, link.burns, strict=True):
        state = burn_card(state, turn, member=seat, symbol=symbol)
    figures |= _figures(state, unrolled(state))
    if link.roll:
        state = roll_check(state, turn, say_so=True)
        assert state.check is not None
        figures |= _rolled_figures(state, state.check)
    return Opened(state, {"tab": "peril"}, figures)


def _open_march(link: MarchLink, turn: Turn) -> Opened[Journey]:
    state, symbols = link.journey(turn), link.symbols
    free_moves = state.ap // ApUse.MOVE.cost(turn.book)
    marches = max(0, link.move - free_moves) if link.move else 1
    state = replace(state, ap=0, forced_marches=max(0, marches - 1))
    if link.move:
        count = march_demands(state, ApUse.MOVE, turn.book)[0] if marches else 0
        symbols = tuple(islice(cycle(symbols), min(count, MAX_SYMBOLS)))
    check = march_check(state, turn.book, symbols, None, link.extra_dice)
    state = replace(state, check=replace(check, joined=link.joined))
    figures = {
        "free_moves": free_moves,
        "marches": counted(marches, "forced march", "forced marches"),
    }
    return _opened(link, state, turn, **figures)


def _open_peril(link: PerilLink, turn: Turn) -> Opened[Journey]:
    state = link.journey(turn)
    peril = Peril(link.stat, link.symbols, health=link.costs_health, rot=link.costs_rot)
    check = Check("peril", peril, tuple(map(Roller, state.present)), joined=link.joined)
    return _opened(link, replace(state, check=check), turn)


CALCULATORS: tuple[LinkKind[Journey], ...] = (
    LinkKind("march", MarchLink, [_open_march]),
    LinkKind("peril", PerilLink, [_open_peril]),
)


def calculator_share(state: Journey) -> list[Share[Journey]]:
    """The roll that is waiting to be made, if there is one."""
    check = state.check
    if check is None or check.rolled:
        return []
    members = [state.party[seat] for seat in check.seats]
    common: dict[str, Any] = {
        "symbols": needed(state, check),
        "scores": tuple(each.score(check.peril.stat) for each in members),
        "pools": tuple(each.pool for each in members),
        "health": tuple(health_at_stake(each, check) for each in members),
        "names": ",".join(each.name.replace(",", "") for each in members),
        "burns": tuple(symbol for each in check.rollers for symbol in each.burns),
        "burners": tuple(at for at, each in enumerate(check.rollers) for _ in each.burns),
        "joined": check.joined,
    }
    if check.kind == "peril":
        peril = check.peril
        link = PerilLink(**common, stat=peril.stat, costs_health=peril.health, costs_rot=peril.rot)
        return [Share("This Peril", link, "The roll and its odds.", audience="players")]
    if check.kind == "march":
        march = MarchLink(**common, extra_dice=check.extra_dice)
        return [Share("This forced march", march, "The roll and its odds.", audience="players")]
    return []

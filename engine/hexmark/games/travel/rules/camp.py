"""The long rest: making camp, the watches, and the morning."""

from dataclasses import replace

from hexmark.base.errors import Refusal
from hexmark.base.wording import listed
from hexmark.book.rulebook import Rulebook
from hexmark.book.turn import Turn
from hexmark.games.travel.rules.abilities import CONDITIONS, FOR_TODAY
from hexmark.games.travel.rules.checks import clipped
from hexmark.games.travel.rules.dusk import settle_dusk
from hexmark.games.travel.rules.encounters import CHANCES, encounter_triggers, meet
from hexmark.games.travel.rules.errands import leave_behind
from hexmark.games.travel.rules.journey import WATCH, Encounter, Journey
from hexmark.games.travel.rules.numbers import number
from hexmark.games.travel.rules.party import Member, Seat, Stat, plus
from hexmark.games.travel.rules.skills import roll_skill
from hexmark.games.travel.rules.travel_dice import Sway, roll_travel_dice
from hexmark.games.travel.rules.weather import roll_weather


def watchers(state: Journey, watch: int) -> dict[int, Member]:
    """T8: each character may stand one watch."""
    awake = state.present.items()
    return {seat: each for seat, each in awake if each.watch == watch and not each.off_watch}


def _keep_watch(state: Journey, turn: Turn, watch: int) -> Journey:
    """T8: the watcher makes the perception check. T-f: with no watcher, it is a surprise."""
    if awake := watchers(state, watch):
        scores, passes = roll_skill(awake, Stat.WITS, state.target(turn.book), turn)
        warning = f"{'Seen coming' if passes else 'The party is surprised'} ({scores})."
    else:
        warning = "Nobody is awake, so the party is surprised."
    warning = clipped(f"{WATCH} {watch}: {warning}")
    return meet(state, turn, Encounter("meeting", state.terrain, WATCH, warning=warning))


def _pass_the_night(state: Journey, turn: Turn) -> Journey:
    """T-f: one encounter check for each watch, and none cancels the rest."""
    watches = range(1, number(turn.book, "Watches") + 1)
    hits = [at for at in watches if encounter_triggers(turn, WATCH, f"Encounter check, watch {at}")]
    quiet = [str(watch) for watch in watches if watch not in hits]
    if not hits:
        turn.tell("Every watch is quiet.", CHANCES)
    elif quiet:
        turn.tell(
            f"All is quiet in {'watches' if quiet[1:] else 'watch'} {listed(quiet)}.", CHANCES
        )
    for watch in hits:
        state = _keep_watch(state, turn, watch)
    return state


def make_camp(state: Journey, turn: Turn, *, hungry: bool = False) -> Journey:
    """T6, T8: spend Supply; the first hour is a short rest. T-f: a hungry rest heals nothing."""
    state.require_no_check()
    if state.camp:
        raise Refusal("The party is already in camp.")
    cost = number(turn.book, "Long rest Supply")
    if hungry:
        turn.tell("The party camps hungry. Nothing will heal tonight.", "T-f")
        state = replace(state, camp="hungry")
    elif state.supply < cost:
        raise Refusal("There is no Supply for a long rest. The GM may allow a hungry one.")
    else:
        turn.tell(f"Long rest ({cost} Supply): Health, Magic and Explode Pools refill.", "T8")
        state = replace(state.with_everyone(Member.rested), camp="fed", supply=state.supply - cost)
    state = leave_behind(state).ending(*CONDITIONS)
    return _pass_the_night(settle_dusk(state, turn), turn)


def _recovered(member: Member, state: Journey, book: Rulebook) -> Member:
    """T9, T-e, T-j."""
    settled = state.in_settlement(book)
    mending = number(book, "Injury recovery") if settled else 0
    cleansed = not member.corrupt(book) and (settled or not state.options.rot_in_settlement)
    return replace(
        member.owing(0),
        injuries=tuple(
            replace(injury, severity=injury.severity - mending)
            for injury in member.injuries
            if injury.severity > mending
        ),
        rot=max(0, member.rot - number(book, "Rot recovery")) if cleansed else member.rot,
        health=member.full_health,
        magic=member.full_pool,
        hand=plus(member.hand, member.burned),
        discarded=0,
        burned=0,
    )


def _morning_report(before: Journey, after: Journey) -> str:
    news = ["Health and Magic refill, burned cards refresh and discards are shuffled back."]
    for old, new in zip(before.party, after.party, strict=True):
        if new.rot != old.rot:
            news.append(f"{new.name}'s Rot drops to {new.rot}.")
        if new.injuries != old.injuries:
            news.append(f"{new.name}'s injuries {'ease' if new.injuries else 'have healed'}.")
    return " ".join(news)


def break_camp(
    state: Journey, turn: Turn, *, member: Seat | None = None, burns: Sway = ()
) -> Journey:
    """T9: the long rest ends. T-b, T-g, T-i: what lasted only for the day lapses."""
    state.require_no_check()
    if not state.camp:
        raise Refusal("The party is not in camp.")
    night, book = state, turn.book
    report = "After a hungry night, nothing has healed."
    if state.camp == "fed":
        state = state.with_everyone(lambda each: _recovered(each, night, book))
        report = _morning_report(night, state)
    state = replace(
        leave_behind(state).ending(*FOR_TODAY),
        party=tuple(replace(each, temporary_magic=0, off_watch=False) for each in state.party),
        camp="",
        day=state.next_morning(book),
        past_midnight=False,
        hour=number(book, "Day starts at"),
        ap=number(book, "AP limit"),
        forced_marches=0,
        travel_dice=None,
    )
    turn.tell(f"Day {state.day} begins with {state.ap} AP. {report}", "T9")
    state = replace(state, weather=roll_weather(turn))
    if state.options.travel_dice:
        return roll_travel_dice(state, turn, member=member, burns=burns)
    return state

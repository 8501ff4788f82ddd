"""What a reader can do with a tracker."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Annotated

from hexmark.base.errors import Refusal
from hexmark.base.language import figure, tr
from hexmark.base.shapes import Between, Length
from hexmark.base.wording import key_of
from hexmark.blocks.limits import Allowance
from hexmark.blocks.running.chance import SeededChance
from hexmark.blocks.running.script import button_named, made_first, pressing
from hexmark.blocks.syntax.definition import Section
from hexmark.blocks.syntax.expressions import LAST
from hexmark.blocks.syntax.settings import Setting
from hexmark.blocks.values import Value
from hexmark.book.turn import Turn
from hexmark.dice.seeds import fresh_seed
from hexmark.tools.blocks.playing.card_text import log_card
from hexmark.tools.blocks.playing.copies import (
    NAME,
    CopyRun,
    is_for_all,
    loops,
    names_itself,
    only,
    shares_limits,
    standings,
    starting_chance,
)
from hexmark.tools.blocks.playing.loading import Loaded, card_from, held_by, log
from hexmark.tools.blocks.playing.outgrown import misfits
from hexmark.tools.blocks.playing.saved import MAX_COPIES, BlockState, Card, Copy, CopyName
from hexmark.tools.blocks.playing.standing import standing


def copy_in(state: BlockState, number: int) -> Copy:
    for copy in (state.common, *state.copies):
        if copy.id == number:
            return copy
    raise Refusal(tr("That copy is no longer here."))


def with_copies(state: BlockState, *changed: Copy) -> BlockState:
    by_id = {each.id: each for each in changed}
    copies = tuple(by_id.get(each.id, each) for each in state.copies)
    return replace(state, common=by_id.get(0, state.common), copies=copies)


def with_new_copy(
    state: BlockState,
    block: Loaded,
    chance: SeededChance,
    name: str = "",
    given: Mapping[str, str] | None = None,
    filled: Mapping[str, Value] | None = None,
) -> BlockState:
    """What is `filled`, or else a sheet's generator, gives the values of the same name."""
    if len(state.copies) == MAX_COPIES:
        raise Refusal(tr("A tracker holds at most {most} copies.", most=figure(MAX_COPIES)))
    number = max((each.id for each in state.copies), default=0) + 1
    run = CopyRun(block, state.common, Copy(number, name or block.title[:70]))
    run.given = {
        **(given or {}),
        **(
            {block.definition.key_for(NAME): name}
            if name and names_itself(block.definition)
            else {}
        ),
    }
    run.chance = chance
    if filled is not None:
        own = {k: v for k, v in filled.items() if v.text and k in run.own - run.given.keys()}
        run.tainted |= {key for key, each in own.items() if each.secret}
        run.names |= {key: each._replace(secret=False) for key, each in own.items()}
    elif block.definition.generator:
        run.perform(made_first(block.definition))
    offered = {k: v for k, v in run.names.items() if k in run.own and block.kind == "sheet"}
    stem = run.started().name
    # Two characters may well have one name.
    is_named = block.kind == "sheet" and stem != block.title[:70]
    taken = set() if is_named else {each.name for each in state.copies}
    free = next(
        each
        for each in (stem, *(f"{stem[:74]} {n}" for n in range(2, MAX_COPIES + 2)))
        if each not in taken
    )
    run.copy = replace(run.copy, name=free)
    if free != stem and names_itself(block.definition):
        run.names[block.definition.key_for(NAME)] = Value(free)
    new, kept = run.saved(run.copy), tuple(misfits(offered, run))
    rest = only(new.values, {key_of(each.name) for each in kept}, wanted=False)
    new = replace(new, values=rest + kept)
    return replace(state, common=run.saved(state.common), copies=(*state.copies, new))


def add(
    state: BlockState,
    turn: Turn,
    block: Loaded,
    *,
    name: CopyName = "",
    count: Annotated[int, Between(1, 20)] | None = None,
) -> BlockState:
    for _ in range(count or 1):
        chance = SeededChance(turn.dice, fresh_seed(turn.dice.stream))
        state = with_new_copy(state, block, chance, " ".join(name.split()))
        log(turn, tr("{title}: added {name}.", title=block.title, name=state.copies[-1].name))
    return replace(state, handout=None)


def duplicate(state: BlockState, turn: Turn, block: Loaded, *, copy: int) -> BlockState:
    old = copy_in(state, copy or -1)
    stem = old.name.rstrip("0123456789").rstrip() or old.name
    state = with_new_copy(state, block, starting_chance(), stem)
    new = state.copies[-1]
    own = {
        *[block.definition.key_for(NAME)] * names_itself(block.definition),
        *standings(block.definition),
    }
    values = only(new.values, own) + only(old.values, own, wanted=False)
    log(
        turn,
        tr(
            "{title}: added {name}, just like {other}.",
            title=block.title,
            name=new.name,
            other=old.name,
        ),
    )
    return with_copies(
        state,
        replace(
            old,
            id=new.id,
            name=new.name,
            values=values,
            outcome=None,
            origin=None if old.stands_for else old.origin,
        ),
    )


def rename(
    state: BlockState, turn: Turn, block: Loaded, *, copy: int, name: Annotated[str, Length(1, 80)]
) -> BlockState:
    old, name = copy_in(state, copy or -1), " ".join(name.split())
    run = standing(block, state.common, replace(old, name=name))
    if names_itself(block.definition):
        run.names[block.definition.key_for(NAME)] = Value(name)
    log(turn, tr("{name} is now called {other}.", name=old.name, other=name))
    return with_copies(state, run.saved(run.copy))


def remove(state: BlockState, turn: Turn, block: Loaded, *, copy: int) -> BlockState:
    log(
        turn,
        tr("{title}: removed {name}.", title=block.title, name=copy_in(state, copy or -1).name),
    )
    return replace(state, copies=tuple(each for each in state.copies if each.id != copy))


def remove_all(state: BlockState, turn: Turn, block: Loaded) -> BlockState:
    log(turn, tr("{title}: cleared, to start afresh.", title=block.title))
    return BlockState(moved_from=state.moved_from, declined=state.declined)


def answers(settings: Iterable[Setting], texts: Iterable[str]) -> dict[str, str]:
    return {each.key: text for each, text in zip(settings, texts, strict=False) if text.strip()}


def outcome_of(run: CopyRun, block: Loaded, button: Section) -> Card:
    """Presses the button. A move counts its own lines, which must not pass for the sheet's."""
    run.taken = {}
    run.perform(pressing(block.definition, button))
    taken = dict(run.taken)
    run.started()
    run.taken = taken if button.move else run.taken
    return card_from(run, block, button, {each.key: "value" for each in button.settings})


def change_to(name: str, was: Value, now: Value) -> str:
    if not any(each.is_item for each in (*was.each, *now.each)):
        return f"{name} " + " → ".join(each.shown or tr("empty") for each in (was, now))
    old, new = (Counter(item.text for item in each.each) for each in (was, now))
    gained, lost = (new - old).elements(), (old - new).elements()
    return " ".join([name, *(f"+{each}" for each in gained), *(f"−{each}" for each in lost)])


def press(
    state: BlockState,
    turn: Turn,
    block: Loaded,
    *,
    button: str,
    copy: int = 0,
    asked: tuple[str, ...] = (),
) -> BlockState:
    """`asked` has the text of each value under the button. An empty one takes its start."""
    pressed = button_named(block.definition, button)
    given = answers(pressed.settings, asked)
    chance = SeededChance(turn.dice, fresh_seed(turn.dice.stream))
    return after_press(state, turn, block, pressed, copy, chance, given)


def after_press(
    state: BlockState,
    turn: Turn,
    block: Loaded,
    button: Section,
    number: int,
    chance: SeededChance,
    given: Mapping[str, str],
) -> BlockState:
    for_all = block.kind != "sheet" and is_for_all(button, block.definition)
    copy = copy_in(state, 0 if for_all else number or -1)
    run = standing(block, state.common, copy, allowance := Allowance())
    if loops(button):
        others = (each for each in state.copies)
        run.others = [
            run if each is copy else standing(block, state.common, each, allowance)
            for each in others
        ]
    settings = {
        **block.definition.settings,
        **{k: block.definition.borrowed[k] for k in run.borrowed},
    }
    was = {key: run.names[key]._replace(text=run.text_before(key)) for key in settings}
    untouched = {each.copy.id: dict(each.names) for each in run.others}
    before, who = dict(run.names), f"{run.name or block.title}, {button.title}"
    run.chance, run.given = chance, given
    try:
        outcome = outcome_of(run, block, button)
    except Refusal as refusal:
        # One that chance brought about is an outcome, or the next press would have the same dice.
        if refusal.field in ("dice", "value") or not chance.throws:
            raise
        log(turn, tr("{who}: {reason} Nothing changes.", who=who, reason=refusal.reason))
        refused = replace(copy, outcome=Card(button=button.title, refused=refusal.reason))
        return replace(with_copies(state, refused), pressed=copy.id)
    changes = [
        change_to(each.name, was[key], run.names[key])
        for key, each in settings.items()
        if before[key].text != run.names[key].text and (copy.id or key not in run.own)
    ]
    chosen = [run.names[e.key].text for e in button.settings if e.options and block.kind == "sheet"]
    who += f" ({', '.join(chosen)})" if chosen and not run.secrets & {*given} else ""
    # A chosen stat is told as it stood, which a change to it does already.
    stats = (key for key in map(key_of, chosen) if key in settings and key not in run.secrets)
    stood = [f"{settings[e].name} {was[e].shown}" for e in stats if before[e] == run.names[e]]
    outcome = replace(outcome, remarks=(*stood, *changes, *outcome.remarks))
    nameless = names_itself(block.definition) and block.definition.key_for(NAME) in run.secrets
    log_card(turn, block, outcome, who, f"{block.title}, {button.title}" if nameless else who)
    if not shares_limits(block.definition) and not run.tainted & run.own:
        run.others = [each for each in run.others if each.names != untouched[each.copy.id]]
    after = replace(_saved(state, run, button, outcome), pressed=copy.id)
    return after if loops(button) else within_shared_limits(state, after, run, block)


def within_shared_limits(
    before: BlockState, after: BlockState, run: CopyRun, block: Loaded
) -> BlockState:
    """The other copies follow a shared value that is one of their limits."""
    if before.common.values == after.common.values or not shares_limits(block.definition):
        return after
    changed = []
    for copy in (each for each in after.copies if each.id != run.copy.id):
        other = standing(block, before.common, copy)
        other.names |= {key: run.names[key] for key in run.shared}
        changed.append(other.started().saved(copy))
    return with_copies(after, *changed)


def _saved(state: BlockState, run: CopyRun, button: Section, outcome: Card) -> BlockState:
    reached = [key for key in button.results if key in run.names]
    last = only(run.copy.last, reached, wanted=False) + held_by(
        run, dict.fromkeys(reached, "shown"), LAST
    )
    changed = [run.saved(state.common)]
    for other in (each for each in run.others if each is not run):
        other.names |= {key: run.names[key] for key in run.shared}
        other.tainted |= run.tainted
        changed.append(other.started().saved(other.copy))
    state = with_copies(state, *changed, replace(run.saved(run.copy), last=last, outcome=outcome))
    if run.copy.id or not reached:
        return state
    # What a press for all has left is newer than any copy's own.
    stale = (each for each in state.copies if only(each.last, reached))
    return with_copies(
        state, *(replace(each, last=only(each.last, reached, wanted=False)) for each in stale)
    )

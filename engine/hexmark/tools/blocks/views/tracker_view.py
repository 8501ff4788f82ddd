"""A tracker's copies, as they are drawn."""

from contextlib import suppress
from dataclasses import dataclass

from hexmark.base.errors import Refusal
from hexmark.base.language import tr, tr_later
from hexmark.base.wording import key_of
from hexmark.blocks.limits import MAX_WORK
from hexmark.blocks.running.chance import NoChance
from hexmark.blocks.running.emphasis import escaped
from hexmark.blocks.running.quotes import quote_of
from hexmark.blocks.running.script import starting
from hexmark.blocks.syntax.definition import Section
from hexmark.blocks.syntax.steps import keys_set
from hexmark.blocks.values import EMPTY
from hexmark.host.drawing.later import Later
from hexmark.tools.blocks.playing.copies import (
    NAME,
    CopyRun,
    in_order,
    is_for_all,
    lent_to,
    names_itself,
    only,
    shared_keys,
    standings,
)
from hexmark.tools.blocks.playing.loading import Loaded
from hexmark.tools.blocks.playing.outgrown import Outgrown, outgrown
from hexmark.tools.blocks.playing.saved import BlockState, grouped, restored
from hexmark.tools.blocks.playing.standing import standing, to_read
from hexmark.tools.blocks.playing.turns import acting_keys
from hexmark.tools.blocks.views.card_view import CardView
from hexmark.tools.blocks.views.controls import Control, control_for
from hexmark.tools.blocks.views.pressing import Asking, asking, outcome_view
from hexmark.tools.blocks.views.view import BlockView

_MOST_WORK = 4 * MAX_WORK


@dataclass(frozen=True)
class CopyView:
    id: int
    # Tells it from any other on show.
    tag: str
    name: str
    controls: list[Control]
    results: list[tuple[str, str]]
    quote: str
    buttons: list[Section]
    outcome: CardView | None
    problems: list[str]
    gone: list[Outgrown]
    # What the button that has been tapped asks for.
    asking: Asking | None


def runs_of(state: BlockState, block: Loaded, only_open: int | None = None) -> list[CopyRun]:
    """What is shared, and then each copy in order. Any but `only_open` is only to be read."""
    runs, work = [], 0
    for copy in (state.common, *state.copies):
        try:
            if work > _MOST_WORK:
                raise Refusal(tr("There are too many copies to work this one out. Remove some."))
            is_open = only_open is None or copy.id in (0, only_open)
            run = (standing if is_open else to_read)(block, state.common, copy)
        except Refusal as refusal:
            run = CopyRun(block, state.common, copy)
            with suppress(Refusal):
                run.perform(starting(block.definition) if work <= _MOST_WORK else ())
            run.problems.append(refusal.reason)
        runs.append(run)
        work += run.allowance.work + run.allowance.output // 50
    return [runs[0], *in_order(runs[1:])]


def _keys(run: CopyRun) -> list[str]:
    definition = run.definition
    shared, skipped = shared_keys(definition), definition.hidden - definition.settings.keys()
    skipped |= run.lacks
    keys = (*definition.settings, *definition.main.results)
    named = names_itself(definition)
    return [
        k
        for k in keys
        if (k in shared) != bool(run.copy.id)
        and k not in skipped
        and not (named and k == run.definition.key_for(NAME))
    ]


def quotes_of(run: CopyRun) -> tuple[str, str]:
    run.chance, run.leaves_dice = NoChance(), True
    with suppress(Refusal):
        if run.copy.id:
            groups = grouped(run.copy.outcome.parts if run.copy.outcome else ())
            told = (each for group in groups if group[0].role != "value" for each in group)
            run.names = {**restored(told, run.book), **run.names}
            return quote_of(run, run.definition.main)
    return "", ""


def copy_view(
    run: CopyRun, block: Loaded, view: BlockView, later: Later | None = None, *, safe: bool = False
) -> CopyView:
    """If it is to be `safe`, it has no secret."""
    definition, copy, secrets = block.definition, run.copy, run.secrets if safe else ()
    keys = [each for each in _keys(run) if each not in secrets]
    buttons = [each for each in definition.buttons if is_for_all(each, definition) != bool(copy.id)]
    buttons = [each for each in buttons if not (run.lacks and keys_set(each.steps) & run.lacks)]
    tag = f"{block.id}:" * bool(definition.sheet) + str(copy.id)
    asked = next((each for each in buttons if view.asking == f"{tag}:{each.title}"), None)
    opened = asking(asked, run, block, view.asked, later) if asked else None
    outcome = outcome_view(copy.outcome, run, block, later) if copy.outcome else None
    return CopyView(
        copy.id,
        tag,
        run.name,
        [control_for(definition.settings[key], run) for key in keys if key in definition.settings],
        [
            (definition.names[k], text)
            for k in keys
            if k not in definition.settings and (text := run.names.get(k, EMPTY).text)
        ],
        quotes_of(run)[safe],
        buttons,
        outcome,
        run.problems if copy.id else [],
        gone_from(run),
        opened,
    )


def gone_from(run: CopyRun) -> list[Outgrown]:
    keys = run.own if run.copy.id else run.shared
    held = [key_of(group[0].name) for group in grouped(run.copy.values)]
    removed = outgrown(
        only(run.copy.values, {*keys, *lent_to(run.definition)}, wanted=False), run, ()
    )
    return [
        *(run.outgrown[key] for key in held if key in keys & run.outgrown.keys()),
        *(each for each in removed.values() if each.was),
    ]


def tracker_markdown(state: BlockState, block: Loaded, *, for_players: bool) -> str:
    """Players are told who is acting, though a secret went into that, unless it is one itself."""
    sections, order = [], list[str]()
    for run in runs_of(state, block):
        secrets, lines = run.secrets if for_players else set(), []
        acting = {*acting_keys(run.copy)} - block.definition.secret if for_players else set()
        is_in_order = bool(for_players and run.order_key and run.copy.id)
        unsaid = secrets | acting | (standings(block.definition) if is_in_order else set())
        for key in (each for each in _keys(run) if each not in unsaid):
            setting, text = block.definition.settings.get(key), run.names.get(key, EMPTY).shown
            if is_in_order and setting and setting.kind == "switch":
                lines += [f"- **{escaped(setting.name)}**"] * run.names.get(key, EMPTY).holds
                continue
            if setting and setting.kind in ("clock", "deck"):
                control = control_for(setting, run)
                left, filled = tr_later("{number} of {most} left"), tr_later("{number} of {most}")
                text = tr(
                    left if setting.kind == "deck" else filled,
                    number=control.number,
                    most=control.high,
                )
            lines += [f"- **{escaped(block.definition.names[key])}:** {escaped(text)}"] * bool(text)
        hidden_name = names_itself(block.definition) and run.definition.key_for(NAME) in secrets
        name, quote = (
            tr("Someone") if hidden_name else escaped(run.name),
            quotes_of(run)[for_players],
        )
        name = f"▶ {name} · {tr('Acting')}" if acting else name
        if is_in_order:
            said = (f"**{name}**" if acting else name, *(e[2:].replace("**", "", 2) for e in lines))
            line = " · ".join(filter(None, (*said, " ".join(quote.split()))))
            order.append(f"{len(order) + 1}. {line}")
        else:
            sections += [f"### {name}" if run.copy.id else "", quote, "\n".join(lines)]
    return "\n\n".join(filter(None, (*sections, "\n".join(order))))[:100_000]

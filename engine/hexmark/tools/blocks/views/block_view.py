"""What is on show of a block, and what its templates are given."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache

from hexmark.base.errors import Refusal
from hexmark.base.language import tr
from hexmark.blocks.musters import sources_of
from hexmark.blocks.running.emphasis import plain
from hexmark.blocks.running.steps import Run
from hexmark.book.turn import OtherTools
from hexmark.host.drawing.later import Later
from hexmark.tools.blocks.fights.joining import up_to_date
from hexmark.tools.blocks.party.withheld import without_secrets
from hexmark.tools.blocks.playing.calculating import Values, certain_card
from hexmark.tools.blocks.playing.card_text import as_markdown
from hexmark.tools.blocks.playing.cards import rolled_values, values_for_a_card, values_on_show
from hexmark.tools.blocks.playing.loading import Loaded
from hexmark.tools.blocks.playing.outgrown import outgrown
from hexmark.tools.blocks.playing.saved import BlockState, Card, Handout
from hexmark.tools.blocks.playing.secrets import as_marked_today
from hexmark.tools.blocks.views.bands import band_tables
from hexmark.tools.blocks.views.belongings import sheet_markdown, tracker_context
from hexmark.tools.blocks.views.card_view import card_view, sheets_for
from hexmark.tools.blocks.views.charts import calculation
from hexmark.tools.blocks.views.controls import control_for
from hexmark.tools.blocks.views.explanation import explanation
from hexmark.tools.blocks.views.lists import picked
from hexmark.tools.blocks.views.move_view import move_context
from hexmark.tools.blocks.views.offers import offers_for
from hexmark.tools.blocks.views.party import party_rows, standing_in_party
from hexmark.tools.blocks.views.rows import (
    has_rows,
    is_ordered,
    joined_view,
    row_for,
    with_sheets_figure,
)
from hexmark.tools.blocks.views.sheet_view import sheet_context
from hexmark.tools.blocks.views.tracker_view import copy_view, runs_of, tracker_markdown
from hexmark.tools.blocks.views.view import BlockView

_COPIES_A_PAGE = 30


def open_card(state: BlockState, view: BlockView) -> Card | None:
    """With several on show, none is open until one is picked."""
    if len(state.cards) == 1:
        return state.cards[0]
    return next((each for each in state.cards if each.seed == view.card), None)


def cards_on_show(state: BlockState, view: BlockView) -> tuple[Card, ...]:
    return (card,) if (card := open_card(state, view)) else state.cards


def markdown_of(
    state: BlockState, view: BlockView, block: Loaded, *, for_players: bool, values: bool = True
) -> str:
    """Only the GM's has the values that were set."""
    if state.handout:
        return state.handout.text
    if block.home.kind == "sheet":
        return sheet_markdown(state, block.home, for_players=for_players)
    if block.kind == "tracker":
        return tracker_markdown(state, block, for_players=for_players)
    cards = cards_on_show(as_marked_today(state, block), view)
    if block.kind == "calculator" and not cards:
        with suppress(Refusal):
            cards = tuple(
                filter(None, [certain_card(block, _values(values_on_show(state, block)))])
            )
    values = values and not for_players
    texts = [
        as_markdown(e, block.definition, for_players=for_players, values=values) for e in cards
    ]
    if len(texts) > 1:
        texts = [f"### {number}\n\n{text}" for number, text in enumerate(texts, 1)]
    return "\n\n".join(texts)[:100_000]


def handout_of(state: BlockState, view: BlockView, block: Loaded) -> Handout:
    return state.handout or Handout(block.title, markdown_of(state, view, block, for_players=True))


@dataclass(frozen=True)
class _Shown:
    """Every drawing asks whether there is something to show, and few read it."""

    title: str
    write: Callable[[], str]

    @property
    def text(self) -> str:
        return self.write()


def shown_context(
    state: BlockState, view: BlockView, block: Loaded, campaign: OtherTools | None
) -> Mapping[str, object] | None:
    """For the players' window."""
    write = cache(lambda: handout_of(up_to_date(state, block, campaign), view, block).text)
    if not (block.keeps_copies and state.copies) and not write():
        return None
    title = state.handout.title if state.handout else block.title
    return {"handout": _Shown(title, write), "follows": is_ordered(block)}


def _values(run: Run) -> Values:
    settings = run.definition.settings
    held = ((key, run.names[key]) for key, each in settings.items() if each.kind != "deck")
    return tuple((key, "\n".join(each.text for each in value.each)) for key, value in held)


def block_context(
    state: BlockState,
    view: BlockView,
    block: Loaded,
    later: Later,
    offers: Sequence[tuple[str, str]] = (),
    campaign: OtherTools | None = None,
    now: str = "",
) -> Mapping[str, object]:
    """The templates have this as `b`."""
    definition, state = block.definition, up_to_date(state, block, campaign)
    if block.kind == "sheet" and view.players and view.printing:
        state, view = without_secrets(state, block), replace(view, players=False)
    context: dict[str, object] = {
        "at": {"block": definition.source.id},
        "title": block.title,
        "kind": block.kind,
        "retired": block.retired,
        "handout": handout_of(state, view, block) if state.handout or view.players else None,
        "is_link": bool(state.handout),
        "problem": "",
        "offers": offers,
        "adding": None,
        "party": [],
        "of_sheet": bool(definition.sheet),
    }
    try:
        for line, cause in (*definition.faults, *block.home.definition.faults)[:1]:
            raise Refusal(
                tr(
                    "This is off until line {line} of its block is mended. {cause}",
                    line=line,
                    cause=cause,
                )
            )
        if not context["handout"]:
            draw = _DRAWN_BY.get(block.kind, _cards)
            draw = tracker_context if block.kind == "tracker" and definition.sheet else draw
            context |= draw(state, view, block, later)
            context["joined"] = joined_view(state, view.opened, block, campaign)
            if block.kind == "tracker" and isinstance(rows := context.get("rows"), list):
                context["rows"] = [with_sheets_figure(e, state, block, campaign) for e in rows]
            context["takes"] = bool(sources_of(definition.source, block.book))
            if context["takes"] and view.adding:
                context["adding"] = offers_for(state, block, campaign, view.finding)
            if block.kind == "sheet" and view.party and not view.printing:
                context["party"] = party_rows(state, block, now)
            context["in_a_party"] = block.kind == "sheet" and standing_in_party(state, now)
            context["picked"] = picked(state, block, view.item, campaign)
    except Refusal as refusal:
        context["problem"] = refusal.reason
    if view.more:
        texts = [markdown_of(state, view, block, for_players=each) for each in (True, False)]
        if texts[0] == markdown_of(state, view, block, for_players=False, values=False):
            # With nothing to hide there is one version, which has the values too.
            texts[0] = texts[1]
        context["copies_of_text"] = [(plain(each), each) for each in texts]
    return context


def _cards(state: BlockState, view: BlockView, block: Loaded, later: Later) -> dict[str, object]:
    state = as_marked_today(state, block)
    definition, run, card = block.definition, values_on_show(state, block), open_card(state, view)
    settable = [
        each for key, each in definition.settings.items() if key not in rolled_values(definition)
    ]
    found = calculation(block, _values(run), later) if block.kind == "calculator" else None
    card = (found and found.card) or card
    names = values_for_a_card(state, block)
    bands = band_tables(block, definition.main, names, {}, card, later)
    # One whose limit is another value is only waiting for that to rise again.
    followers = {each.key for each in settable if each.limited_by}
    return {
        "controls": [control_for(each, run) for each in settable if each.kind != "deck"],
        "gone": [
            each
            for key, each in outgrown(state.common.values, run, {e.key for e in settable}).items()
            if key not in followers
        ],
        "open": card and card_view(card, block, bands),
        "bands": bands,
        "sheets": sheets_for(card, block) if card else [],
        "cards": [card_view(each, block) for each in state.cards] if not card else [],
        "several": len(state.cards) > 1,
        "calculation": found,
        "steps": explanation(block, card) if view.how else [],
    }


def _tracker(state: BlockState, view: BlockView, block: Loaded, later: Later) -> dict[str, object]:
    in_rows = has_rows(block, len(state.copies)) and not view.printing
    common, *runs = runs_of(state, block, view.opened if in_rows else None)
    last_page = max(len(runs) - 1, 0) // _COPIES_A_PAGE
    page = min(view.copies_page, last_page)
    runs = runs if view.printing else runs[page * _COPIES_A_PAGE :][:_COPIES_A_PAGE]
    pressed = (each.outcome for each in (state.common, *state.copies) if each.id == state.pressed)
    rows = None
    if in_rows:
        rows = [row_for(each, is_open=each.copy.id == view.opened) for each in runs]
        runs = [each for each in runs if each.copy.id == view.opened]
    return {
        "common": copy_view(common, block, view, later),
        "copies": [copy_view(each, block, view, later) for each in runs],
        "rows": rows,
        "pressed": state.pressed,
        "page": page,
        "last_page": last_page,
        "steps": explanation(block, next(pressed, None)) if view.how else [],
    }


_DRAWN_BY = {"tracker": _tracker, "sheet": sheet_context, "move": move_context}

"""A button as it is drawn once it is open: what it asks, its bands, and what it last gave."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from hexmark.base.errors import Refusal
from hexmark.base.wording import key_of
from hexmark.blocks.running.chance import NoChance
from hexmark.blocks.running.steps import Run
from hexmark.blocks.syntax.definition import Section
from hexmark.blocks.syntax.settings import Setting
from hexmark.blocks.syntax.steps import Start
from hexmark.blocks.values import EMPTY
from hexmark.host.drawing.later import Later
from hexmark.tools.blocks.playing.loading import Loaded
from hexmark.tools.blocks.playing.saved import Card
from hexmark.tools.blocks.playing.tracker_actions import answers
from hexmark.tools.blocks.views.bands import BandTable, band_tables
from hexmark.tools.blocks.views.card_view import CardView, card_view
from hexmark.tools.blocks.views.controls import Control, control_for

_MOST_CHIPS = 12


@dataclass(frozen=True)
class Question:
    control: Control
    # Each answer that is one tap, and the number that it stands for, if it is a choice of values.
    chips: list[tuple[str, str]]


@dataclass(frozen=True)
class Asking:
    button: Section
    questions: list[Question]
    bands: list[BandTable]

    @property
    def answers(self) -> list[str]:
        return [each.control.text for each in self.questions]

    def answering(self, at: int, text: str) -> list[str]:
        return [*self.answers[:at], text, *self.answers[at + 1 :]]


def is_open_to(run: Run, button: Section) -> bool:
    with suppress(Refusal):
        return not button.condition or run.still(button.condition).holds
    return True


def _aside(run: Run) -> Run:
    aside = Run(run.definition, run.book, NoChance())
    aside.names = dict(run.names)
    return aside


def question_for(setting: Setting, run: Run) -> Question:
    control = control_for(setting, run)
    if control.low is not None and control.high is not None:
        few = control.text and control.high - control.low < _MOST_CHIPS
        chips = [(str(each), "") for each in range(control.low, control.high + 1)] if few else []
        return Question(replace(control, kind="number"), chips)
    values = [run.names.get(key_of(each), EMPTY) for each in control.options]
    numbers = [each.text if all(e.is_number for e in values) else "" for each in values]
    few = len(control.options) <= _MOST_CHIPS and all(len(each) < 24 for each in control.options)
    return Question(control, [*zip(control.options, numbers, strict=True)] if few else [])


def questions_of(button: Section, run: Run, asked: Sequence[str] = ()) -> list[Question]:
    """One whose start is rolled is left empty, and is rolled with the press."""
    aside, given = _aside(run), answers(button.settings, asked)
    for setting in sorted(button.settings, key=lambda each: each.look != "maximum"):
        aside.names.pop(setting.key, None)
        for aside.given in (given, {}):
            with suppress(Refusal):
                aside.perform([Start(setting)])
    return [question_for(each, aside) for each in button.settings]


def asking(
    button: Section,
    run: Run,
    block: Loaded,
    asked: Sequence[str],
    later: Later | None,
    card: Card | None = None,
) -> Asking:
    questions = questions_of(button, run, asked)
    given = answers(button.settings, (each.control.text for each in questions))
    return Asking(button, questions, band_tables(block, button, run.names, given, card, later))


def answered_in(card: Card) -> Mapping[str, str]:
    return {key_of(e.name): e.text for e in card.parts if e.role == "value" and not e.depth}


def outcome_view(card: Card, run: Run, block: Loaded, later: Later | None) -> CardView:
    button = next((each for each in block.definition.buttons if each.title == card.button), None)
    if not button or card.refused:
        return card_view(card, block)
    given = {key: text for key, text in answered_in(card).items() if text}
    return card_view(card, block, band_tables(block, button, run.names, given, card, later))

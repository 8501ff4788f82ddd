"""A character, as its sheet draws it."""

from collections.abc import Sequence
from dataclasses import dataclass

from hexmark.base.lineage import lineage_of
from hexmark.base.wording import key_of
from hexmark.blocks.layout import Face, ValueGroup, askers
from hexmark.blocks.syntax.definition import Section
from hexmark.blocks.values import EMPTY
from hexmark.host.drawing.later import Later
from hexmark.tools.blocks.playing.characters import characters, present
from hexmark.tools.blocks.playing.copies import CopyRun
from hexmark.tools.blocks.playing.loading import Loaded
from hexmark.tools.blocks.playing.saved import BlockState, Copy
from hexmark.tools.blocks.playing.sheet_actions import stand_in
from hexmark.tools.blocks.playing.standing import standing
from hexmark.tools.blocks.views.belongings import belongings_view
from hexmark.tools.blocks.views.controls import Control, control_for
from hexmark.tools.blocks.views.explanation import explanation
from hexmark.tools.blocks.views.paper import paper_for
from hexmark.tools.blocks.views.party import groups_known_to
from hexmark.tools.blocks.views.pressing import asking, is_open_to, outcome_view, questions_of
from hexmark.tools.blocks.views.tracker_view import gone_from, quotes_of
from hexmark.tools.blocks.views.view import BlockView

_UNDER_THE_NAME = 2
_LETTERS_OF_FIVE = 6


@dataclass(frozen=True)
class Tap:
    """A button that a value offers, with that value chosen."""

    title: str
    asked: list[str]
    # Whether all else that it asks has an answer that goes without saying.
    at_once: bool


@dataclass(frozen=True)
class SheetValue:
    key: str
    value: Control
    taps: Sequence[Tap] = ()


@dataclass(frozen=True)
class LineView:
    face: Face
    entries: list[SheetValue]

    @property
    def across(self) -> int:
        """How many tiles stand side by side. Five do only if no word would be broken."""
        count, words = len(self.entries), (w for e in self.entries for w in e.value.name.split())
        if count < 5 or (count == 5 and max(map(len, words)) <= _LETTERS_OF_FIVE):
            return count
        return 4 if count in (7, 8) else 3

    def has(self, key: str) -> SheetValue | None:
        return next((each for each in self.entries if each.key == key), None)


@dataclass(frozen=True)
class GroupView:
    caption: str
    lines: list[LineView]

    def has(self, key: str) -> bool:
        return any(line.has(key) for line in self.lines)


def _tap(button: Section, key: str, run: CopyRun, *, alone: bool) -> Tap:
    asked, at_once, chosen = [], True, False
    questions = questions_of(button, run) if button.settings[1:] else []
    for at, setting in enumerate(button.settings):
        named = [each for each in setting.options if key_of(each) == key and not chosen]
        asked.append(named[0] if named else "")
        chosen |= bool(named)
        if not named and setting.kind not in ("choice", "switch"):
            at_once &= questions[at].control.text == "0"
    # Where a list of moves has to be looked through anyway, each one asks all that it asks.
    return Tap(button.title, asked, at_once and (alone or not button.settings[1:]))


def _entry(key: str, value: Control, run: CopyRun, offered: Sequence[Section]) -> SheetValue:
    buttons = [each for each in askers(run.definition).get(key, ()) if each in offered]
    return SheetValue(key, value, [_tap(each, key, run, alone=not buttons[1:]) for each in buttons])


def _group(group: ValueGroup, run: CopyRun, offered: Sequence[Section]) -> GroupView:
    return GroupView(
        group.caption,
        [
            LineView(e.face, [_entry(s.key, control_for(s, run), run, offered) for s in e.values])
            for e in group.lines
        ],
    )


def _results(run: CopyRun, offered: Sequence[Section]) -> list[LineView]:
    definition, unknown = run.definition, run.unsent
    entries = [
        _entry(key, Control(name, "result", text), run, offered)
        for key, name in definition.main.results.items()
        if key not in unknown
        if key not in definition.hidden and (text := run.names.get(key, EMPTY).text)
    ]
    short = [each for each in entries if each.taps or len(each.value.text) <= 4]
    lines = (LineView("tiles", short), LineView("details", [e for e in entries if e not in short]))
    return [each for each in lines if each.entries]


def _groups(run: CopyRun, offered: Sequence[Section]) -> tuple[list[GroupView], list[GroupView]]:
    """Those that go above the buttons, and the rest."""
    groups = [_group(each, run, offered) for each in groups_known_to(run)]
    lead = [at for at, e in enumerate(groups[:2]) if any(line.face == "tiles" for line in e.lines)]
    rolled = [at for at in lead if any(e.taps for line in groups[at].lines for e in line.entries)]
    count = (rolled or lead or [-1])[0] + 1
    results = _results(run, offered)
    groups[count:count] = [GroupView("", results)] * bool(results)
    # Results that no tap rolls can wait until after the buttons.
    count += any(each.taps for line in results for each in line.entries)
    return groups[:count], groups[count:]


def _left_behind(character: Copy, block: Loaded) -> list[tuple[str, list[str]]]:
    """The copies of trackers that the sheet no longer has."""
    known = {each.id for each in block.trackers}
    held = character.belongings.items()
    return [(old, [e.name for e in copies if e.id]) for old, copies in held if old not in known]


def sheet_context(
    state: BlockState, view: BlockView, block: Loaded, later: Later
) -> dict[str, object]:
    definition, character = block.definition, present(state)
    context: dict[str, object] = {
        "characters": characters(state),
        "example": state.example,
        "generator": definition.generator and definition.generator.source,
        "steps": explanation(block, character.outcome if character else None) if view.how else [],
        "character": None,
    }
    if not character and not view.printing:
        return context
    is_blank = view.blank or not character
    if character and not is_blank:
        run = standing(block, state.common, character)
    else:
        run = stand_in(block, {})
    offered = [each for each in definition.buttons if is_blank or is_open_to(run, each)]
    asked = next((e for e in offered if view.asking == f"{run.copy.id}:{e.title}"), None)
    card, withheld = run.copy.outcome, lineage_of(run.copy).withheld
    lead, rest = run.drawn_once((*offered, withheld), lambda: _groups(run, offered))
    details = (e for g in (*lead, *rest) for n in g.lines if n.face == "details" for e in n.entries)
    plain = (e.value for e in details if e.key not in definition.secret)
    said = [each.text for each in plain if each.kind in ("text", "choice") and each.text]
    gone, title = (
        run.drawn_once("gone", lambda: gone_from(run)),
        asked.title if asked else card.button if card else "",
    )
    # A press that was made some other way since is not told under the value tapped last.
    tapped = any(each.title == title for each in askers(definition).get(view.beside, ()))
    closing = [e for e in rest[-1:] if not e.caption and all(n.face != "lists" for n in e.lines)]
    moves = [each for each in offered if each.move]
    trackers = (each for each in block.trackers if not each.definition.faults)
    owned = [belongings_view(run, each, view, later) for each in trackers]
    lines = ([e.value for e in line.entries] for each in (*lead, *rest) for line in each.lines)
    return context | {
        "character": run.copy,
        "name": run.name,
        "is_blank": is_blank,
        "byline": said[:_UNDER_THE_NAME],
        "source": definition.source,
        "beside": view.beside if tapped else "",
        "beside_leads": any(each.has(view.beside) for each in lead),
        "before_trackers": len(rest) - len(closing),
        "lead": lead,
        "rest": rest,
        "buttons": [each for each in offered if not each.move],
        "moves": moves,
        "paper": view.printing and paper_for(lines, owned, moves, block),
        "asking": asked and asking(asked, run, block, view.asked, later),
        "outcome": card and outcome_view(card, run, block, later),
        "trackers": owned,
        "left_behind": _left_behind(run.copy, block),
        "problems": run.problems,
        "gone": gone,
        "targets": [control_for(e, run) for e in definition.main.settings] if gone else [],
        "quote": quotes_of(run)[bool(withheld)],
    }

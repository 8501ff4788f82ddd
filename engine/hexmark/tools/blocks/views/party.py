"""The party: a row for each of a sheet's characters."""

from dataclasses import dataclass

from hexmark.blocks.layout import ValueGroup, ValueLine, groups_of
from hexmark.host.party import age_of
from hexmark.tools.blocks.playing.characters import characters, present
from hexmark.tools.blocks.playing.copies import CopyRun
from hexmark.tools.blocks.playing.loading import Loaded
from hexmark.tools.blocks.playing.saved import BlockState
from hexmark.tools.blocks.playing.standing import standing
from hexmark.tools.blocks.views.controls import Control, control_for

_FIGURES = 8


@dataclass(frozen=True)
class Member:
    id: int
    name: str
    age: str
    figures: list[Control]
    # Each list that holds anything, with its items' words.
    carried: list[tuple[str, str]]


def groups_known_to(run: CopyRun) -> list[ValueGroup]:
    """A secret that was not sent is not drawn, since all that it has here is a start."""
    unsent, groups = run.unsent, []
    for group in groups_of(run.definition):
        lines = (
            ValueLine(n.face, (*(e for e in n.values if e.key not in unsent),)) for n in group.lines
        )
        groups.append(ValueGroup(group.caption, tuple(each for each in lines if each.values)))
    return [each for each in groups if each.lines]


def standing_in_party(state: BlockState, now: str) -> str:
    """The age of the one on show. Nothing, for a player who has only their own."""
    party, shown = characters(state), present(state)
    return age_of(shown, now) if shown and party[1:] else ""


def party_rows(state: BlockState, sheet: Loaded, now: str) -> list[Member]:
    rows = []
    for character in characters(state):
        run = standing(sheet, state.common, character)
        known = [(n.face, e) for g in groups_known_to(run) for n in g.lines for e in n.values]
        numbers = [each for face, each in known if face in ("tiles", "tracks")][:_FIGURES]
        held = [(e.name, run.names[e.key].items or ()) for face, e in known if face == "lists"]
        lists = [(name, " · ".join(each.text for each in items)) for name, items in held]
        figures, carried = [control_for(e, run) for e in numbers], [e for e in lists if e[1]]
        rows.append(Member(character.id, run.name, age_of(character, now), figures, carried))
    return rows

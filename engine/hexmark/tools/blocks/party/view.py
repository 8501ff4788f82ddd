"""The party: a row for each of a sheet's characters."""

from dataclasses import dataclass

from hexmark.base.lineage import lineage_of
from hexmark.blocks.layout import groups_of
from hexmark.host.party import age_of
from hexmark.tools.blocks.playing.characters import characters
from hexmark.tools.blocks.playing.copies import CopyRun
from hexmark.tools.blocks.playing.loading import Loaded
from hexmark.tools.blocks.playing.saved import BlockState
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


def party_rows(state: BlockState, sheet: Loaded, now: str) -> list[Member]:
    lines = [line for group in groups_of(sheet.definition) for line in group.lines]
    rows = []
    for character in characters(state):
        run, withheld = CopyRun(sheet, state.common, character).started(), lineage_of(character).withheld
        known = [(n.face, e) for n in lines for e in n.values if e.key not in withheld]
        numbers = [each for face, each in known if face in ("tiles", "tracks")][:_FIGURES]
        lists = [(e.name, run.names[e.key].text) for face, e in known if face == "lists"]
        figures, carried = [control_for(e, run) for e in numbers], [e for e in lists if e[1]]
        rows.append(Member(character.id, run.name, age_of(character, now), figures, carried))
    return rows

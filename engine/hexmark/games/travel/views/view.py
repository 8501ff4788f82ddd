"""What is on show in the travel tool, apart from the game itself."""

from dataclasses import dataclass
from typing import Literal

from hexmark.base.hexes import Coordinate, Hex
from hexmark.base.named_lists import Who
from hexmark.games.travel.rules.journey import Journey
from hexmark.games.travel.rules.party import Seat
from hexmark.host.drawing.scene import Scene

Box = tuple[float, float, float, float]


@dataclass(frozen=True)
class TravelView:
    tab: Literal["journey", "party", "peril", "map", "setup"] = "journey"
    camera: Box | None = None
    # The selected hex.
    q: Coordinate | None = None
    r: Coordinate | None = None
    whole_map: bool = False
    fog_lifted: bool = False
    players: bool = False
    chances: bool = False
    # The open character sheet, the roller whose odds are open, and the encounter being reworded.
    member: Who | None = None
    roller: Seat | None = None
    encounter: Who | None = None
    playing_peril: bool = False
    # Whether the last result came before this tab was opened, and so is not its news.
    seen: bool = False

    @property
    def selected(self) -> Hex | None:
        return None if self.q is None or self.r is None else (self.q, self.r)


TravelScene = Scene[Journey, TravelView]


def for_players(state: Journey, view: TravelView) -> bool:
    return view.players or state.handout is not None

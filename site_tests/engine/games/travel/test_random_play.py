"""A seeded player taps at random, with every option, for a thousand days."""

from collections import Counter
from dataclasses import asdict

import pytest

from hexmark.base.codec import arguments_for, from_data, to_data
from hexmark.base.errors import Refusal
from hexmark.base.hexes import DIRECTIONS
from hexmark.book.options import switches
from hexmark.dice.streams import Stream
from hexmark.games.travel import SYMBOLS
from hexmark.games.travel.rules.abilities import ABILITIES
from hexmark.games.travel.rules.journey import Journey
from hexmark.games.travel.rules.roster import TRACKED
from hexmark.games.travel.rules.start import SAMPLE_PARTY
from hexmark.games.travel.rules.terrain import TERRAINS
from hexmark.games.travel.tool import TOOL
from hexmark.games.travel.views.view import TravelView
from hexmark.host.drawing.later import Later
from hexmark.host.drawing.rendering import Renderer
from hexmark.host.drawing.scene import Scene
from hexmark_site.features import template_loader
from support.rules import turn_with
from support.travel import journey

ACTIONS = TOOL.actions
TABS = ("journey", "party", "peril", "map", "setup")
ANYTHING = [name for name in ACTIONS if name != "new_world"]
ON_THE_ROAD = ["move", "move", "scout", "explore", "short_rest", "spend_die", "roll_rot_damage"]
DECLARING = ["roll_check", "roll_check", "burn_card", "burn_travel_die", "drop_symbol"]
SHARING = ["accept_check", "accept_check", "give_spare", "keep_spare"]


def choose_action(state, pick):
    if not pick(range(3)):
        return pick(ANYTHING)
    if state.check:
        return pick(SHARING if state.check.rolled else DECLARING)
    if state.camp:
        return "break_camp"
    if state.options.travel_dice and state.travel_dice is None:
        return "roll_travel_dice"
    if state.vista and pick((True, False)):
        return "sight_landmarks"
    if any(each.supply for each in state.encounters) and pick((True, False)):
        return "take_supply"
    if any(each.peril for each in state.encounters):
        return "face_peril"
    return pick(ON_THE_ROAD + ["make_camp"] * (1 if state.ap else 7))


def fill_in(name, state, pick):
    """One form for every action, each of which reads only its own fields."""
    form = {field: pick(range(3)) for field in ("giver", "taker", "place", "row", "rung", "rot")}
    form |= {field: pick(range(1, 7)) for field in ("body", "spirit", "wits", "dice", "value")}
    form |= {field: pick((True, False)) for field in ("on", "say_so", "rolls", "out", "mood")}
    form |= dict.fromkeys(("injury", "text", "note", "target"), "Nut <b>")
    form |= {
        "name": f"Nut <b> {pick(range(99))}",
        "member": pick(range(len(state.party) + 1)),
        "members": list(state.present),
        "index": pick((0, 0, 1)),
        "symbol": pick(SYMBOLS),
        "direction": pick(DIRECTIONS),
        "terrain": pick(TERRAINS),
        "ability": pick(
            [each for each in ABILITIES if each.face in (state.travel_dice or SYMBOLS)]
        ),
        "hungry": not state.supply,
        "q": state.known.party[0] + pick(range(-2, 3)),
        "r": state.known.party[1],
        "stat": pick(("body", "spirit", "wits")),
        "watch": pick(range(5)),
        "what": pick(("ap", "supply", "hour") if name == "correct" else list(TRACKED)),
    }
    special = {
        "take_supply": {"index": pick(range(len(state.encounters) + 1))},
        "set_option": {"name": pick(switches(state.options)).name},
        "skill_check": {"target": 9},
        "face_peril": {"index": pick(range(len(state.encounters) + 1))},
    }
    if name == "give_spare" and state.check and state.check.rolled and state.check.open_gifts():
        return asdict(pick(state.check.open_gifts()))
    return form | special.get(name, {})


@pytest.mark.long
def test_a_thousand_days_stay_in_bounds_and_can_always_be_saved_and_drawn(book):
    pick, render = Stream("random traveller").choice, Renderer(template_loader())
    state, done, step = journey(book, *SAMPLE_PARTY, options=["travel_dice"]), Counter(), 0
    while state.day <= 1000:
        step += 1
        name = choose_action(state, pick)
        turn = turn_with(book, seed=step)
        try:
            arguments = arguments_for(ACTIONS[name], fill_in(name, state, pick))
            state = ACTIONS[name](state, turn, **arguments)
        except Refusal:
            continue
        done[name] += 1
        assert turn.entries and all(entry.rule for entry in turn.entries)
        assert not turn.dice.take_rolls()
        assert 0 <= state.ap <= 4 and state.supply >= 0
        assert all(0 <= each.health <= each.full_health and each.rot >= 0 for each in state.party)
        saved = to_data(state)
        if not step % 25:
            seat = pick(range(4))
            view = TravelView(pick(TABS + TABS[:1] * 4), member=seat, roller=seat, encounter=seat)
            context = TOOL.context(Scene(state, view, book, Later(), render))
            html = render(
                "travel/tool.html", {**context, "state": state, "view": view, "book": book}
            )
            assert "Nut <b>" not in html
    assert from_data(Journey, saved) == state
    assert set(done) == set(ANYTHING)

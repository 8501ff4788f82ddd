"""Everything that can be done in the city, by name."""

from collections.abc import Callable, Mapping

from hexmark.games.city.rules import (
    corrections,
    downtime,
    dungeons,
    founding,
    moves,
    nights,
    notebook,
    party,
    scenes,
)
from hexmark.games.city.rules.state import City
from hexmark.games.dungeon.rules.actions import dungeon_actions

_OWN: tuple[Callable[..., City], ...] = (
    moves.move,
    scenes.take_encounter,
    scenes.reroll_level,
    scenes.reroll_scene,
    scenes.reroll_trait,
    scenes.write_scene,
    notebook.write_notes,
    notebook.forget_npc,
    notebook.describe_npc,
    dungeons.enter_dungeon,
    dungeons.leave_dungeon,
    nights.end_day,
    downtime.choose_downtime,
    downtime.roll_downtime,
    nights.sleep,
    party.add_member,
    party.remove_member,
    party.rename_member,
    party.sit_out,
    party.set_interrupted,
    party.restock,
    party.set_resource,
    corrections.set_shifts,
    corrections.set_day,
    corrections.set_trips,
    corrections.set_late,
    corrections.place_party,
    corrections.turn_up,
    founding.deal_city,
    founding.put_away_handout,
)

ACTIONS: Mapping[str, Callable[..., City]] = {
    **dungeon_actions(dungeons.require_crawl, dungeons.with_crawl),
    **{action.__name__: action for action in _OWN},
}

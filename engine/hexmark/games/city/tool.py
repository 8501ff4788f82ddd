"""The city tool: the board, its scenes and dungeons, and the nights."""

from hexmark.campaign.slices import Slice
from hexmark.games.city.keeping import keeps
from hexmark.games.city.links import LINKS, shares
from hexmark.games.city.rules.actions import ACTIONS
from hexmark.games.city.rules.founding import new_city
from hexmark.games.city.rules.needs import NEEDS
from hexmark.games.city.rules.state import City
from hexmark.games.city.views.context import context, pinned, shown
from hexmark.games.city.views.exports import EXPORTS
from hexmark.games.city.views.notebook import notes, texts
from hexmark.games.city.views.view import CityView, for_players
from hexmark.games.dungeon.rules.numbers import NEEDS as DUNGEON_NEEDS
from hexmark.host.contract import Secrets, Tool

TOOL = Tool(
    name="city",
    title="City",
    slice=Slice(
        name="city",
        state_type=City,
        identity="seed",
        sample=new_city,
        needs=(*NEEDS, *DUNGEON_NEEDS),
        table_prefixes=("city-", "dungeon-"),
        day=lambda city: city.day,
        apart=("sites",),
        nested=("crawl",),
    ),
    view_type=CityView,
    actions=ACTIONS,
    context=context,
    links=LINKS,
    shares=shares,
    exports=EXPORTS,
    for_players=for_players,
    keeps=keeps,
    secrets=Secrets("city", lambda city: city.seed, "deal_city"),
    notes=notes,
    texts=texts,
    pinned=pinned,
    shown=shown,
    follows=True,
    rerolls=tuple(name for name in ACTIONS if name.startswith("reroll")),
)

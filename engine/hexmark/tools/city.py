"""The city tool: the board, its scenes and dungeons, and the nights."""

from hexmark.city.actions import ACTIONS
from hexmark.city.founding import new_city
from hexmark.city.needs import NEEDS
from hexmark.city.state import City
from hexmark.dungeon.numbers import NEEDS as DUNGEON_NEEDS
from hexmark.tools.city_keeping import keeps
from hexmark.tools.city_links import LINKS, shares
from hexmark.tools.spec import Secrets, Slice, Tool
from hexmark.views.city.context import context, pinned, shown
from hexmark.views.city.exports import EXPORTS
from hexmark.views.city.notebook import notes, texts
from hexmark.views.city.view import CityView, for_players

TOOL = Tool(
    name="city",
    title="City",
    slice=Slice(
        name="city",
        state_type=City,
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

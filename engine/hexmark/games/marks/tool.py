"""The marks tool: character sheets, every purchase, and the planner."""

from hexmark.games.marks.keeping import keeps
from hexmark.games.marks.links import LINKS, shares
from hexmark.games.marks.rules import (
    clearing,
    corrections,
    creation,
    earning,
    party,
    resting,
    wishing,
)
from hexmark.games.marks.sheets import SHARED_ACTIONS, SHEETS, focus, on_sheets
from hexmark.games.marks.views.sheet import MarksView, context, texts
from hexmark.host.contract import Tool

TOOL = Tool(
    name="marks",
    title="Marks",
    slice=SHEETS,
    view_type=MarksView,
    until_played=("seen",),
    actions={
        **SHARED_ACTIONS,
        "new_character": creation.new_character,
        "remove_sheet": party.remove_sheet,
        "new_scene": resting.new_scene,
        **on_sheets(
            earning.roll,
            earning.use_trick,
            earning.tick,
            clearing.buy,
            clearing.swap_trick,
            wishing.wish,
            wishing.unwish,
            wishing.wish_sooner,
            wishing.clear_wishes,
            wishing.apply_plan,
            corrections.set_marks,
            corrections.edit_character,
            corrections.edit_domain,
            corrections.edit_trick,
            corrections.add_domain,
            corrections.erase,
        ),
    },
    context=context,
    links=LINKS,
    shares=shares,
    keeps=keeps,
    focus=focus,
    texts=texts,
    pinned=lambda _scene: {},
)

"""The marks tool: character sheets, every purchase, and the planner."""

from hexmark.marks import clearing, corrections, creation, earning, party, resting, wishing
from hexmark.tools.marks_links import LINKS, shares
from hexmark.tools.sheets import SHARED_ACTIONS, SHEETS
from hexmark.tools.spec import Tool
from hexmark.views.marks import MarksView, context

TOOL = Tool(
    name="marks",
    title="Marks",
    slice=SHEETS,
    view_type=MarksView,
    actions={
        **SHARED_ACTIONS,
        "new_character": creation.new_character,
        "remove_sheet": party.remove_sheet,
        "new_scene": resting.new_scene,
        "roll": earning.roll,
        "use_trick": earning.use_trick,
        "tick": earning.tick,
        "buy": clearing.buy,
        "swap_trick": clearing.swap_trick,
        "wish": wishing.wish,
        "unwish": wishing.unwish,
        "wish_sooner": wishing.wish_sooner,
        "clear_wishes": wishing.clear_wishes,
        "apply_plan": wishing.apply_plan,
        "set_marks": corrections.set_marks,
        "edit_character": corrections.edit_character,
        "edit_domain": corrections.edit_domain,
        "edit_trick": corrections.edit_trick,
        "add_domain": corrections.add_domain,
        "erase": corrections.erase,
    },
    context=context,
    links=LINKS,
    shares=shares,
)

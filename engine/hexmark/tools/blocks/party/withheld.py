"""A character that came without its secrets has only their starts, which are not to be played."""

from hexmark.base.errors import Refusal
from hexmark.base.language import tr
from hexmark.base.lineage import lineage_of
from hexmark.blocks.running.script import button_named
from hexmark.blocks.syntax.steps import Set, all_steps
from hexmark.tools.blocks.playing.loading import Loaded
from hexmark.tools.blocks.playing.saved import Copy
from hexmark.tools.blocks.playing.sheet_actions import needed_for


def check_press(character: Copy, sheet: Loaded, title: str) -> None:
    if withheld := {*lineage_of(character).withheld}:
        button = button_named(sheet.definition, title)
        keys = {each.key for each in needed_for(button, sheet.definition, None)}
        keys |= {key for _, node in button.nodes for key in node.reads}
        keys |= {each.key for each in all_steps(button.steps) if isinstance(each, Set)}
        if keys & withheld:
            cause = tr(
                "{title} uses a secret that was not sent. Ask the GM to press it.",
                title=button.title,
            )
            raise Refusal(cause)

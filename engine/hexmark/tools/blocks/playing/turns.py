"""Whose turn it is: any copy with a choice that stands at Acting."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

from hexmark.base.wording import key_of, keys_for
from hexmark.blocks.syntax.definition import Definition
from hexmark.blocks.syntax.expressions import Constant
from hexmark.blocks.syntax.steps import EachCopy, If, Set, all_steps, nodes_of
from hexmark.tools.blocks.playing.copies import CopyRun, in_order
from hexmark.tools.blocks.playing.loading import Loaded
from hexmark.tools.blocks.playing.saved import BlockState, Copy
from hexmark.tools.blocks.playing.tracker_actions import with_copies

_ACTING = "Acting"


def acting_keys(copy: Copy) -> list[str]:
    words = keys_for(_ACTING)
    keys = (key_of(e.name) for e in copy.values if not e.depth and e.text.casefold() in words)
    return [key for key in keys if key not in keys_for("Name")]


def waiting(copies: Iterable[Copy]) -> tuple[Copy, ...]:
    """With none of them acting. A value that is missing takes its start."""

    def stood_down(copy: Copy) -> Copy:
        keys = acting_keys(copy)
        values = tuple(each for each in copy.values if each.depth or key_of(each.name) not in keys)
        return replace(copy, values=values) if keys else copy

    return tuple(map(stood_down, copies))


@lru_cache(maxsize=64)
def _acts_singly(definition: Definition) -> bool:
    """Whether each round of the copies that makes one act also notes that it has found one."""
    steps = all_steps(step for button in definition.buttons for step in button.steps)
    for inner in ([*all_steps(each.steps)] for each in steps if isinstance(each, EachCopy)):
        sets = [each for each in inner if isinstance(each, Set)]
        words = (each.text.value.text for each in sets if isinstance(each.text, Constant))
        tested = {k for e in inner if isinstance(e, If) for _, n in nodes_of(e) for k in n.reads}
        notes_it = any(not each.setting and each.key in tested for each in sets)
        if not notes_it and any(key_of(each) in keys_for(_ACTING) for each in words):
            return False
    return definition.source.kind == "tracker"


def with_one_acting(state: BlockState, block: Loaded, chosen: int = 0) -> BlockState:
    """The chosen copy acts, or else the first in order. Any other would lose its turn."""
    choices = {key for key, each in block.definition.settings.items() if each.kind == "choice"}
    acting = {e.id: e for e in state.copies if choices.intersection(acting_keys(e))}
    if len(acting) < 2 or not _acts_singly(block.definition):
        return state
    if chosen not in acting:
        chosen = in_order(CopyRun(block, state.common, e) for e in acting.values())[0].copy.id
    return with_copies(state, *waiting(e for e in acting.values() if e.id != chosen))

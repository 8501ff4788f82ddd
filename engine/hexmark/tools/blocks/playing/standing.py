"""A copy as it stands, which is worked out once for as long as its values stay the same."""

from collections import Counter, deque
from functools import lru_cache

from hexmark.blocks.limits import Allowance
from hexmark.tools.blocks.playing.copies import CopyRun, reads_last, starting_chance
from hexmark.tools.blocks.playing.loading import Loaded
from hexmark.tools.blocks.playing.saved import Copy

_MUTABLE = {dict, list, set, Counter}


@lru_cache(maxsize=256)
def _recent(_block: Loaded, _number: int) -> deque[tuple[object, CopyRun]]:
    """A few, since an action looks at a copy before and after, and an Undo goes back."""
    return deque(maxlen=4)


def to_read(block: Loaded, common: Copy, copy: Copy) -> CopyRun:
    """A started run that must not be changed. Its copy may have other rolls than this one's."""
    last = (common.last, copy.last) if reads_last(block.definition) else ()
    inputs = (
        copy.values,
        common.values,
        copy.name,
        copy.origin,
        copy.tainted,
        common.tainted,
        last,
    )
    for known, run in (recent := _recent(block, copy.id)):
        if known == inputs:
            return run
    recent.appendleft((inputs, run := CopyRun(block, common, copy).started()))
    return run


def standing(
    block: Loaded, common: Copy, copy: Copy, allowance: Allowance | None = None
) -> CopyRun:
    """A started run, which is the caller's own to change."""
    known, run = to_read(block, common, copy), object.__new__(CopyRun)
    vars(run).update({k: v.copy() if type(v) in _MUTABLE else v for k, v in vars(known).items()})
    run.copy, run.drawn = copy, known.drawn
    run.chance, run.allowance = starting_chance(), allowance or Allowance()
    run.allowance.output += known.allowance.output
    run.allowance.spend(known.allowance.work)
    return run

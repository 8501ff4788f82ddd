"""Fits each chapter to its pages, as a typesetter would on seeing the proofs.

One that ends with a few lines on a page of their own is set closer, and the columns of any other's
last page are brought level. Whatever does not come off is taken back.
"""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import typst

from hexmark_site.printing.paper import Paper

_MARKS = """query(<fit>).map(each => {
  let (page, x, y) = each.location().position()
  (..each.value, page: page, x: x.pt(), y: y.pt())
})"""
# Shares of a page: what setting closer saves on each, and the most that counts as a few lines.
_SAVED, _FEW_LINES = 0.14, 0.3

Mark = dict[str, Any]


@dataclass(frozen=True)
class Trial:
    """As styles/columns.typ reads it. `spare` is the points kept clear below the last columns."""

    most_pages: int
    closer: int = 0
    spare: float = 0


def fit(compiler: typst.Compiler, file: Path, paper: Paper) -> None:
    """Leaves what came off in the file that the styles read. Typst resets only what changes."""
    file.write_text("{}")
    trials = {leaf: _trials(marks, paper) for leaf, marks in _proof(compiler).items()}
    while True:
        trying = {leaf: left[0] for leaf, left in trials.items() if left}
        file.write_text(json.dumps({leaf: vars(each) for leaf, each in trying.items()}))
        proof = _proof(compiler) if trying else {}
        failed = [leaf for leaf, each in trying.items() if _pages(proof[leaf]) > each.most_pages]
        if not failed:
            return
        for leaf in failed:
            del trials[leaf][0]


def _proof(compiler: typst.Compiler) -> dict[str, dict[str, Mark]]:
    leaves: dict[str, dict[str, Mark]] = {}
    for mark in json.loads(compiler.eval(_MARKS)):
        leaves.setdefault(mark["leaf"], {})[mark["name"]] = mark
    return {leaf: marks for leaf, marks in leaves.items() if "end" in marks}


def _pages(marks: dict[str, Mark]) -> int:
    return int(max(each["page"] for each in marks.values()) - marks["start"]["page"] + 1)


def _trials(marks: dict[str, Mark], paper: Paper) -> list[Trial]:
    """The best first."""
    end, pages, trials = marks["end"], _pages(marks), list[Trial]()
    count, opening = end["columns"], marks.get("columns", {"page": 0})
    top = opening["y"] if opening["page"] == end["page"] else paper.top
    room = paper.top + paper.down - top
    full = min(int((end["x"] - paper.outside + paper.size) * count / paper.across), count - 1)
    level = (full * room + end["y"] - top) / count
    if (top - paper.top + level) / paper.down < min(_FEW_LINES, _SAVED * (pages - 1)):
        trials += (Trial(pages - 1, closer) for closer in (1, 2))
    # Columns end only between lines, and not inside a short table.
    for slack in (3 * paper.size, 10 * paper.size):
        if count > 1 and level > 5 * paper.size and room - level > slack + 4 * paper.size:
            trials.append(Trial(pages, spare=room - level - slack))
    return trials

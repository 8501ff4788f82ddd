"""Pandoc's tables, whose columns are lined up under dashes. They are handed on as pipe tables."""

import re
from itertools import groupby, pairwise

from markdown_it.rules_block import StateBlock

from hexmark_site.markdown.rules.state import push, text_at

_COLUMNS = re.compile(r"-{2,}+(?: ++-{2,}+)++")
_GRID = re.compile(r"(?:\+:?[-=]++:?){2,}+\+")
_EDGE = re.compile(r"-{5,}+")


def ruled_table(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    def written(at: int) -> str:
        return " " * state.sCount[at] + text_at(state, at)

    def first(wanted: re.Pattern[str] | None, start: int) -> int:
        found = (
            at
            for at in range(start, min(end, start + 2000))
            if (wanted.fullmatch(text_at(state, at)) if wanted else state.isEmpty(at))
        )
        return next(found, end)

    top = text_at(state, line)
    if _GRID.fullmatch(top):
        last = first(None, line)
        edges = [each.start() for each in re.finditer(r"\+", written(line))]
        columns = [slice(start + 1, stop) for start, stop in pairwise(edges)]
        runs = groupby(range(line, last), lambda at: text_at(state, at).startswith("|"))
        rows = [[*run] for is_row, run in runs if is_row]
    else:
        # Between two edges, a row may take several lines, and a blank one ends it.
        edged = bool(_EDGE.fullmatch(top))
        under = range(line + 1 + edged, min(end, line + 2 + 3 * edged))
        rule = next((at for at in under if _COLUMNS.fullmatch(text_at(state, at))), 0)
        if not rule or any(map(state.isEmpty, range(line, rule + 2))):
            return False
        last = first(_EDGE if edged else None, rule)
        starts = [each.start() for each in re.finditer("-+", written(rule))]
        columns = [slice(*each) for each in pairwise([0, *starts[1:], None])]
        body = (at for at in range(rule + 1, last) if text_at(state, at).strip("- ") or edged)
        runs = groupby(body, lambda at: not state.isEmpty(at) and (edged or at))  # type: ignore[arg-type,return-value]
        rows = [[*range(line + edged, rule)], *([*run] for is_row, run in runs if is_row)]
        if edged and last == end:
            return False
        last += edged
    if len(rows) < 2:
        return False

    def piped(lines: list[int]) -> tuple[int, str]:
        cells = (" ".join(written(at)[each].strip() for at in lines) for each in columns)
        return lines[0] + 1, "| " + " | ".join(each.replace("|", "\\|") for each in cells) + " |"

    header, *others = map(piped, rows)
    push(
        state,
        "table",
        line,
        last,
        rows=[header, (header[0], "|-" * len(columns) + "|"), *others],
        inferred=True,
    )
    return True

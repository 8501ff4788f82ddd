"""Tells a page's code, fenced or in backticks, from its prose."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from hexmark.core.tables.pipes import FENCE_MARKS

_FENCE = re.compile(rf"([\s>]*+){FENCE_MARKS}(.*)")
_TICKS = re.compile(r"`+")


@dataclass(frozen=True)
class Fence:
    # Counted from 0. The last is that of the closing marks, if there are any.
    first: int
    last: int
    language: str
    closed: bool


def margin_of(line: str) -> str:
    """The indent and quote marks that put a line inside a list, a quote or a callout."""
    return line[: len(line) - len(line.lstrip(" \t>"))]


def fence_at(lines: Sequence[str], at: int) -> Fence | None:
    if not (opening := _FENCE.fullmatch(lines[at])):
        return None
    depth = opening[1].count(">")
    language = "".join(re.findall(r"\w[\w+-]*", opening[3])[:1]).lower()
    for end in range(at + 1, len(lines)):
        if margin_of(lines[end]).count(">") < depth:
            return Fence(at, end - 1, language, closed=False)
        marks = _FENCE.fullmatch(lines[end])
        alike = marks and marks[2].startswith(opening[2]) and marks[1].count(">") == depth
        if marks and alike and not marks[3].strip():
            return Fence(at, end, language, closed=True)
    return Fence(at, len(lines) - 1, language, closed=False)


def fences(lines: Sequence[str]) -> Iterator[Fence]:
    at = 0
    while at < len(lines):
        if fence := fence_at(lines, at):
            yield fence
        at = (fence.last if fence else at) + 1


def outside_code(lines: Sequence[str]) -> Iterator[tuple[int, str]]:
    """The numbered lines that are not in a code fence."""
    at = 0
    while at < len(lines):
        if not (fence := fence_at(lines, at)):
            yield at + 1, lines[at]
        at = (fence.last if fence else at) + 1


def code_masked(line: str) -> str:
    """The line with backticks written over its code spans, so that all else keeps its place."""
    if "`" not in line:
        return line
    runs = list(_TICKS.finditer(line))
    following: dict[int, int] = {}
    ends = [0] * len(runs)
    for at, run in reversed([*enumerate(runs)]):
        ends[at] = following.get(len(run[0]), 0)
        following[len(run[0])] = run.end()
    parts, done = [], 0
    for run, end in zip(runs, ends, strict=True):
        if end and run.start() >= done:
            parts += [line[done : run.start()], "`" * (end - run.start())]
            done = end
    return "".join((*parts, line[done:]))


def sub_in_prose(
    pattern: re.Pattern[str], replacement: Callable[[re.Match[str]], str], line: str
) -> str:
    """As `pattern.sub`, but sparing what starts in a code span."""
    masked = code_masked(line)
    return pattern.sub(
        lambda match: match[0] if masked[match.start()] == "`" else replacement(match), line
    )

"""What happened last time, as text to read out or send."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from hexmark.base.moments import minutes_between
from hexmark.book.journal import Entry, Logged
from hexmark.book.rulebook import Rulebook

# A longer pause than this ends a sitting, which may run past midnight.
_PAUSE_MINUTES = 6 * 60
MOST_LINES = 300
_MOST_READ = 3 * MOST_LINES


@dataclass(frozen=True)
class Recap:
    lines: list[Logged]
    # Whether it is of a sitting that has ended, and whether it leaves out that sitting's start.
    earlier: bool
    cut: bool
    # How many of that sitting's lines it leaves out as secret.
    withheld: int


def _apart(earlier: str, later: str) -> bool:
    try:
        return minutes_between(earlier, later) > _PAUSE_MINUTES
    except ValueError:
        return earlier != later


def _story(newest_first: Iterable[Logged]) -> Iterator[Logged]:
    """Without working, bare dice, or whatever stands undone."""
    undone: dict[tuple[str, int], bool] = {}
    last: dict[str, int] = {}
    for line in newest_first:
        key, before = (line.slice, abs(line.step)), last.get(line.slice, 0)
        if before > 0 and before != line.step:
            undone.pop((line.slice, before), None)
        last[line.slice] = line.step
        # Older lines say which they are only in words, which were English.
        text = line.entry.text
        if line.step < 0 or (not line.step and text.startswith(("Undone: ", "Redone: "))):
            redone = line.redone or text.startswith("Redone: ")
            undone.setdefault(key, line.step < 0 and not redone)
        elif not (undone.get(key) or line.entry.working) and (
            line.entry.rule or line.slice not in ("dice", "screen")
        ):
            yield line


def _vetted(line: Logged, book: Rulebook) -> Logged:
    """All of a line is secret once the block that wrote it has been edited."""
    if not line.entry.block:
        return line
    # Only a campaign that has played a block needs the interpreter.
    from hexmark.tools.blocks.playing.loading import version_with_callees

    name, version = line.entry.block
    if book.find_block(name) and version_with_callees(name, book) == version:
        return line
    return replace(line, entry=replace(line.entry, secret=True, for_players=""))


def _for_players(line: Logged) -> Logged:
    told = line.entry.for_players if line.entry.secret else line.entry.text
    return replace(line, entry=Entry(told, secret=False))


def last_time(
    newest_first: Iterable[Logged], now: str, book: Rulebook, *, secrets: bool
) -> Recap | None:
    """The last sitting that has ended or, if there is none, this one."""
    sittings: list[list[Logged]] = [[]]
    for line in _story(newest_first):
        if _apart(line.at, now):
            if len(sittings) == 2:
                break
            sittings.append([])
        now = line.at
        sittings[-1].append(line)
        if len(sittings) == 2 and len(sittings[1]) > _MOST_READ:
            break
    whole = [_vetted(line, book) for line in sittings[-1][:_MOST_READ]]
    lines = whole if secrets else [each for each in map(_for_players, whole) if each.entry.text]
    cut = len(lines) > MOST_LINES or len(sittings[-1]) > _MOST_READ
    recap = Recap(lines[:MOST_LINES][::-1], len(sittings) == 2, cut, len(whole) - len(lines))
    return recap if whole else None

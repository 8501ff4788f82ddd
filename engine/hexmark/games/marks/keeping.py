"""How the sheets on a link join the reader's party."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from hexmark.base.named_lists import name_key
from hexmark.base.wording import listed
from hexmark.book.options import switches
from hexmark.games.marks.rules.party import MAX_SHEETS, Party, check_room, join
from hexmark.games.marks.rules.sheet import Character
from hexmark.host.contract import Keeping


def keeps(mine: Party, shown: Party, _kind: str) -> list[Keeping[Party]]:
    """A sheet that the reader has already is not added again."""
    new = tuple(sheet for sheet in shown.sheets if not _has(mine, sheet))
    ways = [*_ways(mine, new)] if new else [Keeping("Keep", mine, "")]
    if not ways:
        check_room(mine, len(new))
    changed = [
        f"“{theirs.label}” {'on' if theirs.on else 'off'}"
        for own, theirs in zip(switches(mine.options), switches(shown.options), strict=True)
        if own != theirs
    ]
    if not changed:
        return ways
    options = f"the link’s options ({listed(changed)})"
    return [
        each
        for way in ways
        for each in (
            Keeping(
                f"{way.label}, with its options" if new else "Keep its options",
                replace(way.state, options=shown.options),
                ", and ".join(filter(None, (way.takes, options))),
                ", and ".join(filter(None, (way.replaces, "your party’s options"))),
            ),
            replace(way, label=f"{way.label}, with my options", leaves=options),
        )
    ]


def _has(party: Party, sheet: Character) -> bool:
    """Under its own name, or the numbered one that it was given when it was kept."""
    return any(
        sheet.name in (own.name, own.name.rstrip("0123456789").rstrip())
        and replace(own, name=sheet.name) == sheet
        for own in party.sheets
    )


def _ways(mine: Party, new: tuple[Character, ...]) -> Iterator[Keeping[Party]]:
    if len(mine.sheets) + len(new) <= MAX_SHEETS:
        joined = join(mine, Party(new))
        yield Keeping("Add to my party", joined, _sheets_of(joined.sheets[len(mine.sheets) :]))
    theirs = {name_key(sheet.name): sheet for sheet in new}
    outdated = [sheet for sheet in mine.sheets if name_key(sheet.name) in theirs]
    updated = [theirs.pop(name_key(sheet.name), sheet) for sheet in mine.sheets]
    sheets = (*updated, *(sheet for sheet in new if sheet not in updated))
    if outdated and len(sheets) <= MAX_SHEETS:
        kept = replace(mine, sheets=sheets, chosen=sheets.index(new[0]))
        yield Keeping("Replace by name", kept, _sheets_of(new), _sheets_of(outdated, "your"))


def _sheets_of(sheets: Sequence[Character], whose: str = "the") -> str:
    return f"{whose} sheet{'s' * (len(sheets) > 1)} of {listed(sheet.name for sheet in sheets)}"

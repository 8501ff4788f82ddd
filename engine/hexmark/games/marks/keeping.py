"""How the sheets on a link join the reader's party."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from hexmark.base.named_lists import name_key, unused_name
from hexmark.base.wording import listed
from hexmark.book.options import switches
from hexmark.games.marks.anatomy import ANATOMY
from hexmark.games.marks.rules.party import MAX_SHEETS, Party, check_room, join
from hexmark.games.marks.rules.sheet import NAME_LENGTH, Character
from hexmark.host.contract import Keeping
from hexmark.host.party import ways_to_take


def keeps(mine: Party, shown: Party, kind: str) -> list[Keeping[Party]]:
    """A sheet that the reader has already is not added again."""
    ways = [*_ways(mine, shown, kind)]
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
            replace(
                way,
                label=f"{way.label}, with its options"
                if way.state != mine or way.news
                else "Keep its options",
                state=replace(way.state, options=shown.options),
                takes=", and ".join(filter(None, (way.takes, options))),
                replaces="your party’s options",
            ),
            replace(way, label=f"{way.label}, with my options", leaves=options),
        )
    ]


def _has(party: Party, sheet: Character) -> bool:
    """Under its own name, or the numbered one that it was given when it was kept."""
    return any(
        sheet.name in (own.name, own.name.rstrip("0123456789").rstrip())
        and ANATOMY.parts(replace(own, name=sheet.name)) == ANATOMY.parts(sheet)
        for own in party.sheets
    )


def _ways(mine: Party, shown: Party, kind: str) -> Iterator[Keeping[Party]]:
    """A sheet made from a calculator's numbers is no one, and takes no one's place."""
    if kind not in ("character", "party"):
        new = tuple(sheet for sheet in shown.sheets if not _has(mine, sheet))
        joined = join(mine, Party(new)) if new else mine
        yield Keeping("Add to my party", joined, _sheets_of(joined.sheets[len(mine.sheets) :]))
        return
    sent = [_as_called_here(each, mine) for each in shown.sheets]
    ways = ways_to_take(mine.sheets, sent, ANATOMY, by_name=True)
    if all(len(way.state[0]) > MAX_SHEETS for way in ways):
        check_room(mine, len(ways[0].state[0]) - len(mine.sheets))
    for way in ways:
        sheets, chosen = way.state
        if len(sheets) <= MAX_SHEETS:
            party = replace(mine, sheets=_named_apart(sheets, mine), chosen=chosen)
            yield way.of(mine if sheets == mine.sheets else party)


def _as_called_here(sheet: Character, mine: Party) -> Character:
    """One that goes by another name here, since its own is taken, goes on doing so."""
    own = next((each for each in mine.sheets if sheet.uid and each.uid == sheet.uid), None)
    taken = any(
        each is not own and name_key(each.name) == name_key(sheet.name) for each in mine.sheets
    )
    return replace(sheet, name=own.name) if own and taken else sheet


def _named_apart(sheets: Sequence[Character], mine: Party) -> tuple[Character, ...]:
    named = [*sheets[: len(mine.sheets)]]
    for sheet in sheets[len(named) :]:
        named.append(replace(sheet, name=unused_name(sheet.name, named, NAME_LENGTH)))
    return tuple(named)


def _sheets_of(sheets: Sequence[Character]) -> str:
    names = listed(sheet.name for sheet in sheets)
    return f"the sheet{'s' * (len(sheets) > 1)} of {names}" if sheets else ""

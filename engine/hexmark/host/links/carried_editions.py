"""An edition that the site has not frozen travels in the link, less what a frozen one holds."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from hexmark.base.codec import from_data, to_data
from hexmark.base.errors import Refusal
from hexmark.base.language import tr
from hexmark.book.rulebook import Rulebook
from hexmark.campaign.editions import FetchEdition, edition_name, edition_of, frozen, used_by
from hexmark.campaign.records import reading
from hexmark.campaign.slices import Slice
from hexmark.host.links.fragments import MANGLED, pack, unpack
from hexmark.tables.table_set import TableSet

_MOST_COMPARED = 8


@dataclass(frozen=True)
class Carried:
    changed: TableSet
    # The frozen edition that has the rest, and their ids.
    base: str = ""
    same: tuple[str, ...] = ()


def _beside(whole: TableSet, base: str, kept: TableSet) -> Carried:
    changed = whole.less(kept)
    same = {*whole.tables, *whole.blocks} - {*changed.tables, *changed.blocks}
    return Carried(changed, base, tuple(sorted(same)))


def carried(of: Slice[Any], printed: Rulebook, fetch: FetchEdition) -> str:
    """Today's edition, packed in the shortest way."""
    whole = used_by(of, printed)
    ways = [Carried(whole)]
    bases = [base for name, _, base in (e.rpartition("-") for e in printed.kept) if name == of.name]
    for base in bases[:_MOST_COMPARED]:
        # One that is withdrawn, or out of reach, only leaves the link longer.
        with suppress(Refusal):
            if kept := frozen(edition_name(of.name, base), printed, fetch):
                ways.append(_beside(whole, base, kept))
    return pack(min(map(to_data, ways), key=lambda data: len(str(data))))


def restored(
    of: Slice[Any], edition: str, packed: str, printed: Rulebook, fetch: FetchEdition
) -> TableSet | None:
    """None if the site has lost the frozen edition that it leans on."""
    with reading(tr("This link")):
        sent = from_data(Carried, unpack(packed))
    kept = frozen(edition_name(of.name, sent.base), printed, fetch) if sent.same else TableSet()
    if kept is None:
        return None
    same = set(sent.same)
    tables = {key: each for key, each in kept.tables.items() if key in same}
    blocks = {key: each for key, each in kept.blocks.items() if key in same}
    whole = TableSet({**tables, **sent.changed.tables}, {**blocks, **sent.changed.blocks})
    if edition_of(whole.tables, whole.blocks) != edition:
        raise Refusal(tr(MANGLED))
    return whole

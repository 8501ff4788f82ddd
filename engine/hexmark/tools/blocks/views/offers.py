"""What **Add** offers, narrowed by what has been typed."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from hexmark.base.language import tr
from hexmark.base.searching import Query, folded
from hexmark.blocks.musters import Source, count_and_name, health_column, sources_of
from hexmark.book.turn import OtherTools
from hexmark.tables.model import Table
from hexmark.tools.blocks.by_reference import party
from hexmark.tools.blocks.fights.adding import has_joined
from hexmark.tools.blocks.playing.loading import Loaded
from hexmark.tools.blocks.playing.saved import BlockState

_MOST_SHOWN = 16


@dataclass(frozen=True)
class Offer:
    label: str
    note: str
    action: str
    arguments: Mapping[str, object]


@dataclass(frozen=True)
class Offers:
    found: list[Offer]
    # How many more there are, and how to add what was typed as a copy of its own.
    more: int
    typed: Offer | None


def offers_for(state: BlockState, block: Loaded, campaign: OtherTools | None, typed: str) -> Offers:
    count, name = count_and_name(typed := " ".join(typed.split())[:500])
    sources = sources_of(block.definition.source, block.book)
    sheets = [each for each in sources if not isinstance(each, Table) and each.kind == "sheet"]
    every = [
        *(offer for each in sheets for offer in _characters(each, state, block, campaign)),
        *(offer for each in sources if each not in sheets for offer in _of_source(each, count)),
    ]
    found = Query(name.removesuffix("s")).among(every, lambda each: each.label) if name else every
    # Those that begin with it come first.
    found.sort(key=lambda each: not folded(each.label).startswith(folded(name.removesuffix("s"))))
    plain = {"name": name[:80], "count": count} if count.isdecimal() else {"name": typed[:80]}
    own = Offer(tr("Add “{name}”", name=typed[:80]), "", "add", plain) if typed else None
    if "," in typed and not found:
        own = Offer(tr("Add “{name}”", name=typed[:80]), "", "muster", {"who": typed})
    return Offers(found[:_MOST_SHOWN], max(0, len(found) - _MOST_SHOWN), own)


def _characters(
    sheet: Source, state: BlockState, block: Loaded, campaign: OtherTools | None
) -> Iterator[Offer]:
    copies = party(campaign, block.book, sheet.id)
    waiting = [each for each in copies if not has_joined(state, each.uid)]
    groups = [(each.name, [each.uid]) for each in waiting]
    if waiting[1:]:
        groups.insert(0, (tr("The whole party"), [each.uid for each in waiting]))
    for label, uids in groups:
        yield Offer(label, sheet.title, "bring_characters", {"source": sheet.id, "uids": uids})


def _of_source(source: Source, count: str) -> Iterator[Offer]:
    given, times = {"source": source.id, "count": count}, "" if count == "1" else f"× {count}"
    if not isinstance(source, Table) or source.die:
        yield Offer(source.title, f"{tr('at random')} {times}", "bring", given)
    if isinstance(source, Table):
        health = health_column(source)
        for at, row in enumerate(source.rows):
            figure = f"{source.columns[health]} {row.cells[health]}" if health else ""
            name = row.cells[0].strip("`")
            yield Offer(name, times or figure, "bring", {**given, "name": name, "row": at})

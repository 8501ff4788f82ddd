"""Plays the `map` block."""

from collections.abc import Container, Iterator

from hexmark.base.errors import Fault
from hexmark.blocks.line_faults import noted_at
from hexmark.blocks.musters import check_muster
from hexmark.blocks.running.emphasis import plain
from hexmark.blocks.values import as_data
from hexmark.book.rulebook import Rulebook
from hexmark.host.contract import Player
from hexmark.tables.block_source import BlockSource
from hexmark.tables.rolling import row_summary
from hexmark.tools.blocks.playing.saved import restored
from hexmark.tools.maps.playing.saved import UNPLAYED, MapPlay
from hexmark.tools.maps.reading import map_faults, targets_in, written_map
from hexmark.tools.maps.seen import title_of
from hexmark.tools.maps.tool import map_slice, map_tool, open_map


def _check(
    source: BlockSource, book: Rulebook, broken: Container[str]
) -> tuple[list[Fault], list[Fault]]:
    written, found = written_map(source), list[tuple[int, str]]()
    for place, line in zip(written.plan.places, written.rows, strict=True):
        with noted_at(source.line + line, found):
            for muster in filter(None, map(book.muster, place.calls)):
                check_muster(muster, book)
    return [*map_faults(source, book, broken), *(Fault(source.file, *each) for each in found)], []


def _calls(source: BlockSource, _book: Rulebook) -> list[str]:
    plan = written_map(source).plan
    return [*filter(None, [plan.fill]), *(call for each in plan.places for call in each.calls)]


def _lines(
    source: BlockSource, book: Rulebook, seed: str
) -> Iterator[tuple[dict[str, object], str]]:
    on = open_map(source.id, MapPlay(seed), book)
    for key in on.plan.keys:
        place, card, face = on.place(key), on.land.card(key), on.land.face(key)
        at = on.plan.sheet.checked(place.at) if place else key
        data: dict[str, object] = {"at": at, "name": face.name, "seed": seed}
        said = row_summary([("", ""), *place.key]) if place else ""
        if card:
            values = restored(card.parts, book).values()
            parts = zip((each for each in card.parts if not each.depth), values, strict=False)
            results = {held.name: as_data(each) for held, each in parts if held.role != "value"}
            cells = [(each.name, each.text) for each in card.parts]
            text = plain(card.quote) if on.land.generator else row_summary(cells)
            data |= {"results": results, "text": card.refused or text}
            lines = plain(on.land.text(key, UNPLAYED)).split("\n")
            said = " · ".join(each.removeprefix("- ") for each in lines if each)
        title = title_of(at, *face) + f" ({face.terrain})" * bool(face.name and face.terrain)
        yield data, f"{title}: {said}" if said else title


def _report(source: BlockSource, book: Rulebook, seed: str) -> tuple[list[dict[str, object]], str]:
    lines = [*_lines(source, book, seed)]
    return [data for data, _ in lines], "\n".join(text for _, text in lines)


# It gives its page no words, since that is where a players' link leads.
PLAYER = Player(
    tool=map_tool,
    slice=map_slice,
    check=_check,
    calls=_calls,
    report=_report,
    targets=targets_in,
)

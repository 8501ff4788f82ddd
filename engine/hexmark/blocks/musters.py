"""What a tracker takes its copies from, and who is meant by "3 Rat, d4 Heron"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from hexmark.base.errors import Fault, Refusal
from hexmark.base.language import tr
from hexmark.blocks.names import suggestion
from hexmark.blocks.reading.options import options_in
from hexmark.dice.letters import with_d
from hexmark.dice.notation import is_dice, parse
from hexmark.tables.block_source import BlockSource
from hexmark.tables.library import Library
from hexmark.tables.model import Table, slug
from hexmark.tables.muster_calls import FIGHT, Muster

HEALTH = "HP"
MAX_OF_A_KIND = 100

# A GM's own version of it has a number.
_A_FIGHT = re.compile(rf"{FIGHT}(?:-[0-9]+)?")
_COUNTED = re.compile(r"([0-9]*+[dD][0-9]++\S*+(?: ?[-+] ?[0-9]++)?|[0-9]{1,9}+)(?: ?[x×])? ++(.+)")
_ARTICLE = re.compile(r"^(?:an?|one|the) ", re.IGNORECASE)
_BETWEEN = re.compile(r"(, and |, | and )")

Source = Table | BlockSource


@dataclass(frozen=True)
class MusterGroup:
    # A number, or dice.
    count: str
    source: Source
    # Where the source is a table.
    row: int | None = None

    @property
    def name(self) -> str:
        if isinstance(self.source, Table) and self.row is not None:
            return self.source.rows[self.row].cells[0]
        return self.source.title or self.source.id


def _blocks(book: Library) -> Iterator[BlockSource]:
    return iter({**book.own_blocks, **book.blocks}.values())


def health_column(table: Table) -> int | None:
    places = (table.column(name) for name in (HEALTH, tr(HEALTH), "Hit Points", "Hit Protection"))
    return next((at for at in places if at is not None), None)


def fighters_in(book: Library) -> list[Source]:
    """Every collection with an HP field, and every sheet."""
    tables = (book.find(each.id) for each in _blocks(book) if each.kind == "collection")
    return [
        *(each for each in tables if each and health_column(each)),
        *(each for each in _blocks(book) if each.kind == "sheet"),
    ]


def _from_line(tracker: BlockSource) -> tuple[int, list[str]]:
    options = options_in(tracker.text.split("\n")) if tracker.kind == "tracker" else {}
    line, written = options.get("from", (0, ""))
    return line, [*filter(None, (each.strip("[] ") for each in written.split(",")))]


def source_named(name: str, book: Library) -> Source | None:
    if table := book.find(name) or book.find(slug(name)):
        return table
    titled = (each for each in _blocks(book) if slug(each.title) == slug(name))
    block = book.find_block(slug(name)) or next(titled, None)
    if block and block.kind == "collection":
        return book.find(block.id)
    return block if block and block.kind in ("generator", "sheet") else None


def sources_of(tracker: BlockSource, book: Library) -> list[Source]:
    """What its `from:` lists. A Fight with no such line takes all who can fight."""
    if tracker.kind != "tracker":
        return []
    if names := _from_line(tracker)[1]:
        return [each for name in names if (each := source_named(name, book))]
    return fighters_in(book) if _A_FIGHT.fullmatch(tracker.id) else []


def tracker_taking(source_id: str, book: Library) -> str:
    """The id of the Fight, if it takes from this. Otherwise nothing."""
    fights = (each for each in _blocks(book) if _A_FIGHT.fullmatch(each.id))
    takers = [e.id for e in fights if any(s.id == source_id for s in sources_of(e, book))]
    return min(takers, default="")


def _named(name: str, count: str, sources: list[Source]) -> MusterGroup | None:
    """Three Bog Hounds are three of the Bog Hound."""
    singulars = (name.removesuffix("s"), name.removesuffix("es"), re.sub("ies$", "y", name))
    for spelt in (name, *singulars, re.sub("ves$", "f", name)):
        for source in sources:
            if isinstance(source, Table) and (row := source.named_row(spelt)):
                return MusterGroup(count, source, source.rows.index(row))
        for source in sources:
            is_rolled = source.die if isinstance(source, Table) else source.kind == "generator"
            if is_rolled and slug(spelt) in (source.id, slug(source.title)):
                return MusterGroup(count, source)
    return None


def too_many() -> Refusal:
    return Refusal(tr("At most {most} of a kind can be added at once.", most=MAX_OF_A_KIND))


def count_and_name(words: str) -> tuple[str, str]:
    found = _COUNTED.fullmatch(with_d(words))
    is_count = found and (found[1].isdecimal() or is_dice(found[1]))
    return (words[: found.end(1)], words[found.start(2) :]) if found and is_count else ("1", words)


def check_count(count: str) -> str:
    if not count.isdecimal():
        parse(count)
    elif int(count) > MAX_OF_A_KIND:
        raise too_many()
    return count


def _group(words: str, sources: list[Source]) -> MusterGroup | None:
    count, name = count_and_name(words)
    return (
        _named(words, "1", sources)
        or _named(_ARTICLE.sub("", words), "1", sources)
        or _named(name, check_count(count), sources)
    )


def groups_in(words: str, tracker: BlockSource, book: Library) -> list[MusterGroup]:
    """Refuses a name that the tracker cannot take. A name may itself hold a comma, or "and"."""
    sources, groups = sources_of(tracker, book), list[MusterGroup]()
    if not (tidy := ", ".join(filter(None, (" ".join(e.split()) for e in words.split(","))))):
        raise Refusal(tr("Say who to add, as in “3 Rat, d4 Heron”."))
    # Names, with what stands between each two.
    left = _BETWEEN.split(tidy)
    while left:
        tried = ((n, _group("".join(left[:n]), sources)) for n in (7, 5, 3, 1) if n <= len(left))
        used, group = next((each for each in tried if each[1]), (0, None))
        if not group:
            raise Refusal(_unknown(left[0], tracker, sources))
        groups.append(group)
        del left[: used + 1]
    return groups


def _unknown(words: str, tracker: BlockSource, sources: list[Source]) -> str:
    name = count_and_name(words)[1]
    if not sources:
        return (
            f"{tracker.title} has nothing to take “{name[:60]}” from. "
            "Give it a “from:” line, or give the book a collection with an HP field."
        )
    tables = [each for each in sources if isinstance(each, Table)]
    mend = suggestion(_ARTICLE.sub("", name), (row.cells[0] for e in tables for row in e.rows))
    if not mend and (listed := next((e for e in tables if e.entries and e.columns[1:]), None)):
        mend = " " + tr(
            "{title} lists only those whose {field} follows a label, or is in a line of stats.",
            title=listed.title,
            field=listed.columns[1],
        )
    return tr("{title} knows nobody called “{name}”.", title=tracker.title, name=name[:60]) + mend


def check_muster(muster: Muster, book: Library) -> None:
    if tracker := book.find_block(muster.tracker):
        groups_in(muster.words, tracker, book)


def from_faults(tracker: BlockSource, book: Library) -> Iterator[Fault]:
    line, names = _from_line(tracker)
    for name in names:
        if not source_named(name, book):
            mend = suggestion(slug(name), (*book.blocks, *book.tables))
            cause = f"There is no generator, table, collection or sheet called {name[:60]}.{mend}"
            yield Fault(tracker.file, tracker.line + line, cause)

"""A GM's own pages of blocks, and how each block stands in play."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Annotated

from hexmark.base.errors import Refusal
from hexmark.base.language import tr
from hexmark.base.shapes import Length
from hexmark.blocks.reading.definitions import definition_of
from hexmark.blocks.reading.kin import belongs_to_one
from hexmark.blocks.reading.options import given_id, with_ids_renamed
from hexmark.book.rulebook import Rulebook
from hexmark.book.turn import Turn
from hexmark.tables.block_source import BlockSource
from hexmark.tables.cell_text import with_calls_renamed
from hexmark.tables.model import Table, slug
from hexmark.tables.pipes import split_lines
from hexmark.tables.table_set import TableSet
from hexmark.tools.blocks.playing.loading import Loaded
from hexmark.tools.blocks.playing.saved import BlockState, Handout
from hexmark.tools.blocks.playing.seeding import sample_of
from hexmark.tools.blocks.strays import moved
from hexmark.tools.workshop.page_contents import (
    OwnPage,
    PageText,
    contents_of,
    has_steps,
    read_page,
)

MAX_PAGES = 200


@dataclass(frozen=True)
class Workshop:
    pages: Annotated[Mapping[str, OwnPage], Length(0, MAX_PAGES)] = field(default_factory=dict)
    # By the block's id. One whose block has been edited away is kept.
    plays: Mapping[str, BlockState] = field(default_factory=dict)
    # The page that was saved last.
    latest: str = ""
    # A players' link has this and nothing else.
    handout: Handout | None = None

    def in_use(self, page: str | None, block_id: str) -> tuple[str, str]:
        """The page and the block that are meant by naming either."""
        if key := self.page_of(block_id):
            return key, block_id
        if page is None or page not in self.pages:
            return "", ""
        return page, next(iter(contents_of(self.pages[page].text).blocks), "")

    def page_of(self, block_id: str) -> str:
        """Its key, or nothing."""
        holders = (
            key for key, page in self.pages.items() if block_id in contents_of(page.text).blocks
        )
        return next(holders, "")

    @property
    def strays(self) -> dict[str, BlockState]:
        """The play of blocks that no page has now, or that have joined a sheet."""
        blocks = (e for page in self.pages.values() for e in contents_of(page.text).blocks.values())
        ids = {each.id for each in blocks if not belongs_to_one(each)}
        return {key: each for key, each in self.plays.items() if key not in ids}

    def opened(self, block_id: str, book: Rulebook) -> tuple[BlockState, Loaded]:
        if not (key := self.page_of(block_id)):
            raise Refusal(tr("That is not in your workshop. Save its page first."))
        page = read_page(self.pages[key], book)
        if faults := page.checked[0]:
            raise Refusal(
                tr(
                    "Mend this page first. Line {line}: {cause}",
                    line=faults[0].line,
                    cause=faults[0].cause,
                )
            )
        if not has_steps(source := page.contents.blocks[block_id]):
            raise Refusal(tr("{title} is played in a tool of its own.", title=source.title))
        block = page.loaded(block_id)
        return self.plays.get(block.home.id) or sample_of(block, "ember"), block

    def with_play(self, block_id: str, play: BlockState) -> "Workshop":
        return replace(self, plays={**self.plays, block_id: play})

    def in_force(self, book: Rulebook) -> Rulebook:
        """The book, with every page's blocks and tables there to be called and pinned."""
        tables, blocks = dict[str, Table](), dict[str, BlockSource]()
        for page in self.pages.values():
            own = contents_of(page.text)
            tables = {**page.brought.tables, **tables, **own.tables}
            blocks |= own.blocks
        return replace(book, own_blocks=blocks, workshop_tables=tables)

    def ids_taken(self, book: Rulebook, *, besides: str = "") -> set[str]:
        others = (page for key, page in self.pages.items() if key != besides)
        return {
            *book.blocks,
            *book.retired,
            *(each for page in others for each in contents_of(page.text).blocks),
        }

    def with_page(self, page: OwnPage, key: str = "") -> "Workshop":
        if key not in self.pages and len(self.pages) >= MAX_PAGES:
            raise Refusal(
                tr("The workshop holds at most {most} pages. Delete one first.", most=MAX_PAGES)
            )
        if not key:
            key = next(
                str(n)
                for n in range(len(self.pages) + 1, 2 * MAX_PAGES + 2)
                if str(n) not in self.pages
            )
        return replace(self, pages={**self.pages, key: page}, latest=key)


def title_of(page: OwnPage) -> str:
    return next(
        (each.title for each in contents_of(page.text).blocks.values()), tr("Unfinished page")
    )


def clash(block: BlockSource) -> str:
    return tr(
        "There is already one called {title}. Give this one another title.", title=block.title
    )


def _retitled(
    before: Mapping[str, BlockSource], after: Mapping[str, BlockSource], book: Rulebook
) -> list[tuple[str, str]]:
    """The old and new id of each block that is more like one other than any rival of either is."""

    def likeness(one: BlockSource, other: BlockSource) -> Fraction:
        names = [{*definition_of(each, book).names} for each in (one, other)]
        lines = [{*map(str.strip, each.text.split("\n"))} for each in (one, other)]
        if one.kind != other.kind or not names[0] & names[1]:
            return Fraction()
        return sum((Fraction(len(a & b), len(a | b)) for a, b in (names, lines)), Fraction())

    pairs = {
        (was, now): likeness(before[was], after[now])
        for was in before.keys() - after.keys()
        for now in after.keys() - before.keys()
    }
    return [
        pair
        for pair, score in sorted(pairs.items())
        if score and all(score > pairs[each] for each in pairs if len({*each} & {*pair}) == 1)
    ]


def save(state: Workshop, turn: Turn, *, page: str = "", text: PageText) -> Workshop:
    """A page with faults is saved too, so that nothing typed is lost."""
    if not text.strip():
        raise Refusal(tr("There is nothing to save yet."), "text")
    old, blocks = state.pages.get(page), contents_of(text).blocks
    for taken in sorted(blocks.keys() & state.ids_taken(turn.book, besides=page)):
        raise Refusal(clash(blocks[taken]), "text")
    new = OwnPage(text, old.brought if old else TableSet())
    plays, before = dict(state.plays), contents_of(old.text).blocks if old else {}
    for was, now in _retitled(before, blocks, turn.book):
        if was in plays and now not in plays:
            plays[now] = plays.pop(was)
    turn.log(tr("Saved {title} in the workshop.", title=title_of(new)))
    return replace(state.with_page(new, page), plays=plays)


def delete(state: Workshop, turn: Turn, *, page: str) -> Workshop:
    if not (old := state.pages.get(page)):
        raise Refusal(tr("That page is no longer here."))
    turn.log(tr("Deleted {title} from the workshop.", title=title_of(old)))
    return Workshop(
        {key: each for key, each in state.pages.items() if key != page},
        {key: each for key, each in state.plays.items() if key not in contents_of(old.text).blocks},
    )


def forget_play(state: Workshop, turn: Turn, *, block: str) -> Workshop:
    turn.log(tr("Removed what was left of {block}.", block=block[:80]))
    return replace(state, plays={key: each for key, each in state.plays.items() if key != block})


def put_away(state: Workshop, turn: Turn) -> Workshop:
    turn.log(tr("The players' card is put away."), working=True)
    return replace(state, handout=None)


def with_free_ids(text: str, taken: Collection[str]) -> tuple[str, dict[str, str]]:
    """The page with a number after each title that is taken, and the new id of each."""
    blocks, lines, renames = contents_of(text).blocks, split_lines(text), {}
    for block in (each for each in blocks.values() if each.id in taken):
        stem, title = block.id[:70].rstrip("-"), block.title[:70]
        number = next(
            n
            for n in range(2, len(taken) + len(blocks) + 3)
            if not {f"{stem}-{n}", slug(f"{title} {n}")} & {*taken, *blocks}
        )
        lines[block.line - 1] = f"/// {block.kind} | {title} {number}"
        renames[block.id] = slug(f"{title} {number}")
        if at := given_id(block.text.split("\n"))[0]:
            renames[block.id] = f"{stem}-{number}"
            lines[block.line + at - 1] = f"    id: {renames[block.id]}"
    lines = [with_ids_renamed(line, renames) for line in lines]
    renamed = (
        with_calls_renamed(line, lambda name: renames.get(slug(name), name)) for line in lines
    )
    return "\n".join(renamed) if renames else text, renames


def move_own(state: Workshop, turn: Turn, *, block: str, old: str) -> Workshop:
    shown, to = state.opened(block, turn.book)
    mine = shown if to.definition.sheet else state.plays.get(block, BlockState())
    plays = {key: each for key, each in state.plays.items() if key != old}
    return replace(
        state, plays=plays | {to.home.id: moved(turn, state.strays.get(old), old, mine, to)}
    )

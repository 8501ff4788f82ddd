"""The workshop's editor: the text with its faults, a preview, and samples to judge it by."""

from collections.abc import Generator, Mapping
from dataclasses import dataclass
from itertools import cycle
from typing import Literal

from hexmark.base.errors import Fault, Refusal
from hexmark.base.language import tr
from hexmark.base.wording import mid_sentence
from hexmark.blocks.running.emphasis import plain
from hexmark.blocks.running.inputs import numbered_seeds
from hexmark.book.rulebook import Rulebook
from hexmark.book.turn import Turn
from hexmark.dice.source import Dice
from hexmark.dice.streams import Stream
from hexmark.host.drawing.later import Later
from hexmark.tables.exporters.table_files import as_markdown
from hexmark.tables.pipes import split_lines
from hexmark.tools.blocks.playing.card_text import in_one_line
from hexmark.tools.blocks.playing.loading import Loaded, digest_of, loaded
from hexmark.tools.blocks.playing.saved import BlockState
from hexmark.tools.blocks.playing.seeding import from_seed, sample_of
from hexmark.tools.blocks.views.block_view import block_context
from hexmark.tools.blocks.views.tracker_view import tracker_markdown
from hexmark.tools.blocks.views.view import BlockView
from hexmark.tools.workshop.files import own_version
from hexmark.tools.workshop.own_pages import Workshop, clash, with_free_ids
from hexmark.tools.workshop.page_contents import OwnPage, PageText, ReadPage, has_steps, read_page
from hexmark.tools.workshop.starters import STARTERS

SAMPLES = 20
_FAULTS_LISTED = 20


@dataclass(frozen=True)
class WorkshopView(BlockView):
    tab: Literal["list", "edit", "use", "import"] = "list"
    # The page that is being edited or used, and which of its blocks, if not the first.
    page: str | None = None
    block: str = ""
    # What a new page starts from: a kind of block, or the id of a printed one after "copy:".
    start: str = ""
    # What has been typed, until it is saved.
    text: PageText | None = None
    # The digest of the saved page that the typing began from.
    began: str = ""
    inserting: Literal["", "names", "tables"] = ""
    # Which twenty samples are on show, from 1.
    samples: int = 0


def starting_text(state: Workshop, view: WorkshopView, book: Rulebook) -> str:
    if not view.start and view.page in state.pages:
        return state.pages[view.page or ""].text
    text = tr(STARTERS.get(view.start, STARTERS["generator"]))
    if view.start.startswith("copy:"):
        source = loaded(view.start.removeprefix("copy:"), book).definition.source
        title = tr("My {title}", title=mid_sentence(source.title[:60]))
        text = own_version(source, title, book, state.ids_taken(book))
    return with_free_ids(text, state.ids_taken(book))[0]


def _key(state: Workshop, view: WorkshopView) -> str:
    """That of the page being edited, or nothing for a new one."""
    return "" if view.start or view.page not in state.pages else view.page or ""


def page_in_editor(state: Workshop, view: WorkshopView, book: Rulebook) -> ReadPage:
    text = starting_text(state, view, book) if view.text is None else view.text
    key = _key(state, view)
    return read_page(OwnPage(text, state.pages[key].brought) if key else OwnPage(text), book)


def samples_of(block: Loaded, batch: int) -> Generator[None, None, list[str]]:
    """A tracker's are new copies, each with one of its buttons pressed."""
    own = block.definition.buttons
    block = block.home if block.kind == "move" else block
    lines, buttons = [], cycle([[each] for each in own] or [[]])
    for seed in numbered_seeds(f"sample {batch}", SAMPLES):
        turn = Turn(block.book, Dice(Stream()))
        try:
            state = from_seed(block, turn, seed, presses=next(buttons))
            pressed = " ".join(each.text for each in turn.entries)
            made = state.cards and in_one_line(state.cards[0], block.definition)
            lines.append(
                made or pressed or plain(tracker_markdown(state, block, for_players=False))
            )
        except Refusal as refusal:
            lines.append(refusal.reason)
        yield
    return lines


def editor_context(
    state: Workshop, view: WorkshopView, book: Rulebook, later: Later
) -> Mapping[str, object]:
    key, first = _key(state, view), starting_text(state, view, book)
    page = page_in_editor(state, view, book)
    text = page.page.text
    blocks, taken = page.contents.blocks, state.ids_taken(book, besides=key)
    clashes = [Fault("", each.line, clash(each)) for each in blocks.values() if each.id in taken]
    faults, warnings = [*clashes, *page.checked[0]], page.checked[1]
    source = blocks.get(view.block) or next(iter(blocks.values()), None)
    block = page.loaded(source.id) if source and has_steps(source) else None
    marks = {each.line: "warn" for each in warnings} | {each.line: "bad" for each in faults}
    preview, sample = None, BlockState()
    if block and not page.checked[0]:
        preview = block_context(sample := sample_of(block, "ember"), BlockView(), block, later)
    return {
        "key": key,
        "text": text,
        "changed": split_lines(text) != split_lines(first),
        "overtaken": bool(key and text != first and view.began not in ("", digest_of(first))),
        "lines": [
            (line, marks.get(number, "")) for number, line in enumerate(split_lines(text), 1)
        ],
        "faults": [*((each, "bad") for each in faults), *((each, "warn") for each in warnings)][
            :_FAULTS_LISTED
        ],
        "blocks": [(each.id, each.title) for each in blocks.values()],
        "previewed": source and source.id,
        "preview": preview,
        # On a phone the preview is out of sight, so this much of it stays beside Save.
        "glance": in_one_line(sample.cards[0], block.definition) if block and sample.cards else "",
        "plain_view": BlockView(),
        "samples": later(samples_of, block, view.samples) if preview and view.samples else None,
        "names": list(block.definition.names.values()) if block else [],
        **(_callable(page) if view.inserting == "tables" else {}),
    }


def _callable(page: ReadPage) -> dict[str, object]:
    book, own = page.outer, page.contents
    blocks = {**book.own_blocks, **book.blocks, **own.blocks}
    generators = [key for key, each in blocks.items() if each.kind == "generator"]
    others = {*book.own, *book.workshop_tables, *book.tables, *generators} - {
        *own.tables,
        *own.blocks,
    }
    return {
        "own_tables": list(own.tables),
        "other_tables": sorted(others),
        "borrowed": [
            (each.id, as_markdown(each)) for each in list(page.called.tables.values())[:20]
        ],
    }

"""The workshop, where a GM writes blocks of their own and plays them."""

import binascii
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from typing import Any

from hexmark.base.errors import Refusal
from hexmark.base.features import player_of
from hexmark.base.language import figure, tr, tr_later
from hexmark.base.lineage import Hand
from hexmark.book.notes import Note
from hexmark.book.rulebook import Rulebook
from hexmark.book.turn import Turn
from hexmark.campaign.editions import FetchEdition
from hexmark.campaign.slices import Overlay, Slice
from hexmark.host.contract import Share, Tool
from hexmark.host.drawing.scene import Download, Scene
from hexmark.host.links.making import make_link
from hexmark.tables.block_source import BLOCK_TOOL, BlockSource
from hexmark.tables.importers.decoding import decode
from hexmark.tables.model import slug
from hexmark.tools.blocks.actions import actions_for, texts_in
from hexmark.tools.blocks.party.anatomy import stamped
from hexmark.tools.blocks.playing.loading import digest_of
from hexmark.tools.blocks.playing.saved import BlockState
from hexmark.tools.blocks.strays import offers, printed_strays
from hexmark.tools.blocks.tool import PASSING
from hexmark.tools.blocks.views.block_view import block_context, shown_context
from hexmark.tools.tables.view import Upload
from hexmark.tools.workshop import own_pages
from hexmark.tools.workshop.editor import WorkshopView, editor_context
from hexmark.tools.workshop.files import as_page, from_grammar
from hexmark.tools.workshop.links import LINKS, shares, ways_to_keep
from hexmark.tools.workshop.own_pages import Workshop, title_of, with_free_ids
from hexmark.tools.workshop.page_contents import (
    MAX_PAGE,
    PageText,
    contents_of,
    has_steps,
    read_page,
)
from hexmark.tools.workshop.stray_links import as_workshop_link

WorkshopScene = Scene[Workshop, WorkshopView]


def _import(
    state: Workshop,
    turn: Turn,
    *,
    pasted: PageText = "",
    file: Upload | None = None,
    anyway: bool = False,
) -> Workshop:
    if file and len(file.base64) > 4 * MAX_PAGE:
        raise Refusal(
            tr("A page may have at most {most} characters.", most=figure(MAX_PAGE)), "file"
        )
    try:
        text = decode(binascii.a2b_base64(file.base64)) if file else pasted
    except ValueError:
        raise Refusal(tr("That file could not be read."), "file") from None
    if not contents_of(text[:MAX_PAGE]).blocks:
        text = from_grammar(text, turn.book, accepting=anyway)
    return own_pages.save(state, turn, text=with_free_ids(text, state.ids_taken(turn.book))[0])


def _export(scene: WorkshopScene, *, page: str) -> Download:
    if page not in scene.state.pages:
        raise Refusal(tr("That page is no longer here."))
    read = read_page(scene.state.pages[page], scene.book)
    return Download(f"{slug(title_of(read.page))}.md", "text/markdown", as_page(read))


def _in_use(scene: WorkshopScene) -> Mapping[str, object]:
    state, view = scene.state, scene.view
    key, block_id = state.in_use(view.page, view.block)
    page = read_page(state.pages[key], scene.book)
    context: dict[str, object] = {
        "key": key,
        "blocks": [(each.id, each.title) for each in page.contents.blocks.values()],
        "used": block_id,
        "tool_name": BLOCK_TOOL + block_id,
        "began": digest_of(page.page.text),
        "title": title_of(page.page),
        "faults": page.checked[0],
        "b": None,
        "words": (),
    }
    is_read = not page.checked[0] and has_steps(page.contents.blocks[block_id])
    # A move for one of the book's sheets is played in that sheet's save, so in a tool of its own.
    if is_read and state.page_of(page.loaded(block_id).home.id):
        play, block = state.opened(block_id, scene.book)
        offered = offers(state.strays, play, block)
        context |= {
            "b": block_context(play, view, block, scene.later, offered, scene.campaign, scene.utc),
            "title": block.title,
        }
        context["words"] = block.definition.main.words
    return context


def _listing(scene: WorkshopScene) -> Mapping[str, object]:
    state, book = scene.state, scene.book
    pages = [
        (key, title_of(each), contents_of(each.text).blocks.values())
        for key, each in state.pages.items()
    ]
    return {
        "pages": pages,
        "printed": sorted(book.blocks.values(), key=lambda each: each.title.casefold()),
        "strays": [each for each in state.strays if not state.page_of(each)],
        "lost": [
            (each, each in book.retired)
            for each in printed_strays(scene.campaign, book)
            if each not in book.blocks
        ],
    }


def _context(scene: WorkshopScene) -> Mapping[str, object]:
    state, view = scene.state, scene.view
    if state.handout:
        return {"tab": "handout"}
    if view.tab == "edit":
        return {"tab": "edit", "e": editor_context(state, view, scene.book, scene.later)}
    if view.tab == "use" and state.in_use(view.page, view.block)[0]:
        return {"tab": "use", **_in_use(scene)}
    return {"tab": "import" if view.tab == "import" else "list", **_listing(scene)}


def _shown(scene: WorkshopScene) -> Mapping[str, object] | None:
    state, view = scene.state, scene.view
    with suppress(Refusal):
        play, block = state.opened(state.in_use(view.page, view.block)[1], scene.book)
        return shown_context(play, view, block, scene.campaign)
    return None


def _texts(state: Workshop, _book: Rulebook) -> Iterator[Note]:
    for key, page in state.pages.items():
        view = {"tab": "use", "page": key, "block": ""}
        yield Note(title_of(page), page.text[:100_000], "note", "workshop", tr("Workshop"), view)
        for each in contents_of(page.text).blocks.values():
            place = Note(each.title, "", "card", "workshop", each.title, view | {"block": each.id})
            yield from texts_in(state.plays[each.id], place) if each.id in state.plays else ()


def _redirect(fragment: str, printed: Rulebook, fetch: FetchEdition) -> str:
    if not fragment.startswith("gone="):
        return fragment
    return make_link(TOOL, Share("", as_workshop_link(fragment, printed, fetch)), printed, fetch)


def _stamped(before: Workshop, after: Workshop, hand: Hand) -> Workshop:
    plays = after.plays.items()
    return replace(
        after, plays={k: stamped(before.plays.get(k, BlockState()), e, hand) for k, e in plays}
    )


TOOL: Tool[Workshop, WorkshopView] = Tool(
    name="workshop",
    title=tr_later("Workshop"),
    slice=Slice(
        "workshop",
        Workshop,
        lambda _turn, _seed: Workshop(),
        apart=("pages", "plays"),
        identity="seed",
        overlay=Overlay(Workshop.in_force, lambda state: (state.pages,), optional=True),
        stamp=_stamped,
    ),
    view_type=WorkshopView,
    actions={
        **actions_for(),
        "save": own_pages.save,
        "delete": own_pages.delete,
        "forget_play": own_pages.forget_play,
        "move_here": own_pages.move_own,
        "put_away": own_pages.put_away,
        "import": _import,
    },
    context=_context,
    links=LINKS,
    shares=shares,
    exports={"page": _export},
    for_players=lambda state, view: bool(state.handout or (view.players and view.tab == "use")),
    keeps=ways_to_keep,
    focus=lambda state: {"page": state.latest},
    texts=_texts,
    shown=_shown,
    passing=PASSING,
    rerolls=("reroll",),
    redirect=_redirect,
)


@lru_cache(maxsize=64)
def own_block_tool(source: BlockSource) -> Tool[Any, Any]:
    """One of the workshop's blocks by itself, for the GM's screen."""
    block_id, home = source.id, ("workshop", {"tab": "use", "block": source.id})
    if not has_steps(source):
        tool: Tool[Any, Any] = player_of(source.kind).tool(block_id, source.title)
        # It has no page for a link to lead to. The workshop shares its text.
        return replace(tool, links=(), home=home)

    def pinned(scene: WorkshopScene) -> Mapping[str, object]:
        try:
            play, block = scene.state.opened(block_id, scene.book)
        except Refusal as refusal:
            return {"b": {"problem": refusal.reason}}
        return {
            "b": block_context(play, scene.view, block, scene.later, (), scene.campaign, scene.utc)
        }

    return replace(
        TOOL,
        name=BLOCK_TOOL + block_id,
        title=source.title,
        actions=actions_for(block_id),
        context=pinned,
        links=(),
        texts=None,
        pinned=pinned,
        shown=lambda scene: _shown(replace(scene, view=replace(scene.view, block=block_id))),
        template="blocks",
        home=home,
    )

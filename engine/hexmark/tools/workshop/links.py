"""The workshop's links: a page with all that it calls, and the players' version of a card."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Any

from hexmark.base.errors import Refusal
from hexmark.base.language import tr
from hexmark.base.shapes import Length
from hexmark.blocks.reading.definitions import definition_of
from hexmark.book.turn import Turn
from hexmark.host.contract import Audience, Keeping, LinkKind, Opened, Share
from hexmark.host.drawing.scene import Scene
from hexmark.tables.table_set import portable
from hexmark.tools.blocks.fights.joining import up_to_date
from hexmark.tools.blocks.links import as_text, for_players, players_link
from hexmark.tools.blocks.party.sending import (
    as_play,
    character_kind,
    character_shares,
    ways_to_keep_characters,
)
from hexmark.tools.blocks.party.short_form import CharacterLink
from hexmark.tools.blocks.playing.characters import characters
from hexmark.tools.blocks.playing.saved import BlockState
from hexmark.tools.blocks.playing.secrets import has_secrets
from hexmark.tools.blocks.views.block_view import cards_on_show
from hexmark.tools.workshop.editor import WorkshopView, page_in_editor
from hexmark.tools.workshop.own_pages import Workshop, title_of, with_free_ids
from hexmark.tools.workshop.page_contents import (
    MAX_BLOCKS,
    MAX_TABLES,
    OwnPage,
    ReadPage,
    contents_of,
    has_steps,
    read_page,
    too_many,
)

_KEY = "1"


@dataclass(frozen=True)
class PageLink:
    page: OwnPage
    block: Annotated[str, Length(0, 80)] = ""
    # Left out while it is as the page itself would show it.
    play: BlockState | None = None

    def validate(self) -> None:
        brought = self.page.brought
        if len(brought.tables) > MAX_TABLES or too_many(brought.blocks.values()):
            raise Refusal(
                tr(
                    "A link may call at most {blocks} blocks and {tables} tables.",
                    blocks=MAX_BLOCKS,
                    tables=MAX_TABLES,
                )
            )


def _open_page(link: PageLink, turn: Turn) -> Opened[Workshop]:
    book = turn.book
    text, moved = with_free_ids(link.page.text, Workshop().ids_taken(book))
    brought = link.page.brought
    # What this book has too is not kept twice, and then follows the book's own edits.
    same = portable(
        {key: book.tables[key] for key in brought.tables if key in book.tables},
        {key: book.blocks[key] for key in brought.blocks if key in book.blocks},
    )
    page, block = OwnPage(text, brought.less(same)), moved.get(link.block, link.block)
    for fault in read_page(page, book).checked[0]:
        if "at most" in fault.cause:
            raise Refusal(
                tr(
                    "This link is over a limit, on line {line}. {cause}",
                    line=fault.line,
                    cause=fault.cause,
                )
            )
    state = Workshop({_KEY: page}, {block: link.play} if link.play else {}, _KEY)
    return Opened(state, {"tab": "use", "page": _KEY, "block": block})


def _open_characters(link: CharacterLink, turn: Turn) -> Opened[Workshop]:
    """They are shown on the reader's own copy of their sheet."""
    own: Workshop = turn.campaign.state_of("workshop") if turn.campaign else Workshop()
    if not (key := own.page_of(link.sheet)):
        raise Refusal(
            tr("This character’s sheet is not in your workshop. Ask for the link with its sheet.")
        )
    state = Workshop({_KEY: own.pages[key]}, {link.sheet: as_play(link)}, _KEY)
    return Opened(state, {"tab": "use", "page": _KEY, "block": link.sheet})


LINKS: list[LinkKind[Workshop]] = [
    LinkKind("page", PageLink, (_open_page,), packed=True, uses_tables=False),
    players_link(Workshop),
    character_kind(_open_characters),
]


def _audience(read: ReadPage) -> Audience:
    """A page is sent whole, so a secret in any block of it counts."""
    blocks = (*read.contents.blocks.values(), *read.called.blocks.values())
    return (
        "gm"
        if any(not has_steps(each) or definition_of(each, read.book).secret for each in blocks)
        else ""
    )


def _character_shares(
    party: list[Share[Any]], page: PageLink, audience: Audience
) -> list[Share[Any]]:
    """The short link serves a reader who has the page, as whoever sent the character does."""
    short: list[Share[Any]] = []
    long: list[Share[Any]] = []
    for each in party:
        link = each.payload
        assert isinstance(link, CharacterLink)
        hint = tr("A short link, for someone who has this sheet in their workshop.")
        short.append(replace(each, payload=replace(link, sheet=page.block), hint=hint))
        label = tr("{name}, with the sheet", name=each.label)
        hint = tr("For someone who does not have this sheet yet.")
        whole = replace(page, play=as_play(link))
        long.append(Share(label, whole, hint, audience=audience or each.audience))
    return [*short, *long]


def _ways_for_characters(mine: Workshop, theirs: Workshop) -> list[Keeping[Workshop]]:
    """Where the reader has the sheet already, its characters join theirs."""
    for sheet, play in theirs.plays.items():
        key, sent = mine.page_of(sheet), theirs.page_of(sheet)
        pages = [mine.pages[key], theirs.pages[sent]] if key and sent else []
        if {contents_of(e.text).blocks[sheet].kind for e in pages} == {"sheet"} and characters(
            play
        ):
            ways = ways_to_keep_characters(mine.plays.get(sheet, BlockState()), play)
            kept = [
                each.of(replace(mine.with_play(sheet, each.state), latest=key)) for each in ways
            ]
            if pages[0].text == pages[1].text:
                return [e.of(mine) if e.state.plays == mine.plays else e for e in kept]
            title = title_of(pages[0])
            leaves = tr("the sender’s version of {title}", title=title)
            ids = contents_of(pages[1].text).blocks
            with_page = replace(
                kept[0],
                label=tr("{way}, and take its page", way=kept[0].label),
                state=kept[0].state.with_page(pages[1], key),
                replaces=tr("your own {title}", title=title),
            )
            fits = {*map(mine.page_of, ids)} <= {key, ""}
            return [*(replace(each, leaves=leaves) for each in kept), *[with_page] * fits]
    return []


def shares(scene: Scene[Workshop, WorkshopView]) -> Sequence[Share[Any]]:
    state, view = scene.state, scene.view
    if state.handout:
        return [Share(tr("The players’ version"), state.handout, audience="players")]
    key, block_id = state.in_use(view.page, view.block)
    if view.tab == "edit":
        read = page_in_editor(state, view, scene.book)
        link = PageLink(OwnPage(read.page.text, read.called))
        return [Share(tr("This page"), link, tr("As it is typed now."), audience=_audience(read))]
    if not key:
        return []
    read = read_page(state.pages[key], scene.book)
    link = PageLink(OwnPage(read.page.text, read.called), block_id)
    hint = tr("Its text, with every table that it calls.")
    if read.checked[0] or not has_steps(read.contents.blocks[block_id]):
        return [Share(tr("This page"), link, hint, audience=_audience(read))]
    play, block = state.opened(block_id, scene.book)
    play = up_to_date(play, block, scene.campaign)
    players, secret = for_players(play, view, block), has_secrets(play, block)
    if view.players and view.tab == "use":
        return players
    own: list[Share[Any]] = [
        Share(
            tr("This {kind}", kind=tr(block.kind)),
            link,
            hint,
            audience="gm" if secret else _audience(read),
        )
    ]
    sheet = block.home
    if party := character_shares(play, sheet, scene.postmark, view.sending, view.party):
        sent = _character_shares(party, replace(link, block=sheet.id), _audience(read))
        return sent if view.sending else [*sent, *own, *as_text(players)]
    if block_id in state.plays:
        played = replace(link, play=replace(play, cards=cards_on_show(play, view)))
        own.append(
            replace(
                own[0], label=tr("As it stands"), payload=played, hint=tr("With what is on show.")
            )
        )
    return [*players, *own]


def ways_to_keep(mine: Workshop, theirs: Workshop, _kind: str) -> list[Keeping[Workshop]]:
    if theirs.handout:
        return [Keeping(tr("Keep it"), replace(mine, handout=theirs.handout), tr("this card"))]
    if ways := _ways_for_characters(mine, theirs):
        return ways
    pages = list(theirs.pages.values())
    titles = ", ".join(map(title_of, pages))
    clashing = {mine.page_of(each) for page in pages for each in contents_of(page.text).blocks} - {
        ""
    }
    beside, instead = (
        mine,
        replace(mine, pages={k: v for k, v in mine.pages.items() if k not in clashing}),
    )
    for page in pages:
        ids = contents_of(page.text).blocks
        plays = {key: each for key, each in theirs.plays.items() if key in ids}
        instead = replace(
            instead.with_page(page, min(clashing - instead.pages.keys(), default="")),
            plays={**instead.plays, **plays},
        )
        taken = {each for own in beside.pages.values() for each in contents_of(own.text).blocks}
        text, moved = with_free_ids(page.text, taken)
        renamed = {moved.get(key, key): each for key, each in plays.items()}
        beside = replace(
            beside.with_page(replace(page, text=text)), plays={**beside.plays, **renamed}
        )
    if not clashing:
        return [Keeping(tr("Keep it"), beside, titles)]
    if all(page in mine.pages.values() for page in pages) and instead.plays == mine.plays:
        return []
    replaced = ", ".join(
        tr("your own {title}", title=title_of(mine.pages[key])) for key in sorted(clashing)
    )
    return [
        Keeping(tr("Replace mine"), instead, titles, replaced),
        Keeping(tr("Keep both"), beside, titles),
    ]

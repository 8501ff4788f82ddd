"""A link to a block whose page has gone. The site's 404 page sends it on to the workshop."""

from hexmark.base.errors import Refusal
from hexmark.base.language import tr
from hexmark.book.rulebook import Rulebook
from hexmark.campaign.editions import FetchEdition, used_by
from hexmark.host.contract import Share
from hexmark.host.links.making import make_link, open_link
from hexmark.tools.blocks.tool import block_tool
from hexmark.tools.workshop.files import page_for
from hexmark.tools.workshop.links import PageLink
from hexmark.tools.workshop.tool import TOOL


def as_workshop_link(stray: str, printed: Rulebook, fetch: FetchEdition) -> str:
    """From `gone=ID&` and the block's own link, a link to a page that holds the block."""
    block_id, _, fragment = stray.removeprefix("gone=").partition("&")
    tool = block_tool(block_id, block_id)
    arrival = open_link(tool, fragment, printed, fetch)
    state = arrival.opened.state
    if state.handout:
        return make_link(TOOL, Share("", state.handout), printed, fetch)
    used = used_by(tool.slice, arrival.book)
    if block_id not in used.blocks:
        raise Refusal(tr("This link is to something that the site no longer has."))
    page = page_for(block_id, used)
    return make_link(TOOL, Share("", PageLink(page, block_id, state)), printed, fetch)

"""A link to a block whose page has gone. The site's 404 page sends it on to the workshop."""

from hexmark.base.errors import Refusal
from hexmark.base.language import tr
from hexmark.book.rulebook import Rulebook
from hexmark.campaign.editions import FetchEdition, used_by
from hexmark.host.links.making import open_link
from hexmark.tools.blocks.tool import block_tool
from hexmark.tools.workshop.files import page_for
from hexmark.tools.workshop.links import PageLink


def as_workshop_link(stray: str, printed: Rulebook, fetch: FetchEdition) -> object:
    """From `gone=ID&` and the block's own link, the payload of a page that holds it."""
    block_id, _, fragment = stray.removeprefix("gone=").partition("&")
    tool = block_tool(block_id, block_id)
    arrival = open_link(tool, fragment, printed, fetch)
    state = arrival.opened.state
    if state.handout:
        return state.handout
    used = used_by(tool.slice, arrival.book)
    if block_id not in used.blocks:
        raise Refusal(tr("This link is to something that the site no longer has."))
    page = page_for(block_id, used)
    return PageLink(page, block_id, state)

"""Work for between taps: readies the other tools, so that a link finds them warm, and tidies up."""

import gc
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from importlib import import_module

from hexmark.base.errors import Refusal
from hexmark.host import playing
from hexmark.host.catalogue import CAMPAIGN_TOOLS, catalogue_of
from hexmark.host.drawing.later import Later
from hexmark.host.session import Reply, Request, Session


def _steps(session: Session) -> Iterator[bool]:
    catalogue = catalogue_of(session.printed)
    for name in (*catalogue.names, *CAMPAIGN_TOOLS):
        tool = catalogue.tool(name)
        yield True
        # A damaged save is reported when its tool is opened.
        with suppress(Refusal):
            session.campaign.played(tool.slice).undoable()
            yield True
            playing.view(replace(session, later=Later()), Request("view", name))
        yield True
    for desk in ("host.sharing", "host.across_tools", "tools.campaigns.tool"):
        import_module(f"hexmark.{desk}")
        yield True
    # What start-up made lasts for good. With that set aside, a collection is quick.
    if not gc.get_freeze_count():
        gc.collect()
        gc.freeze()


def warm(session: Session, _request: Request) -> Reply:
    """One short step, since a tap may be waiting behind it."""
    session.warming = session.warming or _steps(session)
    return {"pending": next(session.warming, False)}


def collect(_session: Session, _request: Request) -> Reply:
    """Left to itself, Python lets old states pile up, and wasm memory never shrinks."""
    gc.collect()
    return {}

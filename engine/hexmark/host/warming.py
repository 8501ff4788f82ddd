"""Work for between taps: readies the other tools, so that a link finds them warm, and tidies up."""

import gc
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from importlib import import_module

from hexmark.base.errors import Refusal
from hexmark.base.features import features
from hexmark.host import playing
from hexmark.host.drawing.later import Later
from hexmark.host.requests import Mount, Request
from hexmark.host.session import Reply, Session


def _steps(session: Session) -> Iterator[bool]:
    for name in session.tools.names:
        tool = session.tools.tool(name)
        yield True
        # A damaged save is reported when its tool is opened.
        with suppress(Refusal):
            session.campaign.played(tool.slice).undoable()
            yield True
            playing.view(replace(session, later=Later()), Request("view", Mount(name)))
        yield True
    for name in ("sharing", "keeping"):
        import_module(f"hexmark.host.{name}")
        yield True
    for feature in features():
        for name in ["tool"] if feature.whole_campaigns else feature.operations.values():
            feature.module(name)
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

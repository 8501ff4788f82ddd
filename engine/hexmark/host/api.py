"""The worker's only door: JSON text in, JSON text out."""

from collections.abc import Callable
from copy import copy
from dataclasses import replace
from importlib import import_module

from hexmark.base.codec import from_json, to_json
from hexmark.base.errors import Faults, Refusal
from hexmark.base.features import features, features_by_tool
from hexmark.base.language import speaking
from hexmark.book.rulebook import Rulebook
from hexmark.campaign.campaign import Campaign
from hexmark.host.catalogue import Catalogue
from hexmark.host.drawing.rendering import Renderer
from hexmark.host.requests import NeedData, Request
from hexmark.host.session import Reply, Session, named

# Each operation's module and function, imported on first use to keep start-up short.
_OPERATIONS = {
    "open_campaign": ("opening", "open_campaign"),
    "warm": ("warming", "warm"),
    "collect": ("warming", "collect"),
    "view": ("playing", "view"),
    "act": ("playing", "act"),
    "export": ("playing", "export"),
    "work": ("playing", "work"),
    "undo": ("playing", "step"),
    "redo": ("playing", "step"),
    "share": ("sharing", "share"),
    "open_link": ("sharing", "open_shared"),
    "keep": ("keeping", "keep"),
    "shown": ("showing", "shown"),
}


def _operation(request: Request) -> Callable[[Session, Request], Reply]:
    op, own = request.op, features_by_tool().get(request.mount.tool)
    answerer: object
    if op in ("view", "act", "export") and own and own.whole_campaigns:
        answerer = own.module("tool").TOOL
    elif op not in _OPERATIONS and (folders := [e for e in features() if op in e.operations]):
        answerer = folders[0].module(folders[0].operations[op])
    else:
        name, op = named("operation", _OPERATIONS, op)
        answerer = import_module(f"hexmark.host.{name}")
    operation: Callable[[Session, Request], Reply] = getattr(answerer, op)
    return operation


class Engine:
    def __init__(self, book: Rulebook, renderer: Renderer) -> None:
        self._session = Session(Catalogue(book), renderer)

    def handle(self, text: str) -> str:
        with speaking(self._session.printed.language):
            return self._handle(text)

    def _handle(self, text: str) -> str:
        """A request either happens whole, or changes nothing."""
        request = Request.from_data(from_json(text))
        if request.op == "export":
            request = request.redirected()
        session = copy(self._session)
        try:
            reply = _operation(request)(session, request)
        except NeedData as need:
            return to_json({"need": need.args[0]})
        except Refusal as refusal:
            faults = [*map(str, refusal.faults)] if isinstance(refusal, Faults) else []
            return to_json({"error": refusal.reason, "field": refusal.field, "faults": faults})

        writes = dict(session.other_writes)
        if isinstance(session.opened, Campaign) and session.opened.writes:
            writes[session.campaign_id] = session.opened.writes
            session.opened = replace(session.opened, writes={})
        session.other_writes = {}
        self._session = session
        return to_json(reply | {"writes": writes} if writes else reply)

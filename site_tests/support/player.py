"""Plays through the engine's one door, standing in for the page, the worker and its storage."""

import json
from base64 import b64encode
from functools import cache

from hexmark.base.errors import Refusal
from hexmark.campaign.campaign import Played
from hexmark.host.api import Engine
from hexmark.host.catalogue import catalogue_of

SITE = "https://example.org/rules/"


@cache
def _shared_renderer():
    # Imported late, since this module also runs in Pyodide, where there is no builder.
    from hexmark_site.rendering.first_views import site_renderer

    return site_renderer()


class Player:
    def __init__(
        self, book, *, stored=None, editions=None, renderer=None, seed="test", sample_seed="ember"
    ):
        # With none, a first campaign takes one of its own.
        self.sample_seed = sample_seed
        renderer = renderer or _shared_renderer()
        self.book, self.renderer, self.seed = book, renderer, seed
        self.engine = Engine(book, renderer)
        # Records by campaign id, and the data of kept editions by name.
        self.stored = {} if stored is None else stored
        self.editions = editions or {}
        self.views = {}
        self.scratches = set()
        self.requests = 0
        self.unreadable = False
        self.switch("")

    def switch(self, campaign):
        opening = {"name": campaign, "sample_seed": self.sample_seed}
        self.campaign = self.send("open_campaign", **opening)["opened"]

    def reloaded(self, book=None):
        """A new engine on the same storage."""
        player = Player(
            book or self.book, stored=self.stored, editions=self.editions, renderer=self.renderer
        )
        player.requests = self.requests
        return player

    def _supply(self, need):
        kind, _, name = need.partition("/")
        if self.unreadable:
            return None
        if kind == "heads":
            return {
                campaign: {key: records[key] for key in ("head", "deleted") if key in records}
                for campaign, records in self.stored.items()
            }
        return (self.editions if kind == "edition" else self.stored).get(name)

    def send(self, op, tool="", view=None, **fields):
        """One request, as the page would make it. A refusal is raised."""
        self.requests += 1
        request = {
            "op": op,
            "tool": tool,
            "view": self.views.get(tool, {}) | (view or {}),
            "scratch": tool in self.scratches,
            "now": "2026-03-14T19:30",
            "utc": "2026-03-14T19:30",
            "entropy": f"{self.seed}{self.requests}",
            "supplied": {},
            **fields,
        }
        while "need" in (reply := json.loads(self.engine.handle(json.dumps(request)))):
            request["supplied"][reply["need"]] = self._supply(reply["need"])
        if "error" in reply:
            raise Refusal(reply["error"], reply["field"])
        for campaign, writes in reply.get("writes", {}).items():
            records = {**self.stored.pop(campaign, {}), **(writes or {})}
            if writes is not None:
                self.stored[campaign] = {
                    key: text for key, text in records.items() if text is not None
                }
        if "view" in reply:
            as_sent = {name: request["view"][name] for name in reply.get("as_sent", ())}
            self.views[tool] = reply["view"] | as_sent
        if "switch" in reply:
            self.switch(reply["switch"])
        return reply

    def act(self, tool, action, /, *, dice=None, view=None, then_roll=False, **args):
        """With `dice`, every roll is typed in, and the reply has "ask" if they are too few."""
        typed = [face if face is None else str(face) for face in dice or ()]
        ask = dice is not None and not then_roll
        return self.send("act", tool, view, name=action, args=args, typed=typed, ask=ask)

    def html(self, tool, **view):
        """The tool as it is drawn once its slow sums are in."""
        while (reply := self.send("view", tool, view)).get("pending"):
            while self.send("work", tool)["pending"]:
                pass
        return reply["html"]

    def tool(self, name):
        return catalogue_of(self.book).tool(name)

    def _campaign(self, tool):
        session = self.engine._session
        return session.scratches[tool].campaign if tool in self.scratches else session.campaign

    def state(self, tool):
        return self._campaign(tool).played(self.tool(tool).slice).state

    def put(self, tool, state):
        """Start from this state."""
        self._campaign(tool).slices[self.tool(tool).slice.name] = Played(state)

    def export(self, tool, name, /, **args):
        return self.send("export", tool, name=name, args=args)["download"]

    def restore(self, backup):
        """From a backup's bytes, or its data."""
        content = backup if isinstance(backup, bytes) else json.dumps(backup).encode()
        file = {"name": "backup.json", "base64": b64encode(content).decode()}
        return self.act("campaigns", "restore", file=file)

    def share_labels(self, tool):
        return self.send("share", tool, args={"site": SITE})["labels"]

    def share(self, tool, label=None):
        """The fragment of the link with this label, or of the first."""
        choice = self.share_labels(tool).index(label) if label else 0
        link = self.send("share", tool, args={"site": SITE, "choice": choice})["link"]
        return link.partition("#")[2]

    def open_link(self, tool, fragment):
        """Show a link in a scratch campaign, and return its figures, as text."""
        reply = self.send("open_link", tool, args={"fragment": fragment})
        if "bad_link" in reply:
            raise Refusal(reply["bad_link"])
        self.scratches.add(tool)
        return reply["figures"]

    def keep(self, tool):
        self.send("keep", tool)
        self.close_link(tool)

    def close_link(self, tool):
        self.scratches.discard(tool)
        self.views.pop(tool, None)

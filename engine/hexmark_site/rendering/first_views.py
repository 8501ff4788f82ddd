"""Runs the engine at build time, for each tool's first view and each worked example."""

from typing import Any

from jinja2 import FileSystemBytecodeCache

from hexmark.base.codec import from_json, to_json
from hexmark.base.errors import Refusal
from hexmark.book.rulebook import Rulebook
from hexmark.host.api import Engine
from hexmark.host.drawing.rendering import Renderer
from hexmark.host.opening import FIRST_SAMPLE_SEED
from hexmark_site.features import template_loader
from hexmark_site.paths import user_cache


def site_renderer() -> Renderer:
    renderer = Renderer(template_loader())
    cache = user_cache() / "templates"
    cache.mkdir(parents=True, exist_ok=True)
    renderer.environment.bytecode_cache = FileSystemBytecodeCache(str(cache))
    return renderer


class FirstViews:
    def __init__(self, book: Rulebook, renderer: Renderer) -> None:
        self._engine = Engine(book, renderer)
        self._ask("open_campaign", sample_seed=FIRST_SAMPLE_SEED)

    def _ask(self, op: str, **fields: object) -> Any:
        request = {"op": op, "entropy": "build", "supplied": {"heads": {}}, **fields}
        reply = from_json(self._engine.handle(to_json(request)))
        if reason := reply.get("error") or reply.get("bad_link"):
            raise Refusal(reason)
        return reply

    def html(self, tool: str, root: str) -> str:
        while (reply := self._ask("view", tool=tool, root=root)).get("pending"):
            while self._ask("work", tool=tool)["pending"]:
                pass
        return str(reply["html"])

    def figures(self, tool: str, fragment: str) -> dict[str, str]:
        return dict(self._ask("open_link", tool=tool, args={"fragment": fragment})["figures"])

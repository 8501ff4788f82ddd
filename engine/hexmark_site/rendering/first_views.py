"""Runs the engine at build time, for each tool's first view and each worked example."""

from pathlib import Path
from typing import Any

from jinja2 import FileSystemBytecodeCache

from hexmark.base.codec import from_json, to_json
from hexmark.base.errors import Refusal
from hexmark.base.language import cached_by_language
from hexmark.book.rulebook import Rulebook
from hexmark.host.api import Engine
from hexmark.host.catalogue import catalogue_of
from hexmark.host.contract import Share
from hexmark.host.drawing.rendering import Renderer
from hexmark.host.links.making import make_link
from hexmark.host.opening import FIRST_SAMPLE_SEED
from hexmark_site.features import template_loader
from hexmark_site.paths import user_cache


def site_renderer() -> Renderer:
    cache = user_cache() / "templates"
    cache.mkdir(parents=True, exist_ok=True)
    return _renderer(cache)


@cached_by_language(4)
def _renderer(cache: Path) -> Renderer:
    renderer = Renderer(template_loader())
    renderer.environment.bytecode_cache = FileSystemBytecodeCache(str(cache))
    return renderer


def site_parts() -> Any:
    return site_renderer().environment.get_template("site/blocks.html").module


class FirstViews:
    def __init__(self, book: Rulebook) -> None:
        self._book, self._engine = book, Engine(book, site_renderer())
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

    def text_frame(self, name: str, root: str) -> str:
        """The tool as a link of only text opens it, less the text. Most tools have no such link."""
        if not (tools := catalogue_of(self._book)).has_tool(name):
            return ""
        tool = tools.tool(name)
        for kind in (each for each in tool.links if each.only_text):
            blank = Share[Any]("", kind.payload_type(title="", text=""))
            args = {"fragment": make_link(tool, blank, self._book, lambda _name: None)}
            return str(self._ask("open_link", tool=name, root=root, args=args)["html"])
        return ""

    def figures(self, tool: str, fragment: str) -> dict[str, str]:
        return dict(self._ask("open_link", tool=tool, args={"fragment": fragment})["figures"])

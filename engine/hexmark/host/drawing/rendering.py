"""Renders the one set of templates, at build time and in the browser alike."""

from collections.abc import Mapping

from jinja2 import BaseLoader, StrictUndefined

from hexmark.base.codec import to_json
from hexmark.base.escaping import escape_markdown
from hexmark.book.journal import Entry
from hexmark.book.options import switches
from hexmark.dice.chances import percent
from hexmark.dice.symbols import SYMBOLS
from hexmark.host.drawing.light_markdown import light, light_export, light_inline
from hexmark.host.drawing.quick_jinja import QuickEnvironment
from hexmark.host.drawing.tappable import tappable, with_tappable_dice
from hexmark.host.drawing.translating import MARKS

FILTERS = {
    "tappable": tappable,
    "with_tappable_dice": with_tappable_dice,
    "light": light,
    "light_export": light_export,
    "light_inline": light_inline,
    "json": to_json,
    "percent": percent,
    "md": escape_markdown,
    "switches": switches,
}


class Renderer:
    """Templates are autoescaped, except `*.md` ones, which pass text through the `md` filter."""

    def __init__(self, loader: BaseLoader) -> None:
        # What the shared macros need to know of the view that is being drawn.
        self.root = ""
        self.anchors: Mapping[str, str] = {}
        self.latest: tuple[Entry, ...] = ()

        self.environment = QuickEnvironment(
            loader=loader,
            autoescape=lambda name: not (name or "").endswith(".md"),
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        self.environment.filters.update(FILTERS)
        self.environment.globals.update(
            MARKS,
            href=self._href,
            site_url=lambda path: self.root + path,
            latest=lambda: self.latest,
            SYMBOLS=SYMBOLS,
        )

    def _href(self, anchor: str) -> str:
        return self.root + self.anchors[anchor] if anchor in self.anchors else ""

    def __call__(self, template: str, context: Mapping[str, object]) -> str:
        return self.environment.get_template(template).render(context)

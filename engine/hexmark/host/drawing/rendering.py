"""Renders the one set of templates, at build time and in the browser alike."""

from collections.abc import Callable, Mapping, MutableMapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from jinja2 import BaseLoader, Environment, StrictUndefined

from hexmark.base.codec import to_json
from hexmark.base.escaping import escape_markdown
from hexmark.base.features import declared_symbols
from hexmark.book.journal import Entry
from hexmark.book.options import switches
from hexmark.dice.chances import percent
from hexmark.host.drawing.light_markdown import light, light_export, light_inline
from hexmark.host.drawing.regions import Canvas
from hexmark.host.drawing.tappable import tappable, with_tappable_dice
from hexmark.host.drawing.translating import MARKS
from hexmark.tables.muster_calls import Muster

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


@dataclass(frozen=True)
class Surroundings:
    """What `site_url`, `href`, `latest`, `fights` and `region` give to a template."""

    # The way from the page to the site's root, and from there to each rule and table.
    root: str = ""
    anchors: Mapping[str, str] = field(default_factory=dict)
    # What the last action said.
    latest: tuple[Entry, ...] = ()
    # Those that a text names, which came of the table or the block with this id.
    fights: Callable[[str, str], Sequence[Muster]] = lambda _text, _source: ()
    # With none, as in a file, a region is only its macro.
    canvas: Canvas | None = None

    def href(self, anchor: str) -> str:
        return self.root + self.anchors[anchor] if anchor in self.anchors else ""


NOWHERE = Surroundings()


class _Environment(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Jinja's own is a chain of mappings, which every import and include would walk."""
        return {**self.globals, **(d or {})}


class Renderer:
    """Templates are autoescaped, except `*.md` ones, which pass text through the `md` filter."""

    def __init__(self, loader: BaseLoader) -> None:
        # Those of the call in progress. An imported macro sees no context, so it asks for them.
        self._at = NOWHERE
        self.environment = _Environment(
            loader=loader,
            autoescape=lambda name: not (name or "").endswith(".md"),
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
            cache_size=-1,
        )
        self.environment.filters.update(FILTERS)
        self.environment.globals.update(
            MARKS,
            href=lambda anchor: self._at.href(anchor),
            site_url=lambda path: self._at.root + path,
            latest=lambda: self._asked().latest,
            fights=lambda text, source: self._asked().fights(text, source),
            region=self._region,
            SYMBOLS=declared_symbols(),
        )

    def _asked(self) -> Surroundings:
        if self._at.canvas:
            self._at.canvas.unsteady = True
        return self._at

    def _region(self, key: str, macro: Callable[..., str], *given: object) -> str:
        at, draw = self._at, partial(macro, *given)
        if not (key and at.canvas):
            return draw()
        # Markup equals its text, and True equals 1, but they are not drawn alike.
        return at.canvas.region(key, (macro, at.root, [*map(type, given)], given), draw)

    def __call__(
        self, template: str, context: Mapping[str, object], at: Surroundings = NOWHERE
    ) -> str:
        outer, self._at = self._at, at
        try:
            return self.environment.get_template(template).render(context)
        finally:
            self._at = outer

"""Has Pelican write the pages that have been rendered and checked."""

import tempfile
from collections.abc import Mapping, Sequence
from contextlib import redirect_stdout
from io import StringIO
from pathlib import Path
from typing import Any

from jinja2 import FileSystemBytecodeCache
from pelican import Pelican, signals
from pelican.generators import Generator
from pelican.settings import read_settings

from hexmark.host.drawing.rendering import FILTERS
from hexmark.host.drawing.translating import MARKS
from hexmark_site.compiling.navigation import folder_of
from hexmark_site.paths import THEME, user_cache
from hexmark_site.rendering.rendered_page import RenderedPage
from hexmark_site.site.signposts import Signposts


class RenderedPagesGenerator(Generator):  # type: ignore[misc]
    def generate_output(self, writer: Any) -> None:
        template = self.get_template("site/page")
        for number, (page, ways) in enumerate(self.settings["RENDERED"]()):
            writer.write_file(f"{number}.html", template, {}, page=page, ways=ways)


def _generator(_: Pelican) -> type:
    return RenderedPagesGenerator


def register() -> None:
    signals.get_generators.connect(_generator)


def write_pages(
    pages: Sequence[tuple[RenderedPage, Signposts]], site: Mapping[str, object]
) -> list[bytes]:
    (compiled := user_cache() / "templates").mkdir(parents=True, exist_ok=True)
    feeds = ("FEED_ALL", "CATEGORY_FEED", "TRANSLATION_FEED", "AUTHOR_FEED")
    with tempfile.TemporaryDirectory() as scratch, redirect_stdout(StringIO()):
        settings = {
            "PATH": scratch,
            "OUTPUT_PATH": scratch,
            "THEME": str(THEME),
            "PLUGINS": [__name__],
            # Behind a function, since Pelican copies its settings.
            "RENDERED": lambda: pages,
            **{f"{kind}_PATHS": [] for kind in ("PAGE", "ARTICLE", "STATIC", "THEME_STATIC")},
            "DIRECT_TEMPLATES": [],
            "TIMEZONE": "UTC",
            "SITEURL": "",
            "JINJA_ENVIRONMENT": {
                **dict.fromkeys(("autoescape", "trim_blocks", "lstrip_blocks"), True),
                "auto_reload": False,
                "bytecode_cache": FileSystemBytecodeCache(str(compiled), "pelican-%s"),
            },
            "JINJA_FILTERS": FILTERS,
            "JINJA_GLOBALS": {**MARKS, "site": site, "folder_of": folder_of},
            **{f"{feed}_{kind}": None for feed in feeds for kind in ("ATOM", "RSS")},
        }
        Pelican(read_settings(override=settings)).run()
        return [Path(scratch, f"{number}.html").read_bytes() for number in range(len(pages))]

"""Has Pelican write the pages that have been rendered and checked."""

import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from pelican import Pelican, signals
from pelican.readers import BaseReader
from pelican.settings import read_settings

from hexmark.host.drawing.rendering import FILTERS
from hexmark.host.drawing.translating import MARKS
from hexmark_site.compiling.navigation import folder_of
from hexmark_site.paths import THEME
from hexmark_site.rendering.first_views import site_renderer
from hexmark_site.rendering.rendered_page import RenderedPage


class RenderedPageReader(BaseReader):  # type: ignore[misc]
    def read(self, source_path: str) -> tuple[str, dict[str, object]]:
        page = self.settings["RENDERED"]()[Path(source_path)]
        source = page.source
        return "", {
            "title": source.title,
            "summary": page.summary,
            "slug": source.url or "index",
            "url": source.url,
            "save_as": f"{source.url}index.html",
            "template": "site/page",
            "rendered": page,
        }


def _add_reader(readers: Any) -> None:
    for path in readers.settings["RENDERED"]():
        readers.reader_classes[path.suffix[1:]] = RenderedPageReader


def register() -> None:
    signals.readers_init.connect(_add_reader)


def write_pages(pages: Sequence[RenderedPage], folder: Path, site: Mapping[str, object]) -> None:
    # Pelican reads a file for each page, and a page that the builder supplies has none.
    with tempfile.TemporaryDirectory() as scratch:
        stubs = Path(scratch).resolve()
        by_path = {stubs / f"{number}.md": page for number, page in enumerate(pages)}
        for path in by_path:
            path.touch()
        _run_pelican(stubs, by_path, folder, site)
    environment = site_renderer().environment
    (folder / "404.html").write_bytes(
        environment.get_template("site/404.html").render(site=site).encode()
    )
    # Pelican logs a page that it cannot write and carries on.
    for page in pages:
        if not (folder / page.source.url / "index.html").is_file():
            raise RuntimeError(f"Pelican did not write {page.source.file}.")


def _run_pelican(
    stubs: Path, by_path: Mapping[Path, object], folder: Path, site: Mapping[str, object]
) -> None:
    feeds = ("FEED_ALL", "CATEGORY_FEED", "TRANSLATION_FEED", "AUTHOR_FEED")
    settings = {
        "PATH": str(stubs),
        "OUTPUT_PATH": str(folder),
        "THEME": str(THEME),
        "PLUGINS": [__name__],
        # Behind a function, since Pelican copies its settings.
        "RENDERED": lambda: by_path,
        "PAGE_PATHS": [""],
        "ARTICLE_PATHS": [],
        "STATIC_PATHS": [],
        "THEME_STATIC_PATHS": [],
        "DIRECT_TEMPLATES": [],
        "IGNORE_FILES": [],
        "FORMATTED_FIELDS": [],
        "TIMEZONE": "UTC",
        "SITEURL": "",
        "JINJA_ENVIRONMENT": {"autoescape": True, "trim_blocks": True, "lstrip_blocks": True},
        "JINJA_FILTERS": FILTERS,
        "JINJA_GLOBALS": {**MARKS, "site": site, "folder_of": folder_of},
        **{f"{feed}_{kind}": None for feed in feeds for kind in ("ATOM", "RSS")},
    }
    Pelican(read_settings(override=settings)).run()

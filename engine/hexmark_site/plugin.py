"""Has Pelican write the pages that have been set and checked."""

import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pelican import Pelican, signals
from pelican.readers import BaseReader
from pelican.settings import read_settings

from hexmark.views.rendering import FILTERS
from hexmark_site.pages.first_views import site_renderer
from hexmark_site.pages.navigation import folder_of
from hexmark_site.pages.search import headings
from hexmark_site.paths import THEME
from hexmark_site.proofs import Proofs


class ProofReader(BaseReader):  # type: ignore[misc]
    def read(self, source_path: str) -> tuple[str, dict[str, object]]:
        proof = self.settings["PROOFS"]()[Path(source_path)]
        source = proof.page.source
        return proof.html, {
            "title": source.title,
            "summary": proof.summary,
            "slug": source.url or "index",
            "url": source.url,
            "save_as": f"{source.url}index.html",
            "template": "site/page",
            "proof": proof,
        }


def _add_reader(readers: Any) -> None:
    for path in readers.settings["PROOFS"]():
        readers.reader_classes[path.suffix[1:]] = ProofReader


def register() -> None:
    signals.readers_init.connect(_add_reader)


def write_pages(proofs: Proofs, folder: Path, site: Mapping[str, object]) -> None:
    # Pelican reads a file for each page, and a page that the builder supplies has none.
    with tempfile.TemporaryDirectory() as scratch:
        stubs = Path(scratch).resolve()
        by_path = {stubs / f"{number}.md": page for number, page in enumerate(proofs.pages)}
        for path in by_path:
            path.touch()
        _run_pelican(stubs, by_path, folder, site)
    environment = site_renderer().environment
    (folder / "404.html").write_bytes(
        environment.get_template("site/404.html").render(site=site).encode()
    )
    # Pelican logs a page that it cannot write and carries on.
    for page in proofs.pages:
        if not (folder / page.page.source.url / "index.html").is_file():
            raise RuntimeError(f"Pelican did not write {page.page.source.file}.")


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
        "PROOFS": lambda: by_path,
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
        "JINJA_GLOBALS": {"site": site, "headings": headings, "folder_of": folder_of},
        **{f"{feed}_{kind}": None for feed in feeds for kind in ("ATOM", "RSS")},
    }
    Pelican(read_settings(override=settings)).run()

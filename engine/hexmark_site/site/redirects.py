"""Leaves a page at each address that a page once had, which leads on to the new one."""

from collections.abc import Iterable
from urllib.parse import quote

from hexmark_site.reading.sources import Source
from hexmark_site.rendering.first_views import site_renderer


def redirects(sources: Iterable[Source]) -> dict[str, bytes]:
    render = site_renderer()
    return {
        old if old.endswith(".html") else f"{old}index.html": render(
            "site/redirect.html",
            {
                "title": source.title,
                "address": ("../" * old.count("/") or "./") + quote(source.url),
            },
        ).encode()
        for source in sources
        for old in source.old_urls
    }

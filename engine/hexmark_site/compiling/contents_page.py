"""Writes the home page of a book that has none."""

import json
import re
from collections.abc import Iterator, Sequence
from urllib.parse import quote

from hexmark_site.compiling.page_tree import Branch, PageTree
from hexmark_site.reading.old_site import OldSite
from hexmark_site.reading.sources import Source
from hexmark_site.reading.titles import name_as_title


def contents_page(pages: Sequence[Source], site: OldSite) -> str:
    """The pages as the menu nests them: those on their own, and then a heading for each group."""
    name = site.title or name_as_title(site.name)
    settings = {"title": name, "summary": "A rulebook you can play from."}
    branches = PageTree(pages).branches
    lines = ["---", json.dumps(settings, ensure_ascii=False), "---"]
    lines += _listed([branch for branch in branches if not branch.children])
    for branch in (branch for branch in branches if branch.children):
        lines += ["", f"## {_named(branch)}", "", *_listed(branch.children)]
    return "\n".join(lines)


def _listed(branches: Sequence[Branch]) -> Iterator[str]:
    for branch in branches:
        yield f"- {_named(branch)}"
        yield from (f"  {line}" for line in _listed(branch.children))


def _named(branch: Branch) -> str:
    title = _escaped(branch.title)
    return f"[{title}](/{quote(branch.url)})" if branch.page else title


def _escaped(text: str) -> str:
    return re.sub(r"[\\`*_\[\]{}<>&%~=]", lambda mark: f"&#{ord(mark[0])};", " ".join(text.split()))

"""The book's own order and labels: mkdocs.yml, SUMMARY.md, _sidebar.md and _category_.json."""

import posixpath
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import PurePosixPath
from urllib.parse import unquote

from hexmark_site.markdown.document import Document
from hexmark_site.reading.link_targets import Targets, withheld_targets
from hexmark_site.reading.old_site import OldSite, listed
from hexmark_site.reading.sources import INDEX_NAMES, UNORDERED, Heading, Source
from hexmark_site.reading.titles import heading_words

LISTS_OF_CONTENTS = ("SUMMARY.md", "_sidebar.md")
CATEGORY_FILES = ("_category_.json", "_category_.yml", "_category_.yaml")

_LINK = re.compile(
    r"\[((?:[^\[\]]|\[[^\[\]]*+\])*+)\]\(\s*+(?:<([^<>]*+)>|([^()]*?))(?: +['\"].*)?\)"
)
_MOST_ENTRIES, _DEEPEST = 100_000, 20


@dataclass(frozen=True)
class ContentsEntry:
    depth: int
    label: str
    # None for a heading.
    link: str | None


def entries_of_nav(nav: object) -> list[ContentsEntry]:
    entries: list[ContentsEntry] = []

    def read(items: object, depth: int) -> None:
        for item in listed(items) if depth < _DEEPEST else ():
            for label, held in item.items() if isinstance(item, dict) else [("", item)]:
                if len(entries) > _MOST_ENTRIES:
                    return
                is_link = isinstance(held, str)
                entries.append(
                    ContentsEntry(depth, heading_words(str(label)), held if is_link else None)
                )
                read([] if is_link else held, depth + 1)

    read(nav, 0)
    return entries


def is_a_list(document: Document) -> bool:
    """A SUMMARY.md may be a page of prose, like any other."""
    texts = [token.content for token in document.tokens if token.type == "inline"]
    return 4 * sum(len(_LINK.sub("", text).split()) > 8 for text in texts) < len(texts)


def entries_in(document: Document, folder: str) -> Iterator[ContentsEntry]:
    """A heading opens a part, and a rule ends one."""
    depth, in_part = 0, False
    for at, token in enumerate(document.tokens):
        depth += token.nesting * token.type.startswith("list_item")
        in_part = in_part and token.type != "hr"
        if token.type != "inline":
            continue
        above = document.tokens[at - 1]
        if above.type == "heading_open" and not depth and not _LINK.search(token.content):
            in_part = True
            yield ContentsEntry(0, heading_words(token.content), None)
            continue
        level = max(depth - 1, 0) + in_part
        for link in (links := [*_LINK.finditer(token.content)]):
            path = unquote((link[2] or link[3] or "").removeprefix("#/")).partition("#")[0]
            inside = posixpath.join(folder, path.partition("?")[0].lstrip("/"))
            yield ContentsEntry(level, heading_words(link[1]), inside if path else None)
        if depth and not links:
            yield ContentsEntry(level, heading_words(token.content), None)


def in_listed_order(
    sources: Sequence[Source], entries: Sequence[ContentsEntry], withheld: Mapping[str, str]
) -> list[Source]:
    """What is listed under a withheld or missing page moves up, so that its label is not shown."""
    pages = {source.path.as_posix(): source for source in sources}
    targets, private = Targets(sources, ()), withheld_targets(withheld)
    top = Source("", PurePosixPath("index.md"), "")
    above: list[tuple[int, Heading]] = []
    for place, entry in enumerate(entries):
        above = [each for each in above if each[0] < entry.depth]
        if entry.link is None:
            above.append((entry.depth, Heading(place, entry.label)))
            continue
        path = None if private.has_beside(entry.link, top) else targets.linked(entry.link, top)
        if not path or (page := pages[path]).under is not None:
            continue
        label = entry.label
        opens = above and above[-1][1] == Heading(place - 1, above[-1][1].label)
        if opens and not label and page.path.stem.lower() in INDEX_NAMES and page.path.parent.name:
            # As in Material for MkDocs, an index that opens a section stands for it.
            depth, heading = above.pop()
            entry, label = replace(entry, depth=depth), heading.label
        named = (
            page.setting("title") or page.heading or (not page.path.parent.name and page.is_index)
        )
        pages[path] = replace(
            page,
            title=page.title if named or not label else label,
            label=label,
            under=tuple(heading for _, heading in above),
            order=place * min(1, UNORDERED / len(entries))
            if page.order == UNORDERED
            else page.order,
        )
        above.append((entry.depth, Heading(place, label, path)))
    return [*pages.values()]


def with_categories(sources: Sequence[Source], site: OldSite, files: Sequence[str]) -> list[Source]:
    folders = {}
    for name in files:
        settings, order = site.settings(name), UNORDERED
        with suppress(ValueError):
            order = float(str(settings.get("position")))
        folders[posixpath.dirname(name)] = str(settings.get("label") or ""), order
    return [replace(source, folders=folders) if folders else source for source in sources]

"""Nests the pages as their folders and front matter say, for the menu and the ways between them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from hexmark.base.language import tr
from hexmark_site.compiling.navigation import folder_title, named_sections
from hexmark_site.reading.folder import PAPERWORK
from hexmark_site.reading.sources import UNORDERED, Source, url_of

TOOLS_FOLDER = "tools"

_ROOT = PurePosixPath()
# More would make a page grow with its folder.
_MOST_SIBLINGS = 8


@dataclass(eq=False)
class Branch:
    """A page, or a heading over pages, with whatever nests under it."""

    title: str
    page: Source | None = None
    # The name of its file or folder, which orders it if it holds a number.
    name: str = ""
    above: "Branch | None" = None
    children: list["Branch"] = field(default_factory=list)
    # Its place, where that is not its first page's.
    order: float = UNORDERED

    def pages(self) -> Iterator[Source]:
        if self.page:
            yield self.page
        for child in self.children:
            yield from child.pages()

    @property
    def url(self) -> str:
        """A heading leads to its first page."""
        return next(self.pages()).url

    def lineage(self) -> list["Branch"]:
        """From the top of the tree down to this."""
        return [*self.above.lineage(), self] if self.above else []

    def adopt(self, child: "Branch") -> "Branch":
        if child.above:
            child.above.children.remove(child)
        child.above = self
        self.children.append(child)
        return child


class PageTree:
    def __init__(self, sources: Sequence[Source]) -> None:
        self._named = named_sections(sources)
        listed = [each for each in sources if each.url and not each.hidden]
        self._branches = {each.url: Branch(_label(each), each, each.path.stem) for each in listed}
        self._top = Branch("")
        self._folders = {_ROOT: self._top}
        self._nest_in_folders()
        self._nest_as_listed()
        self._nest_by_front_matter()
        self._tidy(self._top)
        self._gather_loose_pages()
        home = [each for each in sources if not each.url]
        read = (each for each in self._top.pages() if not each.url.startswith(f"{TOOLS_FOLDER}/"))
        self._reading = [*home, *read]
        self._places = {each.url: at for at, each in enumerate(self._reading)}

    @property
    def branches(self) -> list[Branch]:
        return self._top.children

    @property
    def size(self) -> int:
        return len(self._branches)

    @property
    def in_sections(self) -> bool:
        return bool(self._named)

    def featured(self) -> list[Branch]:
        """What the header shows: the sections that the home page names, or else the tools."""
        found = (self._folders.get(PurePosixPath(name)) for name in self._named or [TOOLS_FOLDER])
        return [each for each in found if each in self.branches and each]

    def trail(self, source: Source) -> list[Branch]:
        """What stands above this page, from the top down."""
        branch = self._branches.get(source.url)
        return branch.lineage()[:-1] if branch else []

    def siblings(self, source: Source) -> list[Branch]:
        """The pages of its chapter, if they are few."""
        trail = self.trail(source)
        near = trail[-1].children if trail and trail[-1].name else []
        return near if 1 < len(near) <= _MOST_SIBLINGS else []

    def neighbours(self, source: Source) -> tuple[Source | None, Source | None]:
        """The pages before and after it, as the book is read through."""
        at = self._places.get(source.url)
        if at is None:
            return None, None
        after = self._reading[at + 1 : at + 2]
        return self._reading[at - 1] if at else None, after[0] if after else None

    def _nest_in_folders(self) -> None:
        pages = [(branch, branch.page) for branch in self._branches.values() if branch.page]
        # A vault's folder is stood for by the note in it that has its name.
        indexes = {p.path.parent: each for each, p in pages if p.path.stem == p.path.parent.name}
        indexes |= {page.path.parent: branch for branch, page in pages if page.is_index}
        given = next((page.folders for _, page in pages if page.folders), {})

        def folder(path: PurePosixPath) -> Branch:
            if path not in self._folders:
                # As well as an index, rules.md stands for rules/.
                index = indexes.get(path) or self._branches.get(url_of(path / "index"))
                if not index or index in self._folders.values() or str(path) in self._named:
                    index = Branch(self._named.get(str(path)) or folder_title(path.name))
                label, index.order = given.get(str(path), ("", UNORDERED))
                index.name = path.name
                index.title = self._named.get(str(path)) or label or index.title
                self._folders[path] = folder(path.parent).adopt(index)
            return self._folders[path]

        for branch, page in pages:
            holder = folder(page.path.parent)
            if not branch.above:
                holder.adopt(branch)

    def _nest_as_listed(self) -> None:
        """Unless the home page names the sections itself."""
        paths = {str(each.page.path): each for each in self._branches.values() if each.page}
        headings: dict[int, Branch] = {}
        placed = [
            (each.page.under, each) for each in paths.values() if each.page and not self._named
        ]
        for under, branch in sorted(placed, key=lambda each: len(each[0] or ())):
            holder = self._top
            for each in under or ():
                if not each.path and each.place not in headings:
                    headings[each.place] = holder.adopt(Branch(each.label, name=each.label))
                holder = headings.get(each.place) or paths.get(each.path, holder)
            if under is not None:
                holder.adopt(branch)

    def _nest_by_front_matter(self) -> None:
        titled: dict[str, list[Branch]] = {}
        for branch in self._branches.values():
            for name in {branch.title, branch.page.title if branch.page else ""}:
                titled.setdefault(name.casefold(), []).append(branch)
        headings: dict[tuple[Branch, str], Branch] = {}
        for branch in self._branches.values():
            assert branch.page and branch.above
            name = branch.page.setting("parent") or branch.page.setting("section")
            name = name.removeprefix("[[").removesuffix("]]")
            if not name or name.casefold() == branch.above.title.casefold():
                continue
            named = titled.get(name.casefold(), [])
            if parents := [each for each in named if branch not in each.lineage()]:
                max(parents, key=lambda each: _fitness(each, branch)).adopt(branch)
            elif not named:
                key = branch.above, name.casefold()
                if key not in headings:
                    headings[key] = branch.above.adopt(Branch(name, name=name))
                headings[key].adopt(branch)

    def _tidy(self, branch: Branch) -> None:
        for child in branch.children:
            self._tidy(child)
        branch.children = [each for each in branch.children if each.page or each.children]
        branch.children.sort(key=_order)
        if branch is self._top:
            first = [self._folders.get(PurePosixPath(name)) for name in self._named]
            tools = self._folders.get(PurePosixPath(TOOLS_FOLDER))
            branch.children.sort(
                key=lambda each: (
                    first.index(each) if each in first else len(first) + (each is tools)
                )
            )

    def _gather_loose_pages(self) -> None:
        """Among named sections, a page that is in none would look like one."""
        loose = [each for each in self.branches if not each.children]
        if self._named and loose:
            more = self._top.adopt(Branch(tr("More")))
            for each in loose:
                more.adopt(each)


def _label(page: Source) -> str:
    return page.label or page.setting("sidebar_label") or page.setting("linktitle") or page.title


def _fitness(parent: Branch, child: Branch) -> tuple[bool, bool]:
    """Of two pages with one title: the one under the named grandparent, then the one nearby."""
    assert parent.page and child.page
    return (
        parent.page.setting("parent") == child.page.setting("grand_parent"),
        child.page.path.is_relative_to(parent.page.path.with_suffix(""))
        or child.page.path.is_relative_to(parent.page.path.parent),
    )


def _order(branch: Branch) -> tuple[bool, float, bool, list[str | int], str]:
    first = next(branch.pages())
    opens_folder = branch.page is first and first.is_index and branch.name == first.path.stem
    opens_folder = opens_folder and first.under is None
    # A file is numbered to put it in order, and "chapter-2" comes before "chapter-10".
    name = branch.name if re.search(r"\d", branch.name) else branch.title
    words = re.split(r"(\d{1,9})", name.casefold())
    natural = [int(word) if at % 2 else word for at, word in enumerate(words)]
    return (
        not opens_folder,
        first.order if branch.order == UNORDERED else branch.order,
        first.path.with_suffix("").as_posix().lower() in PAPERWORK,
        natural,
        first.url,
    )

"""Reads the pages that are not withheld, with their snippets, and notes what it cuts out."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from hexmark_site.markdown.document import Document, Reading
from hexmark_site.reading.front_matter import FrontMatter
from hexmark_site.reading.old_site import Habits, OldSite
from hexmark_site.reading.private_marks import stray_settings
from hexmark_site.reading.snippets import Splicer, may_have_snippets
from hexmark_site.reading.sources import Source, read_page
from hexmark_site.reading.withholding import Withholding
from hexmark_site.work.steps import for_each

# With the line and the words of a setting that is out of its place, if there is one.
_Read = tuple[Source, Reading, tuple[int, str] | None]


def _read(lines: Sequence[str], front: FrontMatter, name: str, file: str, site: Habits) -> _Read:
    source, reading = read_page(lines, front, name, file, site)
    stray = next(stray_settings(reading.document.prose), None)
    return source, replace(reading, document=Document()), stray


class PageReader:
    def __init__(self, site: OldSite, withheld: Withholding) -> None:
        self._site, self._withheld = site, withheld
        self._origins: dict[str, Sequence[tuple[str, int]]] = {}
        # What was cut out, and the lines that it was cut from.
        self.comments, self.uncut = list[str](), list[str]()

    def every_page(self) -> list[Source]:
        names = [name for name in self._withheld.pages if name not in self._withheld.reasons]
        read = for_each("Reading pages", _read, [*map(self._spliced, names)], self._site.habits)
        pages = [page for each in zip(names, read, strict=True) for page in self._noted(*each)]
        if self._origins and any(name in self._withheld.reasons for name in names):
            # A page that has only now been withheld may have been put into another.
            return self.every_page()
        return pages

    def page(self, name: str) -> Source | None:
        return next(self._noted(name, _read(*self._spliced(name), self._site.habits)), None)

    def _spliced(self, name: str) -> tuple[list[str], FrontMatter, str, str]:
        lines, front = (withheld := self._withheld).opened[name]
        if may_have_snippets(lines):
            notes = withheld.faults, withheld.warnings, self.comments, self.uncut
            spliced = Splicer(withheld.snippet, *notes)
            spliced.add(front.blanked_in(lines), [self._site.path / name])
            lines = [*lines[: front.length], *spliced.lines[front.length :]]
            self._origins[name] = spliced.origins
        return lines, front, name, self._site.shown(name)

    def _noted(self, name: str, read: _Read) -> Iterator[Source]:
        source, reading, stray = read
        if stray:
            line, said = stray
            cause = f"For “{said}” to count, it must be between two lines of --- at the very top."
            self._withheld.doubt(name, line, f"{cause} Move it or reword it.")
            return
        source = replace(source, origins=self._origins[name]) if name in self._origins else source
        self._withheld.faults += map(source.traced, reading.faults)
        self._withheld.warnings += map(source.traced, reading.warnings)
        self.comments += (*self._withheld.opened[name][1].comments, *reading.comments)
        self.uncut += reading.uncut
        yield source

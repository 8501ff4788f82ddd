"""What setting any page needs, and the room that a thing has on it."""

from dataclasses import dataclass, field, replace

from hexmark.base.errors import Fault
from hexmark_site.checks.checked_book import CheckedBook
from hexmark_site.printing.fonts import Metrics
from hexmark_site.printing.paper import Paper
from hexmark_site.printing.pictures import Pictures
from hexmark_site.printing.places import Places


@dataclass(frozen=True)
class PageArea:
    """In points."""

    width: float
    size: float
    depth: int = 0
    # Inside a heading or a link, where a link gains no page number.
    plain: bool = False
    bold: bool = False
    mono: bool = False

    def inside(self, ems: float = 0) -> "PageArea":
        return replace(self, width=self.width - ems * self.size, depth=self.depth + 1)


@dataclass(frozen=True)
class PrintJob:
    checked: CheckedBook
    paper: Paper
    places: Places
    metrics: Metrics
    pictures: Pictures
    warnings: list[Fault] = field(default_factory=list)

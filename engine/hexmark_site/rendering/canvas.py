"""What a page shares, while it is rendered, with the notes that are embedded in it."""

from functools import cached_property
from itertools import count

from hexmark.base.errors import Fault
from hexmark.tables.model import slug
from hexmark_site.compiling.page import Page
from hexmark_site.reading.names import Names
from hexmark_site.rendering.book_context import BookContext
from hexmark_site.rendering.crosslinks import Crosslinks
from hexmark_site.rendering.first_views import FirstViews


class Canvas:
    def __init__(self, page: Page, context: BookContext) -> None:
        self.source, self.context = page.source, context
        self.faults, self.warnings = list[Fault](), list[Fault]()
        self.links = Crosslinks(context.mentions.targets, context.mentions.withheld, self.warnings)
        blocks = (each.id for each in page.source.document.blocks)
        self.names = Names((*page.table_anchors.values(), *blocks, "main", "search"))
        self.tools: set[str] = set()
        self.embeds = count(1)
        # By each table's anchor.
        self.table_titles: dict[str, str] = {}

    @cached_property
    def views(self) -> FirstViews:
        """An engine of its own, so that no page depends on those rendered before it."""
        return FirstViews(self.context.whole_rulebook().book)

    def anchor(self, text: str) -> str:
        return self.names.fresh(slug(text) or "section")

"""A page that has been read, but not yet set."""

from dataclasses import dataclass, field

from hexmark.core.tables.pages import Found
from hexmark_site.pages.blocks import Block
from hexmark_site.pages.sources import Source


@dataclass(frozen=True)
class Page:
    source: Source
    blocks: list[Block]
    tables: list[Found]
    # The anchor of each table that is in the rulebook, by its first line.
    table_anchors: dict[int, str] = field(default_factory=dict)

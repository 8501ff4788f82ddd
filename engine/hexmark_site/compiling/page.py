"""A page with its tables, before it is rendered."""

from dataclasses import dataclass, field

from hexmark.tables.pages import Found
from hexmark_site.reading.sources import Source


@dataclass(frozen=True)
class Page:
    source: Source
    tables: list[Found] = field(default_factory=list)
    # The anchor of each table that is in the rulebook, by its first line.
    table_anchors: dict[int, str] = field(default_factory=dict)
    # The first lines of the tables that are not written as pipe tables of their own.
    inferred: tuple[int, ...] = ()

"""A GM's own pages of blocks."""

HOLDS_BLOCKS = True
CHANGES_BOOK = True
COMES_LATE = True
USES = ("blocks", "tables")

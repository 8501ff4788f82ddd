"""A GM's own tables, and house rules made with them."""

CHANGES_BOOK = True
COMES_LATE = True
BRINGS = ("tables/importers", "tables/exporters")

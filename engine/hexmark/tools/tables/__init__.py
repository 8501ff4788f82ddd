"""A GM's own tables, and house rules made with them."""

CHANGES_BOOK = True

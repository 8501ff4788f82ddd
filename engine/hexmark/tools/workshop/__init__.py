"""A GM's own pages of blocks."""

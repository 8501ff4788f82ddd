"""A table as a file for other programs."""

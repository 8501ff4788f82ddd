"""The campaign's notebook."""

GATHERS = True

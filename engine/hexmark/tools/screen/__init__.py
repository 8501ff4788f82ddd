"""The GM's screen."""

GATHERS = True
OPERATIONS = {"pins": "search", "search": "search"}

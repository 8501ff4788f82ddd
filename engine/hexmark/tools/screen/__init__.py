"""The GM's screen."""

OPERATIONS = {"pins": "search", "search": "search"}

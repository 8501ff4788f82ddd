"""Overland travel on a hex map."""

TITLE = "Overland"
SYMBOL_DICE = True
OPTIONAL_COLUMNS = ("supply",)

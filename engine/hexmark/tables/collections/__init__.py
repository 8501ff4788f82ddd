"""Reads a table out of the entries of a bestiary or a spell list, wherever they are written."""

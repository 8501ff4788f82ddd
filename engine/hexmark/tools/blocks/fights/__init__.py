"""Adds to a tracker from the book, and keeps a character who joins it at one with the sheet."""

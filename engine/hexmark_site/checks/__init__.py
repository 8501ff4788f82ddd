"""Checks the whole book, and words what it finds."""

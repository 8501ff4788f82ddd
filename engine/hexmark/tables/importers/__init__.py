"""Reads tables as people have them: Markdown, spreadsheets, numbered lists and bare lists."""

from hexmark.tables.importers.decoding import decode
from hexmark.tables.importers.inference import UNTITLED
from hexmark.tables.importers.reader import MAX_CHARACTERS, read_tables

__all__ = ["MAX_CHARACTERS", "UNTITLED", "decode", "read_tables"]

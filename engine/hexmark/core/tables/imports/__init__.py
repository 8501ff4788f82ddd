"""Reads tables as people have them: Markdown, spreadsheets, numbered lists and bare lists."""

from hexmark.core.tables.imports.decoding import decode
from hexmark.core.tables.imports.inference import UNTITLED
from hexmark.core.tables.imports.reader import MAX_CHARACTERS, read_tables

__all__ = ["MAX_CHARACTERS", "UNTITLED", "decode", "read_tables"]

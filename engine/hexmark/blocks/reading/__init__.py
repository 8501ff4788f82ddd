"""Markdown to a definition."""

"""Builds the site from Markdown, and offers the engine on the command line."""

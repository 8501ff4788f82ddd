"""Markdown as it is written for GitHub, Obsidian, Jekyll, MkDocs, Docusaurus and Hugo."""

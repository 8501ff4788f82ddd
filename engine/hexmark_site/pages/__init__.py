"""From Markdown to checked HTML."""

"""A book's own look, which its home page's front matter sets."""

"""Which files are the book, and what of them may be published."""

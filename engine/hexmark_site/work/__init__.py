"""Does a long book's work a page at a time: on every core, and only where it has changed."""

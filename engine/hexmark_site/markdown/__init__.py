"""One parse of a page, with a small module for each dialect. It knows nothing of the book."""

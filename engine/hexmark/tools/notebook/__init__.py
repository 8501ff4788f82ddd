"""The campaign's notebook."""

"""State turned into what the templates draw."""

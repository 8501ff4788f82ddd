"""A definition, some values and some dice to results."""

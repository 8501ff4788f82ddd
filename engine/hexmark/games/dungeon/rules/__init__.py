"""Dungeons (D1-D6): a floor plan that grows door by door, and the key that stocks it."""

"""A city dealt as a grid of cards."""

USES = ("dungeon",)

"""Resting, and the marks that characters earn and spend."""

TOOLS = {"rest": "rest_tool", "marks": "tool"}
TITLE = "Resting and marks"

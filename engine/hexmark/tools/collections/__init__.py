"""A bestiary or a spell list, drawn as a list to filter and sort."""

TOOLS: dict[str, str] = {}
PLAYS = ("collection",)

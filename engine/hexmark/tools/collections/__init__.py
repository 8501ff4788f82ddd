"""A bestiary or a spell list, drawn as a list to filter and sort."""

from hexmark.base.language import tr_later

TOOLS: dict[str, str] = {}
PLAYS = (tr_later("collection"),)
COMES_LATE = True
USES = ("blocks",)

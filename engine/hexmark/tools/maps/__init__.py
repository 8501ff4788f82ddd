"""Makes a tool of each of the book's maps: a keyed picture, or a hexcrawl."""

from hexmark.base.language import tr_later

TOOLS: dict[str, str] = {}
PLAYS = (tr_later("map"),)
OWN_TABLE = "place"
COMES_LATE = True
USES = ("blocks",)

"""Makes a tool of each of the book's maps: a keyed picture, or a hexcrawl."""

TOOLS: dict[str, str] = {}
PLAYS = ("map",)
OWN_TABLE = "place"
COMES_LATE = True

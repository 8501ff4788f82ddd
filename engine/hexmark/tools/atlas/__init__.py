"""The GM's own maps: pictures from their device, keyed by tapping and played as a book's are."""

COMES_LATE = True
USES = ("maps", "blocks")

"""Makes a tool of each of the book's generators, calculators and trackers."""

TOOLS: dict[str, str] = {}
PLAYS = ("generator", "calculator", "tracker")
SAVED_AS = "run"

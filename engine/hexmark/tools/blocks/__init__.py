"""Makes a tool of each of the book's generators, calculators, trackers, sheets and moves."""

TOOLS: dict[str, str] = {}
PLAYS = ("generator", "calculator", "tracker", "sheet", "move")
SAVED_AS = "run"

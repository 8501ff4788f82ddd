"""Makes a tool of each of the book's generators, calculators, trackers, sheets and moves."""

from hexmark.base.language import tr_later

TOOLS: dict[str, str] = {}
PLAYS = (
    tr_later("generator"),
    tr_later("calculator"),
    tr_later("tracker"),
    tr_later("sheet"),
    tr_later("move"),
)
SAVED_AS = "run"
COMES_LATE = True
BRINGS = ("blocks",)

"""The colours and marks in which terrain is inked. parts/ink.svg draws the marks."""

COLOURS = {
    "straw": "#e3e3ab",
    "green": "#a9c391",
    "tan": "#e2c994",
    "grey": "#c6bfb4",
    "teal": "#b0cfc6",
    "violet": "#bba9c4",
    "stone": "#d9cdb8",
    "peach": "#f6c4a4",
    "yellow": "#f3dd8c",
    "blue": "#a9cbe8",
    "navy": "#86a5d1",
    "white": "#f4f6f7",
    "red": "#e5a093",
    "pink": "#f1c3d2",
    "orange": "#f0b577",
    "brown": "#c4a284",
}
MARKS = (
    *("grass", "trees", "hills", "peaks", "reeds", "rot", "ruin", "houses"),
    *("dunes", "waves", "palm", "cactus", "rocks", "snow", "none"),
)

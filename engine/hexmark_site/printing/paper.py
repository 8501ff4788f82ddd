"""The papers, and the room that text has on each. Lengths are in points."""

from dataclasses import dataclass, replace

MM = 72 / 25.4


@dataclass(frozen=True)
class Paper:
    width: float
    height: float
    inside: float
    outside: float
    top: float
    bottom: float
    columns: int
    # Of the text.
    size: float
    gutter: float = 7 * MM

    @property
    def across(self) -> float:
        return self.width - self.inside - self.outside

    @property
    def down(self) -> float:
        return self.height - self.top - self.bottom

    @property
    def column(self) -> float:
        return (self.across - self.gutter * (self.columns - 1)) / self.columns

    def dense(self, letters: int) -> "Paper":
        """For a cheat sheet, in the largest type at which so many letters might fit on one side."""
        # With its share of headings and of the room in tables, a letter takes about 1.9 square ems.
        size = max(8, min(self.size - 0.5, (self.across * self.down / (1.9 * letters + 1)) ** 0.5))
        columns = max(2, int(self.across / (19 * size)))
        return replace(self, columns=columns, size=size, gutter=5 * MM)


PAPERS = {
    "a5": Paper(148 * MM, 210 * MM, 17 * MM, 14 * MM, 19 * MM, 19 * MM, 1, 10),
    "a4": Paper(210 * MM, 297 * MM, 20 * MM, 16 * MM, 23 * MM, 23 * MM, 2, 10.5),
    "letter": Paper(612, 792, 22 * MM, 18 * MM, 22 * MM, 22 * MM, 2, 10.5),
}

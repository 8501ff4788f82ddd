"""Maps made for one test. Whatever players must not get is marked SECRET, or is magenta."""

from dataclasses import replace
from io import BytesIO

from PIL import Image, ImageDraw

from support.blocks import book_of, table

MAGENTA, GREEN = (255, 0, 255), (0, 160, 0)

MILL = """
/// map | Mill
    picture: mill.png

| Place | At | Holds |
|---|---|---|
| [Yard](#yard) | 5,5 to 50,60 | SECRET 2d6 hens |
| [SECRET well](#secret-well) | 21.37,23.41 to 33.19,37.73 | |
| SECRET loft | 50,5 to 95,60 | [[omens]] |
| Gate | 20,80 | |
| SECRET stone | 31.73,80 | |
| SECRET trap | 12.5,50 | |

///
"""
FENS = """
/// map | Fens
    hexes: 8 x 6
    fill: fen-hex

| Place | At | Terrain | Holds |
|---|---|---|---|
| Ferry | 0304 | Village | SECRET toll |
| SECRET lair | 0806 | | |

///

/// generator | Fen hex
- Terrain: [[grounds]]
- Sight: [[omens]] number d1000
- Danger (secret): SECRET d1000
- Tracks: those of {{Danger}}

> You see {{Sight}}.
> Beware of {{Danger}}.
///

""" + table(
    "grounds",
    "d3|Terrain|Lurker",
    "1|Marsh|SECRET eel",
    "2|Glass|SECRET wasp",
    "3|Woods|SECRET owl",
)


def map_book(text=MILL + FENS):
    linked = {"mill": {"mill.png": "mill.png", "#yard": "mill/#yard"}}
    return replace(book_of(text), linked=linked, pictures={"mill.png": (1000, 800)})


def mill_picture(size=(1000, 800), secrets=True):
    """A green floor of squares, but for each SECRET place."""
    image, saved = Image.new("RGB", size, GREEN), BytesIO()
    pen, square = ImageDraw.Draw(image), size[0] // 25
    for at in range(0, size[0], square):
        pen.line((at, 0, at, size[1]), "black", square // 20)
        pen.line((0, at, size[0], at), "black", square // 20)
    boxes = (21.37, 23.41, 33.19, 37.73), (50, 5, 95, 60), (29, 77, 34.5, 83), (10, 47, 15, 53)
    for box in boxes if secrets else ():
        pen.rectangle(
            [each * side / 100 for each, side in zip(box, size * 2, strict=True)], MAGENTA
        )
    image.save(saved, "png")
    return saved.getvalue()


def colours_in(content):
    """How many pixels are anything like magenta, and how many are green."""
    counts = Image.open(BytesIO(content)).convert("RGB").getcolors(2**24)
    return (
        sum(n for n, (red, green, blue) in counts if min(red, blue) > green + 40),
        sum(n for n, (red, green, blue) in counts if green > max(red, blue) + 100),
    )


def hexcrawl(side):
    return FENS.replace("Fens", f"Hexes {side}").replace("8 x 6", f"{side} x {side}")


def keyed_picture(title, picture, side):
    """With a square of places, each of which has a section of the page for its key."""
    step, numbers = 100 // side, range(side * side)
    corners = [(at % side * step, at // side * step) for at in numbers]
    rows = (
        f"| [Room {at}](#room-{at}) | {x},{y} to {x + step - 1},{y + step - 1} |"
        for at, (x, y) in enumerate(corners)
    )
    head = f"/// map | {title}\n    picture: {picture}\n\n| Place | At |\n|---|---|\n"
    keys = "".join(f"## Room {at}\n\nDust, and 2d6 rats.\n\n" for at in numbers)
    return head + "\n".join(rows) + f"\n\n///\n\n{keys}"

"""`hexmark city`: a deal of the board, as text, Markdown, a map or JSON."""

from typing import Any

from hexmark.base.codec import from_data
from hexmark.base.errors import Refusal
from hexmark.book.turn import Turn
from hexmark.games.city.links import Deal
from hexmark.games.city.rules.founding import new_city
from hexmark.games.city.rules.places import ACCESS, GRID, SIDE
from hexmark.games.city.rules.state import City
from hexmark.games.city.views.exports import gazetteer, gm_svg, grid_of
from hexmark.host.commands import SEED, Command, Shell, option

_FORMATS = {"svg": gm_svg, "markdown": gazetteer}


def _city(args: Any, shell: Shell) -> None:
    if args.json and args.format:
        raise Refusal("Choose either --json or --format.")
    try:
        seed = from_data(Deal, {"seed": shell.seed()}, typed=True).seed
    except Refusal as refusal:
        raise Refusal(f"--seed: {refusal.reason}") from None
    book = shell.book()
    city = new_city(Turn(book, shell.dice()), seed)
    if args.format:
        shell.report({}, _FORMATS[args.format](shell.render, city, book).rstrip())
    else:
        shell.report({"seed": seed, "grid": grid_of(city)}, _as_text(city))


def _as_text(city: City) -> str:
    cells = [
        f"{card.name} {card.cost}{'*' if place in ACCESS else ''}"
        for place, card in zip(GRID, city.layout, strict=True)
    ]
    widths = [max(map(len, cells[column::SIDE])) for column in range(SIDE)]
    rows = [[place[0].upper() for place in GRID[:SIDE]]]
    rows += [cells[start : start + SIDE] for start in range(0, len(cells), SIDE)]
    lines = [
        f"{number or ' '}  {'  '.join(map(str.ljust, row, widths))}".rstrip()
        for number, row in enumerate(rows)
    ]
    key = "Each figure is the cost in Shifts; * is subway access."
    return "\n".join([f"New Everlight, from the seed {city.seed}", "", *lines, "", key])


COMMANDS = (
    Command(
        "city",
        "Deal a city, with every card face up.",
        _city,
        [SEED, option("--format", choices=tuple(_FORMATS), help="a map, or a Markdown table")],
        tool="city",
    ),
)

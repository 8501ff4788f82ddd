"""The chapter's prices and starting values, read from the rulebook."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from hexmark.base.errors import Refusal
from hexmark.base.wording import listed, whole_number
from hexmark.book.needs import CellCheck, Need, number_from
from hexmark.book.rulebook import Rulebook
from hexmark.games.marks.rules.party import Options
from hexmark.games.marks.rules.pool import Pool, read_die, read_pool
from hexmark.games.marks.rules.sheet import MAX_COUNT, Domain, Trick
from hexmark.tables.model import Table

NUMBERS = "marks-numbers"


@dataclass(frozen=True)
class Terms:
    options: Options
    low_roll_hp: int
    top_face_marks: int
    size_price: int
    domain_mark_price: int
    domain_price: int
    companion_price: int
    hit_die_price: int
    trick_mark_price: int
    slot_price: int
    trick_die_price: int
    use_price: int
    starting_hd: Pool
    hp_plus_domains: int
    starting_companions: int
    domain_die: Pool
    domain_slots: int
    trick_dice: Pool
    trick_uses: int
    usual_sizes: tuple[int, ...]
    optional_size: Pool

    @property
    def all_sizes(self) -> tuple[int, ...]:
        return (*self.usual_sizes, self.optional_size.sides)

    @property
    def sizes(self) -> tuple[int, ...]:
        """M-a: the sizes in play."""
        return self.all_sizes if self.options.d20 else self.usual_sizes

    def next_size(self, sides: int) -> int | None:
        return next((size for size in self.sizes if size > sides), None)

    def new_domain(self, pool: int, name: str) -> Domain:
        """M14."""
        return Domain(pool, name, self.domain_die, self.domain_slots)

    def new_trick(self, pool: int, name: str) -> Trick:
        """M14."""
        return Trick(pool, name, self.trick_dice, self.trick_uses)


def check_size(pool: Pool, sizes: tuple[int, ...], field: str = "") -> Pool:
    if pool.sides not in sizes:
        raise Refusal(f"Use a {listed([f'd{size}' for size in sizes], 'or')}.", field)
    return pool


def _read_sizes(text: str) -> tuple[int, ...]:
    return tuple(read_die(word).sides for word in text.split(","))


_Reader = tuple[Callable[[str], Any], CellCheck]


def _number(low: int, high: int) -> _Reader:
    return whole_number, number_from(low, high)


# No price is negative, and sizes only grow: that is why dice before sizes is always cheapest.
_PRICE = _number(0, 20)
_RATE = _number(1, 20)
_POOL: _Reader = read_pool, read_pool
_DIE: _Reader = read_die, read_die

# For each field of Terms, its row and how the row is read.
_ROWS: dict[str, tuple[str, _Reader]] = {
    "low_roll_hp": ("HP from a low resting roll", _number(1, 20)),
    "top_face_marks": ("Marks per top face", _number(0, 20)),
    "size_price": ("Marks per side to raise a die", _PRICE),
    "domain_mark_price": ("HD marks per domain mark", _RATE),
    "domain_price": ("HD marks per domain held", _PRICE),
    "companion_price": ("HD marks per companion slot held", _PRICE),
    "hit_die_price": ("HD marks per point of combined maximum", _PRICE),
    "trick_mark_price": ("Domain marks per trick mark", _RATE),
    "slot_price": ("Domain marks per trick slot held", _PRICE),
    "trick_die_price": ("Trick marks per point of combined maximum", _PRICE),
    "use_price": ("Trick marks per use held", _PRICE),
    "starting_hd": ("Starting HD", _POOL),
    "hp_plus_domains": ("Starting HP plus domains", _number(0, MAX_COUNT + 1)),
    "starting_companions": ("Starting companion slots", _number(0, MAX_COUNT)),
    "domain_die": ("New domain die", _DIE),
    "domain_slots": ("New domain trick slots", _number(1, MAX_COUNT)),
    "trick_dice": ("New trick dice", _POOL),
    "trick_uses": ("New trick uses", _number(1, MAX_COUNT)),
    "usual_sizes": ("Die sizes", (_read_sizes, _read_sizes)),
    "optional_size": ("Optional die size", _DIE),
}


@lru_cache(maxsize=2)
def terms_of(book: Rulebook, options: Options) -> Terms:
    values = {name: read(book.value(NUMBERS, row)) for name, (row, (read, _)) in _ROWS.items()}
    return Terms(options, **values)


def _sizes_grow(_table: Table, book: Rulebook) -> None:
    sizes = terms_of(book, Options()).all_sizes
    if list(sizes) != sorted(set(sizes)):
        raise Refusal("Die sizes must run from small to large, with the optional one largest.")


NEEDS = (
    Need(
        NUMBERS,
        rolls=False,
        rows={row: check for row, (_, check) in _ROWS.values()},
        whole=_sizes_grow,
    ),
)

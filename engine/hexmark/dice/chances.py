"""Chances, as a reader sees them."""

from fractions import Fraction

from hexmark.base.language import cached_by_language, figure


@cached_by_language(1024)
def percent(chance: Fraction | str | float) -> str:
    """To one decimal place, never rounding the possible to 0% or the uncertain to 100%."""
    exact = Fraction(chance)
    tenths = int(exact * 1000 + Fraction(1, 2))
    if tenths == 0 and exact > 0:
        return f"<{figure(0.1)}%"
    if tenths == 1000 and exact < 1:
        return f">{figure(99.9)}%"
    whole, tenth = divmod(tenths, 10)
    return f"{figure(tenths / 10)}%" if tenth else f"{whole}%"

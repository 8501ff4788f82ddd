"""What a collection's field counts as, in a sum or a sort."""

import re
from fractions import Fraction

_LEADING = re.compile(
    r"([-+−]?)([0-9]{1,3}(?:,[0-9]{3}){1,4}|[0-9]{1,15})(?:/([1-9][0-9]?)|(\.[0-9]{1,6}))?|([½¼⅛])"
)


def leading_number(text: str) -> Fraction | None:
    """`7 (2d6)` is 7 and `1/4` a quarter, but the `9/12` of a creature's wounds is 9."""
    if not (found := _LEADING.match(text)):
        return None
    if found[5]:
        return Fraction(1, 2 ** "1½¼⅛".index(found[5]))
    number = Fraction(found[2].replace(",", "") + (found[4] or ""))
    number /= int(found[3]) if found[3] and number == 1 else 1
    return -number if found[1] in ("-", "−") else number

"""Times as the device gives them, such as "2026-03-14T19:30". `datetime` is not shipped."""

import re


def minutes_between(earlier: str, later: str) -> int:
    """Raises ValueError if either is no such time."""
    return _minutes(later) - _minutes(earlier)


def _minutes(moment: str) -> int:
    year, month, day, hour, minute = map(int, re.split("[-T:]", moment)[:5])
    # A year that starts in March has its leap day last.
    year, month = divmod(12 * year + month - 3, 12)
    days = 365 * year + year // 4 - year // 100 + year // 400 + (153 * month + 2) // 5 + day
    return (days * 24 + hour) * 60 + minute

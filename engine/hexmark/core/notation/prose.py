"""Finds dice in running text."""

import re

# A capital D needs a count before it, since D6 is also the id of a rule. A closing "!" is
# punctuation here, and a hyphen between spaces is a dash.
_POOL = r"(?:(?:[0-9]+[dD]|d)(?:[0-9]+|%)|[0-9]+d[Fs])(?:[kd][hl][0-9]*)?"
_OPERATOR = r"(?: ?[+−×x*] ?|[-–])"

DICE_IN_TEXT = re.compile(
    rf"(?<![\w#])(?<![0-9][.,]){_POOL}(?:{_OPERATOR}(?:{_POOL}|[0-9]+))*(?![\w%]|[.,][0-9])"
)

"""Chooses "a" or "an" by how the next word sounds."""

import re

_WORD = re.compile(r"[^\W_]+")
_VOWEL_SOUND = re.compile(
    r"h(?:our|onest|onou?r|eir)|un(?:i[dmn](?!a|o)|imag|inh|inj)|8|1[18](?:[0-9]{3})*(?![0-9])|yt|x(?![aeiouy])"
    r"|(?!eu|ewe|onc?e\b|ouija|uni|unan|u[bfklrstv][aeiou]|u\b)[aeiouàáâäåæèéêëìíîïòóôöøœùúûü]"
)
# Letters whose names start with a vowel, as in "an NPC".
_SPELT = re.compile(r"[AEFHILMNORSX](?:[B-DF-HJ-NP-TV-XZ]{1,3})?")


def article(written: str, following: str) -> str:
    """In the case of the "a/an" that was written."""
    word = found[0] if (found := _WORD.search(following)) else ""
    vowel = _SPELT.fullmatch(word) or _VOWEL_SOUND.match(word.lower())
    return written[0] + (written[-1] if vowel else "")

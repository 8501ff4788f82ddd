"""The names by which a save holds the reader's own pictures. The page stores the pictures."""

import re
from dataclasses import dataclass

from hexmark.base.errors import Refusal
from hexmark.base.language import tr

# A hash of the content, and the size in pixels. The page keeps a picture for as long as any
# record has its name, so a name is always saved whole.
_NAME = re.compile(r"own-picture-[0-9a-f]{24}-([1-9][0-9]{0,3})x([1-9][0-9]{0,3})")


@dataclass(frozen=True)
class OwnPicture:
    name: str
    width: int
    height: int


def own_picture(name: str) -> OwnPicture:
    if not (found := _NAME.fullmatch(name)):
        raise Refusal(tr("Choose a picture first."), "picture")
    return OwnPicture(name, int(found[1]), int(found[2]))


def names_a_picture(text: str) -> bool:
    return bool(_NAME.search(text))

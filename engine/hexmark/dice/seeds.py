"""Seeds that are easy to read aloud."""

from typing import Annotated

from hexmark.base.shapes import Length
from hexmark.dice.streams import Stream

Seed = Annotated[str, Length(1, 60)]

_FIRST = (
    "amber ashen bitter brass chalk cinder copper dusk ember fern flint frost gilt glass hollow "
    "iron ivory lilac moss neon ochre pale quiet rain rust salt slate smoke tallow thorn velvet wax"
)
_SECOND = (
    "adder arch badger bell bridge cellar crow drum ferry finch gate hare heron key kiln lamp "
    "lock mill moth newt otter owl quay rook spire stair stoat tower vault weir well wren"
)


def fresh_seed(stream: Stream) -> str:
    words = (stream.choice(part.split()) for part in (_FIRST, _SECOND))
    return f"{'-'.join(words)}-{100 + stream.below(900)}"

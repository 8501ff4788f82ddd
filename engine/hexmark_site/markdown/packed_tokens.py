"""A page's tokens, which are most of its bulk, and which a rebuild seldom needs to unpack."""

import hashlib
import pickle
from collections.abc import Iterator, Sequence
from dataclasses import fields
from functools import cached_property
from io import BytesIO
from operator import attrgetter
from typing import Any

from markdown_it.token import Token

_VALUES = attrgetter(*(each.name for each in fields(Token)))


class PackedTokens(Sequence[Token]):
    def __init__(self, packed: bytes, digest: bytes) -> None:
        self._packed = packed, digest

    @cached_property
    def _tokens(self) -> list[Token]:
        return [Token(*values) for values in pickle.loads(self._packed[0])]

    @property
    def packed(self) -> tuple[bytes, bytes]:
        """Once they have been unpacked, they may have been changed."""
        return _pack(self._tokens) if "_tokens" in vars(self) else self._packed

    def __reduce__(self) -> tuple[Any, ...]:
        return PackedTokens, self.packed

    def __getitem__(self, at: Any) -> Any:
        return self._tokens[at]

    def __iter__(self) -> Iterator[Token]:
        return iter(self._tokens)

    def __len__(self) -> int:
        return len(self._tokens)


def packed(tokens: Sequence[Token]) -> PackedTokens:
    return PackedTokens(*(tokens.packed if isinstance(tokens, PackedTokens) else _pack(tokens)))


def _pack(tokens: Sequence[Token]) -> tuple[bytes, bytes]:
    pickler = pickle.Pickler(written := BytesIO())
    # So that the same tokens are always the same bytes.
    pickler.fast = True
    pickler.dump([*map(_VALUES, tokens)])
    return written.getvalue(), hashlib.sha256(written.getvalue()).digest()

"""A large book's tables come in parts, and each is read only when it is first needed."""

from collections.abc import Callable, Iterator, Mapping

from hexmark.base.codec import from_json


class TableParts(Mapping[str, object]):
    """`listed` has, by each table's id, its data or the name of the part that holds that."""

    def __init__(self, listed: Mapping[str, object], read: Callable[[str], bytes]) -> None:
        self._listed, self._read = dict(listed), read

    def __getitem__(self, table_id: str) -> object:
        if isinstance(part := self._listed[table_id], str):
            self._listed |= from_json(self._read(part))
        return self._listed[table_id]

    def __iter__(self) -> Iterator[str]:
        return iter(self._listed)

    def __len__(self) -> int:
        return len(self._listed)

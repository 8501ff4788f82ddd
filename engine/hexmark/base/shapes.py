"""How each annotated type is read from, and written to, plain JSON data.

Reading trusts nothing. Writing makes the same checks, so nothing is saved that could not be
opened again.
"""

import dataclasses
import math
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Protocol, Union, get_args, get_origin, get_type_hints

from hexmark.base.errors import Refusal
from hexmark.base.language import figure, tr, tr_later


@dataclass(frozen=True)
class Between:
    """Bounds for an `Annotated` number."""

    low: int
    high: int


@dataclass(frozen=True)
class Length:
    """Bounds for the size of an `Annotated` text, tuple or mapping."""

    least: int
    most: int


_ANY_NUMBER = Between(-(10**15), 10**15)
_ANY_TEXT = Length(0, 20_000)
_ANY_COUNT = Length(0, 1_000_000)
# These cannot be put in an SVG file or encoded as UTF-8.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_WHOLE_NUMBER = re.compile(r"[+-]?[0-9]{1,18}")
_YES_NO = {"on": True, "true": True, "1": True, "off": False, "false": False, "0": False}


class Misfit(Refusal):
    """Data that is not of its declared shape. `path` says where."""

    def __init__(self, reason: str, field: str = "") -> None:
        super().__init__(reason, field)
        self.path: list[str] = []

    def within(self, name: str | int) -> "Misfit":
        self.path.insert(0, str(name))
        self.field = str(name)
        return self


class Shape(Protocol):
    def read(self, data: object, typed: bool) -> Any:
        """`typed` data came from a form or a link, where everything is text."""

    def write(self, value: Any) -> object: ...


class _Leaf:
    def __init__(self, read: Callable[[object, bool], Any]) -> None:
        self.read = read

    def write(self, value: Any) -> object:
        checked = self.read(value, False)
        return checked.value if isinstance(checked, Enum) else checked


def _whole(bounds: Between) -> _Leaf:
    any_number, within = (
        tr_later("Use a whole number."),
        tr_later("Use a whole number from {low} to {high}."),
    )

    def read(data: object, typed: bool) -> int:
        if typed and isinstance(data, str):
            digits = data.strip().replace("\N{MINUS SIGN}", "-")
            data = int(digits) if _WHOLE_NUMBER.fullmatch(digits) else None
        if type(data) is not int or not bounds.low <= data <= bounds.high:
            raise Misfit(
                tr(
                    any_number if bounds is _ANY_NUMBER else within,
                    low=bounds.low,
                    high=bounds.high,
                )
            )
        return data

    return _Leaf(read)


def _real(bounds: Between) -> _Leaf:
    def read(data: object, _typed: bool) -> float:
        number = data if isinstance(data, int | float) and not isinstance(data, bool) else math.nan
        if not bounds.low <= number <= bounds.high:
            raise Misfit(tr("Use a number from {low} to {high}.", low=bounds.low, high=bounds.high))
        return float(number)

    return _Leaf(read)


def _text(length: Length) -> _Leaf:
    def read(data: object, typed: bool) -> str:
        if not isinstance(data, str):
            raise Misfit(tr("Use text."))
        text = _UNPRINTABLE.sub("\N{REPLACEMENT CHARACTER}", data)
        if typed and length.least and not text.strip():
            text = ""
        if len(text) < length.least:
            raise Misfit(tr("Fill this in."))
        if len(text) > length.most:
            raise Misfit(tr("Use at most {most} characters.", most=figure(length.most)))
        return text

    return _Leaf(read)


def _number_or_text() -> _Leaf:
    """Each stays what it is, even from a form: "2" may be someone's name."""
    number, text = _whole(_ANY_NUMBER), _text(Length(1, _ANY_TEXT.most))
    return _Leaf(lambda data, typed: (text if isinstance(data, str) else number).read(data, typed))


def _read_switch(data: object, typed: bool) -> bool:
    if typed and isinstance(data, str):
        data = _YES_NO.get(data.strip().lower())
    if not isinstance(data, bool):
        raise Misfit(tr("Use on or off."))
    return data


def _choice(choices: Mapping[object, object]) -> _Leaf:
    spelt = {str(key).lower(): value for key, value in choices.items()}

    def read(data: object, typed: bool) -> object:
        if isinstance(data, str | int) and data in choices:
            return choices[data]
        if typed and str(data).strip().lower() in spelt:
            return spelt[str(data).strip().lower()]
        raise Misfit(
            tr(
                "Choose one of: {choices}.",
                choices=", ".join(str(key) for key in choices if key != ""),
            )
        )

    return _Leaf(read)


@dataclass(frozen=True)
class _Optional:
    inner: Shape

    def read(self, data: object, typed: bool) -> Any:
        blank = typed and isinstance(data, str) and not data.strip()
        return None if data is None or blank else self.inner.read(data, typed)

    def write(self, value: Any) -> object:
        return None if value is None else self.inner.write(value)


def _check_count(count: int, length: Length) -> None:
    if count < length.least:
        raise Misfit(tr("Give at least {least}.", least=length.least))
    if count > length.most:
        raise Misfit(tr("Give at most {most}.", most=figure(length.most)))


def _read_part(shape: Shape, name: str | int, data: object, typed: bool) -> Any:
    try:
        return shape.read(data, typed)
    except Misfit as misfit:
        raise misfit.within(name) from None


@dataclass(frozen=True)
class _Tuple:
    """One shape repeated, or one for each place."""

    items: tuple[Shape, ...]
    length: Length
    splits_on_commas: bool

    def read(self, data: object, typed: bool) -> Any:
        if typed and not isinstance(data, list):
            if isinstance(data, str) and self.splits_on_commas:
                data = data.split(",") if data.strip() else []
            else:
                data = [data]
        if not isinstance(data, list):
            raise Misfit(tr("Use a list."))
        _check_count(len(data), self.length)
        return tuple(
            _read_part(self.items[at % len(self.items)], at, item, typed)
            for at, item in enumerate(data)
        )

    def write(self, value: Any) -> object:
        _check_count(len(value), self.length)
        return [self.items[at % len(self.items)].write(item) for at, item in enumerate(value)]


@dataclass(frozen=True)
class _Mapping:
    keys: Shape
    values: Shape
    length: Length

    def read(self, data: object, typed: bool) -> Any:
        if not isinstance(data, dict):
            raise Misfit(tr("Use named values."))
        _check_count(len(data), self.length)
        return {
            _read_part(self.keys, key, key, False): _read_part(self.values, key, item, typed)
            for key, item in data.items()
        }

    def write(self, value: Any) -> object:
        _check_count(len(value), self.length)
        return {self.keys.write(key): self.values.write(item) for key, item in value.items()}


def read_named(
    hints: Mapping[str, Any], required: frozenset[str], data: object, typed: bool
) -> dict[str, Any]:
    """Read the fields of a record, or the arguments of an action."""
    if not isinstance(data, dict):
        raise Misfit(tr("Use named values."))
    # A form may serve several actions, so only saved data is held to its exact names.
    if not typed and (unknown := [name for name in data if name not in hints]):
        raise Misfit(tr("This is not a known name.")).within(str(unknown[0])[:40])
    values = {}
    for name, hint in hints.items():
        if name in data:
            values[name] = _read_part(shape_of(hint), name, data[name], typed)
        elif name in required:
            raise Misfit(tr("Fill this in.")).within(name)
    return values


class Written(dict[str, Any]):
    """A record's data, which remembers the record. Reading it back then costs nothing."""

    record: object

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy is made to be altered, so it forgets."""
        return dict, (dict(self),)


class _Record:
    """A frozen dataclass. Its `validate` method, if it has one, checks the fields together."""

    def __init__(self, kind: Any) -> None:
        self.kind = kind
        fields = dataclasses.fields(kind)
        hints = get_type_hints(kind, include_extras=True)
        self.hints = {field.name: hints[field.name] for field in fields}
        self.required = frozenset(
            field.name
            for field in fields
            if field.default is dataclasses.MISSING and field.default_factory is dataclasses.MISSING
        )
        self.shapes = {name: shape_of(hint) for name, hint in self.hints.items()}
        self.validate: Callable[[Any], None] = getattr(kind, "validate", lambda _: None)
        # Each field's last value and its data: an action leaves most fields as they were.
        self.last: dict[str, tuple[object, object]] = {}

    def read(self, data: object, typed: bool) -> Any:
        if type(data) is Written and type(data.record) is self.kind:
            return data.record
        record = self.kind(**read_named(self.hints, self.required, data, typed))
        try:
            self.validate(record)
        except Refusal as refusal:
            raise Misfit(refusal.reason, refusal.field) from None
        return record

    def write(self, value: Any) -> object:
        # Kept on the frozen instance, so that saving costs only what an action changed.
        if (data := value.__dict__.get("_data")) is None:
            data = Written((name, self._field(name, getattr(value, name))) for name in self.shapes)
            self.validate(value)
            data.record, value.__dict__["_data"] = value, data
        return data

    def _field(self, name: str, value: object) -> object:
        if (last := self.last.get(name)) is None or last[0] is not value:
            try:
                last = self.last[name] = (value, self.shapes[name].write(value))
            except Misfit as misfit:
                raise misfit.within(name) from None
        return last[1]


def _container(hint: Any, limit: Any) -> Shape:
    parts = get_args(hint)
    if get_origin(hint) is not tuple:
        return _Mapping(shape_of(parts[0]), shape_of(parts[1]), limit or _ANY_COUNT)
    if parts[-1] is Ellipsis:
        item = get_args(parts[0])[0] if get_origin(parts[0]) is Annotated else parts[0]
        return _Tuple((shape_of(parts[0]),), limit or _ANY_COUNT, item is not str)
    return _Tuple(tuple(map(shape_of, parts)), Length(len(parts), len(parts)), True)


def _union(parts: tuple[Any, ...]) -> Shape:
    """`X | None`, `int | str`, or both."""
    kinds = [part for part in parts if part is not NoneType]
    if set(kinds) == {int, str}:
        shape: Shape = _number_or_text()
    else:
        (only,) = kinds
        shape = shape_of(only)
    return _Optional(shape) if NoneType in parts else shape


@cache
def shape_of(hint: Any) -> Shape:
    limit = None
    if get_origin(hint) is Annotated:
        hint, *_, limit = get_args(hint)
    origin = get_origin(hint)
    if origin in (Union, UnionType):
        return _union(get_args(hint))
    if origin in (tuple, Mapping):
        return _container(hint, limit)
    if origin is Literal:
        return _choice({choice: choice for choice in get_args(hint)})
    if hint is bool:
        return _Leaf(_read_switch)
    if hint in (int, float):
        return (_whole if hint is int else _real)(limit or _ANY_NUMBER)
    if hint is str:
        return _text(limit or _ANY_TEXT)
    if isinstance(hint, type) and issubclass(hint, Enum) and "_missing_" in vars(hint):
        # An open set of names, to which the content may add.
        return _Leaf(lambda data, _typed: hint(_text(Length(1, 40)).read(data, True)))
    if isinstance(hint, type) and issubclass(hint, Enum):
        return _choice({member.value: member for member in hint})
    return _Record(hint)

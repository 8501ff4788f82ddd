"""Lets an action be wrapped in one that takes further arguments, such as the name of its target."""

from collections.abc import Callable
from inspect import Parameter, Signature, signature
from typing import Any, TypeVar

S = TypeVar("S")


def wrapping(action: Callable[..., object]) -> Callable[[Callable[..., S]], Callable[..., S]]:
    """Like `functools.wraps`, but a form is read into the parameters of both functions."""

    def decorate(wrapper: Any) -> Any:
        both = {**signature(action).parameters, **signature(wrapper).parameters}
        named = [each for each in both.values() if each.kind is Parameter.KEYWORD_ONLY]
        wrapper.__annotations__ = {each.name: each.annotation for each in named}
        wrapper.__signature__ = Signature(named)
        wrapper.__name__, wrapper.__doc__ = action.__name__, action.__doc__
        return wrapper

    return decorate

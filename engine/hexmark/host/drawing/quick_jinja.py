"""Jinja, less the work that it would do again at every tap. What it draws is unchanged."""

import marshal
from collections.abc import Callable, Mapping, MutableMapping
from types import BuiltinMethodType
from typing import Any

from jinja2 import Environment, Template, Undefined
from jinja2.environment import TemplateModule
from jinja2.runtime import Context, Macro
from markupsafe import Markup, escape

from hexmark.base.language import spoken
from hexmark.host.drawing.translating import MARKS

_REMEMBERED_CHARACTERS = 500_000
# Later versions write one value in several ways.
_MARSHAL_VERSION = 2
# In any one language, these always give the same answers.
_STEADY = frozenset(map(id, MARKS.values()))


def _escaped(value: Any) -> str:
    """Most of what a template writes needs no escaping, nor any wrapping as Markup."""
    if type(value) is str:
        if "&" in value or "<" in value or ">" in value or '"' in value or "'" in value:
            return escape(value)
        return value
    if type(value) is Markup:
        return value
    # The second is what an inline `if` with no `else` gives.
    return str(value) if type(value) in (int, Undefined) else escape(value)


class _Context(Context):
    environment: "QuickEnvironment"

    def call(self, callee: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
        """An imported macro that is given plain data, and asks nothing more, is drawn only once."""
        environment = self.environment
        steady = id(callee) in _STEADY
        if type(callee) is not Macro and not steady:
            environment.questions += not (callee is dict or type(callee) is BuiltinMethodType)
            return super().call(callee, *args, **kwargs)
        kwargs.pop("_loop_vars", None)
        kwargs.pop("_block_vars", None)
        if steady:
            return callee(*args, **kwargs)
        if callee not in environment.imported or "caller" in kwargs:
            return callee(self.eval_ctx, *args, **kwargs)
        try:
            # Unlike a hash, this tells 1 from True and refuses Markup, and it takes a dict.
            given = marshal.dumps(
                (args, kwargs, self.eval_ctx.autoescape, spoken().code), _MARSHAL_VERSION
            )
        except ValueError:
            return callee(self.eval_ctx, *args, **kwargs)
        if (drawn := environment.drawings.get((callee, given))) is None:
            asked = environment.questions
            drawn = callee(self.eval_ctx, *args, **kwargs)
            if asked == environment.questions:
                environment.remember(callee, given, drawn)
        return drawn


class _Template(Template):
    environment: "QuickEnvironment"

    @classmethod
    def _from_namespace(
        cls,
        environment: Environment,
        namespace: MutableMapping[str, Any],
        globals: MutableMapping[str, Any],
    ) -> Template:
        namespace["escape"] = _escaped
        return super()._from_namespace(environment, namespace, globals)

    def make_module(
        self,
        vars: dict[str, Any] | None = None,
        shared: bool = False,
        locals: Mapping[str, Any] | None = None,
    ) -> TemplateModule:
        module = super().make_module(vars, shared, locals)
        # One that is imported with a context can see more than its arguments.
        if vars is None:
            macros = (each for each in module.__dict__.values() if type(each) is Macro)
            self.environment.imported.update(macros)
        return module


class QuickEnvironment(Environment):
    context_class = _Context
    template_class = _Template

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.imported: set[Macro] = set()
        # What those macros have drawn, by their arguments.
        self.drawings: dict[tuple[Macro, bytes], str] = {}
        self._characters = 0
        # Counts the calls from templates to Python, whose answers may differ next time.
        self.questions = 0

    def remember(self, macro: Macro, given: bytes, drawn: str) -> None:
        size = len(given) + len(drawn)
        if size > _REMEMBERED_CHARACTERS // 4:
            return
        if self._characters + size > _REMEMBERED_CHARACTERS:
            self.drawings, self._characters = {}, 0
        self.drawings[macro, given] = drawn
        self._characters += size

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Jinja's own is a chain of mappings, which every import and include would walk."""
        return {**self.globals, **(d or {})}

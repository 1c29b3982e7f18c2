"""Jinja, less the work that our templates don't need. A board has hundreds of values and calls."""

from collections.abc import Callable, MutableMapping
from typing import Any

import flask.templating
import jinja2.compiler
import jinja2.runtime
from markupsafe import Markup, escape

from companion.games.words import Phrase
from companion.web.rendering.languages import spoken

__all__ = ()


class _Context(jinja2.runtime.Context):
    def call(
        self,
        function: Callable[..., Any],
        /,
        *args: Any,
        _loop_vars: object = None,
        _block_vars: object = None,
        **kwargs: Any,
    ) -> Any:
        """Jinja would first ask whether the function wants the context. None of ours does."""
        return function(*args, **kwargs)


class _CodeGenerator(jinja2.compiler.CodeGenerator):
    """Compiles `{{ value }}` to `environment.shown(value)`, not `escape(finalize(value))`."""

    def _output_child_pre(self, *_: Any, **__: Any) -> None:
        self.write("environment.shown(")

    def _output_child_post(self, *_: Any, **__: Any) -> None:
        self.write(")")


class Environment(flask.templating.Environment):
    code_generator_class = _CodeGenerator
    context_class = _Context

    @staticmethod
    def shown(value: object) -> str:
        """Translated and escaped. Markup and whole numbers are safe as they are."""
        if type(value) is Markup:
            return value
        if type(value) is int:
            return str(value)
        return escape(spoken(value) if type(value) is Phrase else value)

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        # Jinja's own ChainMap makes each import and include five times as slow.
        return {**self.globals, **d} if d else self.globals

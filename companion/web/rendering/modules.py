"""Serving a script together with the modules that it imports.

Phones speak HTTP/1.1 to us, so twenty small modules would cost seconds on a slow network. Each
goes into a function of its own, which keeps its names to itself. That works for our plain
`import { … }` and `export class|const|function`; any other form is an error at start-up.
"""

import posixpath
import re
from collections.abc import Mapping

__all__ = ()

# Every page loads this by itself, and it must run only once.
_SHARED = "js/page.js"
_IMPORT = re.compile(
    r'^import (?:(\{(?:\s*[\w$]+\s*,)*\s*[\w$]*\s*\})|\* as (\w+)) from "([^"]+)";$', re.MULTILINE
)
_EXPORT = re.compile(r"^export (?=(?:class|const|function|async function) (\w+))", re.MULTILINE)
_LEFT_OVER = re.compile(r"^(?:import|export) .*", re.MULTILINE)


def with_imports(entry: str, files: Mapping[str, bytes]) -> bytes:
    """For an entry that lies in `js/`."""
    parts = {_SHARED: f'import * as {_variable(_SHARED)} from "./page.js";'}

    def add(name: str) -> None:
        def imported(match: re.Match[str]) -> str:
            other = posixpath.normpath(posixpath.join(posixpath.dirname(name), match[3]))
            if other not in parts:
                add(other)
            return f"const {match[1] or match[2]} = {_variable(other)};"

        source = files[name].decode().replace("\r\n", "\n")
        body = _EXPORT.sub("", _IMPORT.sub(imported, source))
        if unknown := _LEFT_OVER.search(body):
            raise ValueError(f"{name} can't be served with {entry}, because of: {unknown[0]}")
        exports = ", ".join(_EXPORT.findall(source))
        parts[name] = f"const {_variable(name)} = (() => {{\n{body}return {{ {exports} }};\n}})();"

    add(entry)
    return "\n".join(parts.values()).encode()


def _variable(name: str) -> str:
    return "module_" + re.sub(r"\W", "_", name.removeprefix("js/").removesuffix(".js"))

"""Serving a script together with the modules that it imports.

Phones speak HTTP/1.1 to us, so twenty small modules would cost seconds on a slow network. They are
put one after another, without their imports and exports. That works for our plain `import { … }`
and `export class|const|function`, if no two modules declare one name. Anything else is an error at
start-up.
"""

import posixpath
import re
from collections.abc import Mapping

__all__ = ()

# Every page loads this by itself, and it must run only once.
_SHARED = "js/page.js"
_IMPORT = re.compile(r'^import \{(?:\s*[\w$]+\s*,)*\s*[\w$]*\s*\} from "([^"]+)";$', re.MULTILINE)
_DECLARED = r"(?:class|const|let|function|async function) ([\w$]+)"
_DECLARATION = re.compile(f"^(?:export )?{_DECLARED}", re.MULTILINE)
_EXPORT = re.compile(f"^export (?={_DECLARED})", re.MULTILINE)
_LEFT_OVER = re.compile(r"^(?:import|export) .*", re.MULTILINE)


def with_imports(entry: str, files: Mapping[str, bytes]) -> bytes:
    """For an entry that lies in `js/`."""
    shared = _EXPORT.findall(files[_SHARED].decode()) if _SHARED in files else []
    parts = {_SHARED: f'import {{ {", ".join(shared)} }} from "./page.js";'}
    declared = set(shared)

    def add(name: str) -> None:
        source = files[name].decode().replace("\r\n", "\n")
        for path in _IMPORT.findall(source):
            other = posixpath.normpath(posixpath.join(posixpath.dirname(name), path))
            if other not in parts:
                add(other)
        parts[name] = _EXPORT.sub("", _IMPORT.sub("", source))
        own = set(_DECLARATION.findall(source))
        if obstacles := [*_LEFT_OVER.findall(parts[name]), *sorted(own & declared)]:
            raise ValueError(f"{name} can't be served with {entry}, because of: {obstacles[0]}")
        declared.update(own)

    add(entry)
    return "\n".join(parts.values()).encode()

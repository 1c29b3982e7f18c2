"""The import hook that applies the table of moved names, so that no module need mention them."""

import pkgutil
import sys
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType

from companion._released.moved import MODULES, NAMES

_PREFIX = "companion."


class MovedNames(MetaPathFinder):
    def find_spec(
        self, fullname: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if not fullname.startswith(_PREFIX):
            return None
        module = fullname.removeprefix(_PREFIX)
        if module in MODULES:
            return ModuleSpec(fullname, _SameModule())
        spec = PathFinder.find_spec(fullname, path) if module in NAMES else None
        if spec and spec.origin:
            spec.loader = _WithFormerNames(fullname, spec.origin)
        return spec


class _SameModule(Loader):
    """The old path gives the very module that the new one does."""

    def exec_module(self, module: ModuleType) -> None:
        new_path = MODULES[module.__name__.removeprefix(_PREFIX)]
        sys.modules[module.__name__] = import_module(_PREFIX + new_path)


class _WithFormerNames(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        vars(module)["__getattr__"] = partial(_former_name, module.__name__)


def _former_name(module: str, name: str) -> object:
    now = NAMES[module.removeprefix(_PREFIX)].get(name)
    if now is None:
        raise AttributeError(f"module {module!r} has no attribute {name!r}")
    return pkgutil.resolve_name(_PREFIX + now)

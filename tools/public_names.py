"""List the package's public names with their parameters: `python -m tools.public_names`."""

import ast
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


def _parameters(function: ast.FunctionDef | ast.AsyncFunctionDef) -> str:
    names = [each.arg for each in function.args.posonlyargs + function.args.args]
    names = [name for name in names if name not in ("self", "cls")]
    if function.args.kwonlyargs:
        names += ["*", *(each.arg for each in function.args.kwonlyargs)]
    return f"({', '.join(names)})"


def _defined(body: list[ast.stmt]) -> Iterator[str]:
    for node in body:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            is_property = any("property" in ast.unparse(each) for each in node.decorator_list)
            yield node.name + ("" if is_property else _parameters(node))
        elif isinstance(node, ast.ClassDef):
            made_by = [each for each in node.body if getattr(each, "name", "") == "__init__"]
            yield node.name + "".join(map(_parameters, made_by))
            yield from (f"{node.name}.{member}" for member in _defined(node.body))
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            targets = node.targets if isinstance(node, ast.Assign) else [node.target]
            yield from (target.id for target in targets if isinstance(target, ast.Name))


def _is_public(dotted: str) -> bool:
    return not any(part.startswith("_") for part in dotted.partition("(")[0].split("."))


def public_names(root: Path = ROOT) -> Iterator[str]:
    """Lines such as `companion.games.cards:read_card(text)`."""
    for path in sorted((root / "companion").rglob("*.py")):
        module = ".".join(path.relative_to(root).with_suffix("").parts).removesuffix(".__init__")
        source = path.read_text(encoding="utf-8")
        if _is_public(module) and "migrations" not in module and "\n__all__ = ()" not in source:
            names = _defined(ast.parse(source).body)
            yield from (f"{module}:{name}" for name in names if _is_public(name))


if __name__ == "__main__":
    print(*public_names(), sep="\n")

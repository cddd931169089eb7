"""A hash of the code behind a system. Comments, docstrings and layout do not count."""

from __future__ import annotations

import ast
import hashlib
import sys
from collections.abc import Collection, Iterable
from functools import cache
from importlib.util import find_spec, resolve_name
from pathlib import Path
from typing import NamedTuple

# The parts of korcoref that decide what a system answers.
LAYERS = tuple(
    f"korcoref.{name}" for name in ("korean", "analysis", "encoders", "systems", "saved", "predict")
)


class Module(NamedTuple):
    hash: str
    imports: frozenset[str]
    registers: frozenset[str]
    """The names that it gives to any function called `register`."""


def code_hash(roots: Iterable[str]) -> str:
    hashes = sorted(module.hash for module in reachable(roots).values())
    return hashlib.sha256(" ".join(hashes).encode()).hexdigest()[:16]


def registering(names: Collection[str], packages: Iterable[str]) -> list[str]:
    """The modules of a user's packages that register one of these names."""
    modules = reachable(packages).items()
    return [name for name, module in modules if not module.registers.isdisjoint(names)]


def reachable(roots: Iterable[str]) -> dict[str, Module]:
    """These modules and what they import, directly or not, leaving out installed libraries."""
    waiting, found = list(roots), dict[str, Module]()
    packages = {name.partition(".")[0] for name in waiting}
    while waiting:
        if (name := waiting.pop()) not in found and (path := _source(name)):
            parent = name if path.stem == "__init__" else name.rpartition(".")[0]
            found[name] = _parse(path.read_bytes(), parent)
            imported = (x if _source(x) else x.rpartition(".")[0] for x in found[name].imports)
            waiting += [x for x in imported if _is_followed(x, packages)]
    return found


def all_layers() -> list[str]:
    root = Path(__file__).parents[3]
    paths = (path for layer in LAYERS for path in root.joinpath(*layer.split(".")).rglob("*.py"))
    return [".".join(path.relative_to(root).with_suffix("").parts) for path in paths]


def _is_followed(name: str, packages: set[str]) -> bool:
    if (package := name.partition(".")[0]) == "korcoref":
        return name.startswith(LAYERS)
    path = _source(name)
    is_library = not path or any(part.endswith("-packages") for part in path.parts)
    return package in packages or not is_library


def _source(name: str) -> Path | None:
    """Found without importing anything."""
    package, *parts = name.split(".")
    if package in ("", "__main__", *sys.stdlib_module_names) or not (spec := find_spec(package)):
        return None
    places = [Path(folder, *parts) for folder in spec.submodule_search_locations or ()]
    paths = [path for p in places for path in (p / "__init__.py", p.with_suffix(".py"))]
    paths += [Path(spec.origin)] if spec.origin and not parts else []
    return next((path for path in paths if path.suffix == ".py" and path.is_file()), None)


@cache
def _parse(source: bytes, package: str) -> Module:
    tree = _WithoutDocstrings().visit(ast.parse(source))
    imports, registers = set[str](), set[str]()
    for node in ast.walk(tree):
        match node:
            case ast.Import():
                imports |= {alias.name for alias in node.names}
            case ast.ImportFrom() if package or not node.level:
                module = resolve_name("." * node.level + (node.module or ""), package)
                imports |= {f"{module}.{alias.name}" for alias in node.names}
            case ast.Call(
                ast.Name("register") | ast.Attribute(attr="register"), [ast.Constant(str(name)), *_]
            ):
                registers.add(name)
    # Unparsed text, unlike a dump of the tree, is the same in later versions of Python.
    text = ast.unparse(tree).encode("utf-8", "backslashreplace")
    return Module(hashlib.sha256(text).hexdigest(), frozenset(imports), frozenset(registers))


class _WithoutDocstrings(ast.NodeTransformer):
    def visit_Expr(self, node: ast.Expr) -> ast.Expr | None:
        return None if isinstance(node.value, ast.Constant) else node

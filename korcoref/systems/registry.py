"""Systems that users register: by `korcoref.register`, or by an entry point."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable
from importlib import import_module
from importlib.metadata import entry_points
from typing import Any, TypeVar

from korcoref.core.errors import InputError

ENTRY_POINTS = "korcoref.systems"
T = TypeVar("T", bound=Callable[..., Any])


def _llm(document: Any) -> Any:
    return import_module("korcoref.systems.language_model.system").resolve(document)


_registered: dict[str, Callable[..., Any]] = {"llm": _llm}


def register(name: str) -> Callable[[T], T]:
    """A decorator that names a function from a `Document` to that document with its clusters."""

    def add(system: T) -> T:
        _registered[name] = system
        return system

    return add


def find_registered(name: str) -> Callable[..., Any] | None:
    if name not in _registered:
        for entry in entry_points(group=ENTRY_POINTS, name=name):
            _registered.setdefault(name, entry.load())
    return _registered.get(name)


def registered_names() -> list[str]:
    return sorted({*_registered, *entry_points(group=ENTRY_POINTS).names})


def include_packages(names: Iterable[str]) -> None:
    """Import these, from the working folder too, so that they register their systems."""
    for name in names:
        if "" not in sys.path:
            sys.path.append("")
        try:
            import_module(name)
        except ImportError as error:
            raise InputError(f"cannot import the package {name!r} ({error})") from None

"""What a system's answers depend on besides its config and data: its code, and any weights."""

from __future__ import annotations

import hashlib
import inspect
import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from korcoref.compare.runs.code import all_layers, code_hash, registering
from korcoref.compare.runs.corpus import digest
from korcoref.predict.loading import find_function
from korcoref.saved import package
from korcoref.saved.archive import ARCHIVE_NAME
from korcoref.saved.loading import SIEVE
from korcoref.systems.neural.registry import built_in_networks
from korcoref.systems.registry import find_registered
from korcoref.systems.sieve.sieve import Sieve

_AROUND_A_SYSTEM = ("korcoref.analysis.analysis", "korcoref.systems.interface")
_AROUND_A_NETWORK = (
    "korcoref.systems.neural.network",
    *(f"korcoref.plugin.{name}" for name in ("reader", "mixing", "networks")),
)


def modules_of_config(config: dict[str, Any], packages: Sequence[str]) -> tuple[str, ...]:
    """The modules of the model's class, and of the user's parts that the config names."""
    if (kind := config["model"]["type"]) == SIEVE:
        return (Sieve.__module__, *_AROUND_A_SYSTEM)
    registered = find_registered(kind)
    network = registered.__module__ if registered else built_in_networks().get(kind, "")
    parts = registering(set(_strings(config)), packages)
    return (network, *parts, *_AROUND_A_NETWORK, *_AROUND_A_SYSTEM)


def hash_of_ready(model: str, packages: Sequence[str]) -> str:
    """For what `load` takes. It may use any part of korcoref, and is quick to score again."""
    if system := find_function(model):
        modules = [inspect.unwrap(system.function).__module__, *registering({model}, packages)]
        prefix = f"KORCOREF_{model.upper()}_"
        variables = {k: v for k, v in os.environ.items() if k.startswith(prefix) and "KEY" not in k}
        return digest([code_hash([*modules, *all_layers()]), variables])[:16]
    path = package.locate(model)
    files = [
        path,
        *(path / x for x in (ARCHIVE_NAME, package.DESCRIPTION_NAME, package.WEIGHTS_NAME)),
    ]
    modules = [*(packages if Path(model).exists() else ()), *all_layers()]
    return digest([code_hash(modules), [_file_hash(f) for f in files if f.is_file()]])[:16]


def _strings(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _strings(item)


def _file_hash(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()

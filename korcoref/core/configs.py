"""The jsonnet configs that come with korcoref."""

from __future__ import annotations

import json
import os
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from korcoref.core.errors import InputError

FOLDERS = ("experiments", "baselines")
# An empty value means the default, which experiments/lib/environment.libsonnet holds.
ENVIRONMENT_DEFAULTS = dict.fromkeys(
    (
        "KORCOREF_CORPUS",
        "KORCOREF_FICTION",
        "KORCOREF_PROFILE",
        "KORCOREF_ENCODER",
        "KORCOREF_SEED",
        "KORCOREF_SETTING",
    ),
    "",
)


def bundled_root() -> Path:
    """A wheel carries a copy of the configs; in a checkout they stand beside the package."""
    package = Path(__file__).parents[1]
    return package / "bundled" if (package / "bundled").is_dir() else package.parent


def bundled_files() -> list[Path]:
    root = bundled_root()
    return sorted(p.relative_to(root) for f in FOLDERS for p in (root / f).rglob("*sonnet"))


def evaluate(path: Path, variables: Mapping[str, str] | None = None) -> Any:
    import _jsonnet

    given = {name: value for name, value in os.environ.items() if name.startswith("KORCOREF_")}
    try:
        text = _jsonnet.evaluate_file(
            str(path), ext_vars={**ENVIRONMENT_DEFAULTS, **given, **(variables or {})}
        )
    except RuntimeError as error:
        raise jsonnet_error(error).at(str(path)) from None
    return json.loads(text)


def entries(value: Any, key: str = "") -> Iterator[tuple[str, Any]]:
    """Every plain value of a config, with the nearest key above it."""
    if isinstance(value, dict):
        for name, item in value.items():
            yield from entries(item, name)
    elif isinstance(value, list):
        for item in value:
            yield from entries(item, key)
    else:
        yield key, value


def jsonnet_error(error: RuntimeError) -> InputError:
    return InputError(str(error).strip().splitlines()[0].partition("ERROR: ")[2] or str(error))

"""From a model's name or path to its analyser and the system that links mentions."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from korcoref.analysis.analysis import Analyser
from korcoref.core.errors import InputError, require_choice
from korcoref.encoders.precisions import PRECISIONS
from korcoref.predict.registered import FunctionSystem
from korcoref.saved import package
from korcoref.saved.loading import SIEVE, open_saved
from korcoref.systems.interface import System
from korcoref.systems.registry import find_registered, registered_names
from korcoref.systems.sieve.sieve import Sieve

if TYPE_CHECKING:
    from torch import nn


DEFAULT_MODEL = "wiki"
SIEVES = {SIEVE: "all", "sieve-people": "people"}


def load_system(
    name_or_path: str, device: str = "cpu", precision: str | None = None
) -> tuple[Analyser, System | FunctionSystem]:
    if precision is not None:
        require_choice("precision", precision, PRECISIONS)
    if name_or_path in SIEVES:
        return Analyser(), Sieve(mentions=SIEVES[name_or_path])
    if function := find_function(name_or_path):
        return Analyser(), function
    with open_saved(name_or_path) as saved:
        analyser = saved.description.analyser
        if saved.description.kind == SIEVE:
            return analyser, Sieve.from_settings(saved.description.settings)
        network = saved.network()
    move_to(network, device)

    from korcoref.predict.inference import Inference, int8_obstacle

    usual = saved.description.precision
    if not precision and usual == "int8" and int8_obstacle(network):
        usual = "float32"
    return analyser, Inference(network, precision or usual)


def find_function(name: str) -> FunctionSystem | None:
    """None for a built-in or saved model. A function comes before a folder of the same name, which
    is often its own package."""
    if name in (*package.built_in_names(), *SIEVES):
        return None
    found = find_registered(name)
    if found and not isinstance(found, type):
        return FunctionSystem(name, found)
    if Path(name).exists():
        return None
    if found:
        raise InputError(
            f"{name!r} is a network, which has no weights until it is trained; train it with "
            "`allennlp train`, and give the path of its model.tar.gz"
        )
    raise InputError(
        f"no model is named {name!r}; use {', '.join(model_names())}, a model.tar.gz or an "
        "exported model's folder; a system of your own needs its package imported "
        "(--include-package)"
    )


def move_to(network: nn.Module, device: str) -> None:
    try:
        network.to(device)
    except (RuntimeError, AssertionError) as error:  # torch asserts when it has no CUDA.
        raise InputError(
            f"cannot use the device {device!r}: {str(error).splitlines()[0]}"
        ) from None


def model_names() -> list[str]:
    """All that loads by its name alone."""
    functions = (x for x in registered_names() if not isinstance(find_registered(x), type))
    return list(dict.fromkeys([*package.built_in_names(), *SIEVES, *functions]))

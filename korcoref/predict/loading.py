"""From a model's name or path to its analyser and the system that links mentions."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from korcoref.analysis.analysis import Analyser
from korcoref.core.errors import InputError, require_choice
from korcoref.encoders.precisions import PRECISIONS
from korcoref.saved import package
from korcoref.saved.loading import SIEVE, open_saved
from korcoref.systems.interface import System
from korcoref.systems.sieve.sieve import Sieve

if TYPE_CHECKING:
    from torch import nn


DEFAULT_MODEL = "wiki"
SIEVES = {SIEVE: "all", "sieve-people": "people"}


def load_system(
    name_or_path: str, device: str = "cpu", precision: str | None = None
) -> tuple[Analyser, System]:
    if precision is not None:
        require_choice("precision", precision, PRECISIONS)
    if name_or_path in SIEVES:
        return Analyser(), Sieve(mentions=SIEVES[name_or_path])
    if name_or_path not in package.built_in_names() and not Path(name_or_path).exists():
        raise InputError(
            f"no model is named {name_or_path!r}; use {', '.join(model_names())}, a model.tar.gz "
            "or an exported model's folder"
        )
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


def move_to(network: nn.Module, device: str) -> None:
    try:
        network.to(device)
    except (RuntimeError, AssertionError) as error:  # torch asserts when it has no CUDA.
        raise InputError(
            f"cannot use the device {device!r}: {str(error).splitlines()[0]}"
        ) from None


def model_names() -> list[str]:
    return [*package.built_in_names(), *SIEVES]

"""From a model's name or path to its analyser and the system that links mentions."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from korcoref.errors import InputError, located, require_choice
from korcoref.korean.analysis import Analyser
from korcoref.links import System
from korcoref.precisions import PRECISIONS
from korcoref.saved import archive, package
from korcoref.saved.archive import Description
from korcoref.sieve.sieve import Sieve

if TYPE_CHECKING:
    from torch import nn

    from korcoref.nn.network import Network

DEFAULT_MODEL = "wiki"
SIEVE = "sieve"
SIEVES = {SIEVE: "all", "sieve-people": "people"}


@dataclass(frozen=True)
class Saved:
    description: Description
    folder: Path
    read_weights: Callable[[Path], Mapping[str, Any]]

    def network(self) -> Network[Any]:
        from korcoref.nn.registry import build_network

        weights = self.read_weights(self.folder)
        network = build_network(self.description.kind, self.description.settings, self.folder)
        load_weights(network, weights)
        return network.eval()


def model_names() -> list[str]:
    return [*package.built_in_names(), *SIEVES]


@contextmanager
def open_saved(name_or_path: str) -> Iterator[Saved]:
    is_built_in = name_or_path in package.built_in_names()
    path = package.BUILT_IN / name_or_path if is_built_in else Path(name_or_path)
    if (path / package.DESCRIPTION_NAME).is_file():
        with located(name_or_path):
            yield Saved(package.describe(path), path, package.read_weights)
    elif path.exists():
        with archive.unpacked(path) as (folder, config):
            yield Saved(archive.describe(config), folder, archive.read_weights)
    else:
        raise InputError(
            f"no model is named {name_or_path!r}; use {', '.join(model_names())}, a model.tar.gz "
            "or an exported model's folder"
        )


def load_system(
    name_or_path: str, device: str = "cpu", precision: str | None = None
) -> tuple[Analyser, System]:
    if precision is not None:
        require_choice("precision", precision, PRECISIONS)
    if name_or_path in SIEVES:
        return Analyser(), Sieve(mentions=SIEVES[name_or_path])
    with open_saved(name_or_path) as saved:
        analyser = saved.description.analyser
        if saved.description.kind == SIEVE:
            return analyser, Sieve.from_settings(saved.description.settings)
        network = saved.network()
    move_to(network, device)

    from korcoref.nn.inference import Inference, int8_obstacle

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


def load_weights(network: nn.Module, weights: Mapping[str, Any]) -> None:
    try:
        network.load_state_dict(weights)
    except RuntimeError as error:
        detail = " ".join(str(error).split())[:300]
        raise InputError(f"the weights do not fit the model's settings: {detail}") from None

"""From a model's name or path to its analyser and the system that links mentions."""

from __future__ import annotations

import logging
from functools import lru_cache, partial
from operator import index
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from korcoref.analysis.analysis import Analyser
from korcoref.core.errors import InputError, require_choice, require_positive
from korcoref.encoders.precisions import PRECISIONS
from korcoref.predict import DEFAULT_MODEL as DEFAULT_MODEL
from korcoref.predict.registered import FunctionSystem
from korcoref.predict.threads import default_threads, prepare_threads
from korcoref.saved import package
from korcoref.saved.loading import SIEVE, open_saved
from korcoref.systems.interface import System
from korcoref.systems.registry import find_registered, registered_names
from korcoref.systems.sieve.sieve import Sieve

if TYPE_CHECKING:
    from torch import nn


logger = logging.getLogger(__name__)

T = TypeVar("T")
SIEVES = {SIEVE: "all", "sieve-people": "people"}


def load_system(
    name_or_path: str, device: str = "cpu", precision: str | None = None, threads: int | None = None
) -> tuple[Analyser, System | FunctionSystem]:
    if precision is not None:
        require_choice("precision", precision, PRECISIONS)
    if threads is not None:
        require_positive(threads=index(threads))
    if name_or_path in SIEVES:
        sieve = Sieve(mentions=SIEVES[name_or_path], dropped_subjects=True)
        return Analyser(), _without_encoder(sieve, precision)
    if function := find_function(name_or_path):
        return Analyser(), _without_encoder(function, precision)
    with open_saved(name_or_path) as saved:
        analyser = saved.description.analyser
        if saved.description.kind == SIEVE:
            sieve = Sieve.from_settings(saved.description.settings)
            return analyser, _without_encoder(sieve, precision)
        if name_or_path not in package.built_in_names():
            name_or_path = str(Path(name_or_path).resolve())
        arguments = name_or_path, device, precision, threads
        reopen = partial(_reopened, model_stamp(name_or_path), *arguments)
        usual, is_on_cpu = saved.description.precision, str(device).partition(":")[0] == "cpu"
        precision = precision or ("float32" if usual == "int8" and not is_on_cpu else usual)
        if precision == "int8" and is_on_cpu and package.has_graphs(saved.folder):
            from korcoref.predict.onnx_inference import OnnxInference

            return analyser, OnnxInference(saved, threads or default_threads(), reopen)
        prepare_threads(threads)
        network = saved.network()
    move_to(network, device)

    from korcoref.predict.inference import Inference

    return analyser, Inference(network, precision, reopen)


def _without_encoder(system: T, precision: str | None) -> T:
    if precision not in (None, "float32"):
        logger.warning("This model has no encoder, so %s changes nothing.", precision)
    return system


@lru_cache(maxsize=1)
def _reopened(stamp: object, *arguments: Any) -> System | FunctionSystem:
    """A pool sends the resolver with each task, and its worker should load the model only once."""
    return load_system(*arguments)[1]


def model_stamp(model: str) -> tuple[tuple[str, int, int], ...]:
    """Changes when the model's files do."""
    path = package.locate(model)
    files = sorted(path.iterdir()) if path.is_dir() else [path]
    return tuple((f.name, f.stat().st_size, f.stat().st_mtime_ns) for f in files if f.is_file())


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

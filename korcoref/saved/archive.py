"""Opening the `model.tar.gz` that `allennlp train` writes."""

from __future__ import annotations

import json
import tarfile
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from korcoref.analysis.analysis import Analyser
from korcoref.core.errors import InputError, located
from korcoref.formats.records import get
from korcoref.saved.closing import TrainedWith

FORMAT_VERSION = 2
SIEVE = "sieve"
ARCHIVE_NAME = "model.tar.gz"
WEIGHTS_NAME = "weights.th"


@dataclass(frozen=True)
class Description:
    """All that a model needs besides its weights."""

    kind: str
    settings: dict[str, Any]
    analyser: Analyser
    precision: str = "float32"
    """What its encoder runs in, where the user does not choose and the machine can."""


def check_version(version: object, what: str, newest: int = FORMAT_VERSION) -> None:
    if type(version) is not int or not 1 <= version <= newest:
        raise InputError(
            f"{what} has format version {version!r}, and this korcoref reads up to {newest}; "
            "upgrade korcoref"
        )


def analyser_of(reader: dict[str, Any]) -> Analyser:
    return Analyser(
        get(reader, "setting", str, "text"),
        tuple(get(reader, "file_layers", list, [])),
        get(reader, "annotator", str, "rules"),
    )


def describe(config: dict[str, Any], folder: Path | None = None) -> Description:
    """Of a config alone or, with the `folder` of its files, of a trained model."""
    model = get(config, "model", dict)
    check_version(version := model.get("format_version", 1), "the archive")
    reader = get(config, "validation_dataset_reader", dict, get(config, "dataset_reader", dict))
    settings = get(model, "network", dict, get(model, "rules", dict, {}))
    if folder and "network" in model:
        trained_with = TrainedWith.version_1() if version == 1 else TrainedWith.read(folder)
        settings = trained_with.close(settings)
    return Description(get(model, "type", str), settings, analyser_of(reader))


@contextmanager
def unpacked(path: Path) -> Iterator[tuple[Path, dict[str, Any]]]:
    """A temporary folder with the archive's files, and its config."""
    archive = path / ARCHIVE_NAME if path.is_dir() else path
    with tempfile.TemporaryDirectory() as folder, located(str(archive)):
        try:
            with tarfile.open(archive) as tar:
                tar.extractall(folder, filter="data")
            config = json.loads(Path(folder, "config.json").read_bytes())
        except tarfile.FilterError as error:
            raise InputError(f"refused: {error}") from None
        except (OSError, EOFError, ValueError, KeyError, tarfile.TarError, zlib.error) as error:
            raise InputError(f"not a model archive from `allennlp train` ({error})") from None
        yield Path(folder), config


def read_weights(folder: Path) -> dict[str, Any]:
    """The network's tensors. Nothing but tensors is unpickled."""
    import torch

    try:
        state = torch.load(folder / WEIGHTS_NAME, map_location="cpu", weights_only=True)
        return {name.removeprefix("network."): tensor for name, tensor in state.items()}
    except Exception as error:  # A damaged pickle can raise nearly anything.
        cause = type(error).__name__
        raise InputError(f"its weights are damaged or hold more than tensors ({cause})") from None

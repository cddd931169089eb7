"""Packaged models: a folder with `model.json` and the trained weights as safetensors."""

from __future__ import annotations

import json
import logging
import shutil
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any

from korcoref.core.errors import InputError, require_choice
from korcoref.core.storage import cache_folder, replacing, write_text
from korcoref.encoders.precisions import PRECISIONS
from korcoref.formats.records import get
from korcoref.saved.archive import SIEVE, Description, analyser_of, check_version
from korcoref.saved.closing import TrainedWith
from korcoref.saved.variants import VARIANTS
from korcoref.systems.neural.head_linker.onnx import GRAPH_FOLDER

logger = logging.getLogger(__name__)

FORMAT_VERSION = 2
BUILT_IN = Path(__file__).parent / "packaged"
DESCRIPTION_NAME = "model.json"
WEIGHTS_NAME = "weights.safetensors"


def built_in_names() -> list[str]:
    """Of the folders in `BUILT_IN`, and of their variants."""
    folders = [path.parent.name for path in BUILT_IN.glob(f"*/{DESCRIPTION_NAME}")]
    return sorted([*folders, *(name for name, x in VARIANTS.items() if x.model in folders)])


def locate(name_or_path: str) -> Path:
    """A ready model's name comes before a path that is spelled the same."""
    if name_or_path not in built_in_names():
        return Path(name_or_path)
    return BUILT_IN / (VARIANTS[name_or_path].model if name_or_path in VARIANTS else name_or_path)


def has_graphs(folder: Path) -> bool:
    return any((folder / GRAPH_FOLDER).glob("*.onnx"))


def describe(folder: Path) -> Description:
    try:
        record = json.loads((folder / DESCRIPTION_NAME).read_bytes())
    except ValueError as error:
        raise InputError(f"{DESCRIPTION_NAME} is not valid JSON ({error})") from None
    check_version(
        version := get(record, "format_version", int), "the packaged model", FORMAT_VERSION
    )
    if notice := get(record, "notice", str, ""):
        _show_once(folder.name, notice)
    analyser = analyser_of(get(record, "analyser", dict))
    require_choice("precision", precision := record.get("precision", "float32"), PRECISIONS)
    settings = get(record, "settings", dict)
    if version == 1 and record.get("type") != SIEVE:
        settings = TrainedWith.version_1().close(settings)
    return Description(get(record, "type", str), settings, analyser, precision)


def notice_of(folder: Path) -> str:
    path = folder / DESCRIPTION_NAME
    return str(json.loads(path.read_bytes()).get("notice", "")) if path.is_file() else ""


def read_weights(folder: Path) -> dict[str, Any]:
    import torch

    from korcoref.encoders.cpu.quantised import SCALES, widened

    stored = read_stored(folder)
    return {
        name: torch.from_numpy(widened(stored, name) if name + SCALES in stored else weight)
        for name, weight in stored.items()
        if name.removesuffix(SCALES) == name or name.removesuffix(SCALES) not in stored
    }


def read_graphs(folder: Path) -> dict[str, bytes]:
    return {path.name: path.read_bytes() for path in (folder / GRAPH_FOLDER).glob("*.onnx")}


def read_stored(folder: Path) -> dict[str, Any]:
    """The arrays as the file has them."""
    from safetensors import SafetensorError
    from safetensors.numpy import load_file

    try:
        return load_file(folder / WEIGHTS_NAME)
    except (OSError, SafetensorError) as error:
        raise InputError(f"{WEIGHTS_NAME} is missing or damaged ({error})") from None


def write_package(
    folder: Path,
    description: Description,
    weights: Mapping[str, Any],
    model_folder: Path,
    notice: str = "",
    float16: bool = False,
    graphs: Mapping[str, bytes] | None = None,
) -> None:
    """`model_folder` is the unpacked archive. An encoder embedded in it comes along. With `graphs`
    for ONNX Runtime, the matrices are stored in int8."""
    import torch
    from safetensors.torch import save

    from korcoref.encoders.cpu.quantised import quantise

    if graphs:
        stored = quantise({name: w.float().numpy() for name, w in weights.items()})
        weights = {name: torch.from_numpy(array) for name, array in stored.items()}
    elif float16:  # Loading widens them again.
        weights = {name: w.half() if w.is_floating_point() else w for name, w in weights.items()}
        if too_large := [name for name, w in weights.items() if w.isinf().any()]:
            raise InputError(f"{too_large[0]} has values too large for float16")
    with replacing(folder / WEIGHTS_NAME) as scratch:
        scratch.write_bytes(save({name: w.clone().contiguous() for name, w in weights.items()}))
    for name in read_graphs(folder):  # Those of a model that was here before.
        (folder / GRAPH_FOLDER / name).unlink()
    for name, graph in (graphs or {}).items():
        with replacing(folder / GRAPH_FOLDER / name) as scratch:
            scratch.write_bytes(graph)
    if (model_folder / "encoder").is_dir() and not model_folder.samefile(folder):
        shutil.copytree(model_folder / "encoder", folder / "encoder", dirs_exist_ok=True)
    settings = description.settings
    record = {
        "format_version": FORMAT_VERSION,
        "type": description.kind,
        "notice": notice,
        "precision": description.precision,
        "analyser": asdict(description.analyser),
        "settings": settings if description.kind == SIEVE else TrainedWith().close(settings),
    }
    write_text(folder / DESCRIPTION_NAME, json.dumps(record, ensure_ascii=False, indent=1) + "\n")


def _show_once(name: str, notice: str) -> None:
    shown = cache_folder("notices") / f"{name}.txt"
    with suppress(OSError):
        if shown.read_text(encoding="utf-8") == notice:
            return
    logger.warning("%s", notice)
    with suppress(OSError):  # With no cache to note it in, it is shown each time.
        write_text(shown, notice)

"""A model's folder that holds its encoders too, for a machine with no network."""

from __future__ import annotations

import shutil
import tempfile
from pathlib import Path

from korcoref.core.errors import InputError
from korcoref.predict.loading import SIEVES, find_function
from korcoref.saved.loading import SIEVE, open_saved
from korcoref.saved.package import DESCRIPTION_NAME, notice_of, write_package
from korcoref.saved.variants import VARIANTS


def write_with_encoders(name_or_path: str, output: Path) -> None:
    """`output` appears only when it is whole."""
    if name_or_path in SIEVES or find_function(name_or_path):
        raise InputError(f"{name_or_path} has no files to download; use it by its name")
    output = output.resolve()
    if output.exists() and (output.is_file() or any(output.iterdir())):
        raise InputError("is not an empty folder; name a new one", str(output))
    output.parent.mkdir(parents=True, exist_ok=True)
    with open_saved(name_or_path) as saved, tempfile.TemporaryDirectory(dir=output.parent) as work:
        folder = Path(work, "model")
        network = None if saved.description.kind == SIEVE else saved.network()
        if is_package := (saved.folder / DESCRIPTION_NAME).is_file():
            # With its card and licence. The output may lie inside it.
            shutil.copytree(saved.folder, folder, ignore=shutil.ignore_patterns(Path(work).name))
        if not is_package or name_or_path in VARIANTS:
            weights = network.state_dict() if network else {}
            write_package(folder, saved.description, weights, saved.folder, notice_of(saved.folder))
        for encoder in network.encoders() if network else []:
            encoder.save_copy(folder)
        if output.exists():
            output.rmdir()
        folder.rename(output)

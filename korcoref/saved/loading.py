"""Opening a saved model, by its name or path, and building its network."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from korcoref.core.errors import InputError, located
from korcoref.saved import archive, package
from korcoref.saved.archive import Description
from korcoref.saved.variants import VARIANTS, Variant

if TYPE_CHECKING:
    from torch import nn

    from korcoref.systems.neural.network import Network

SIEVE = archive.SIEVE


@dataclass(frozen=True)
class Saved:
    description: Description
    folder: Path
    read_weights: Callable[[Path], Mapping[str, Any]]

    def network(self) -> Network[Any]:
        from korcoref.systems.neural.registry import build_network

        weights = self.read_weights(self.folder)
        network = build_network(self.description.kind, self.description.settings, self.folder)
        load_weights(network, weights)
        return network.eval()


@contextmanager
def open_saved(name_or_path: str) -> Iterator[Saved]:
    path = package.locate(name_or_path)
    if (path / package.DESCRIPTION_NAME).is_file():
        with located(name_or_path):
            saved = Saved(package.describe(path), path, package.read_weights)
            yield _with_marker(saved, VARIANTS[name_or_path]) if name_or_path in VARIANTS else saved
    elif path.exists():
        with archive.unpacked(path) as (folder, config):
            yield Saved(archive.describe(config, folder), folder, archive.read_weights)
    else:
        raise InputError("is no packaged model, model.tar.gz or exported folder", name_or_path)


def _with_marker(saved: Saved, variant: Variant) -> Saved:
    settings = saved.description.settings
    return Saved(
        replace(saved.description, settings=variant.settings(settings)),
        saved.folder,
        lambda folder: variant.weights(saved.read_weights(folder), settings),
    )


def load_weights(network: nn.Module, weights: Mapping[str, Any]) -> None:
    try:
        network.load_state_dict(weights)
    except RuntimeError as error:
        detail = " ".join(str(error).split())[:300]
        raise InputError(f"the weights do not fit the model's settings: {detail}") from None

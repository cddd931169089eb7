"""From a saved model to a system that links mentions."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from korcoref.errors import InputError

if TYPE_CHECKING:
    from torch import nn

    from korcoref.nn.network import Network
    from korcoref.saved.archive import Description


def load_network(description: Description, weights: Mapping[str, Any], home: Path) -> Network[Any]:
    from korcoref.nn.registry import build_network

    network = build_network(description.kind, description.settings, home)
    load_weights(network, weights)
    return network.eval()


def load_weights(network: nn.Module, weights: Mapping[str, Any]) -> None:
    try:
        network.load_state_dict(weights)
    except RuntimeError as error:
        detail = " ".join(str(error).split())[:300]
        raise InputError(f"the weights do not fit the model's settings: {detail}") from None

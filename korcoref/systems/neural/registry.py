"""Finding a network by its registered name, and building it from a config's or a model's settings.

A built-in network registers itself as a user's does. It is found by its place: the name `NAME` is
in `NAME/network.py`, and `NAME_ensemble` in `NAME/ensemble.py`. Listing names imports no torch.
"""

from __future__ import annotations

from collections.abc import Mapping
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from korcoref.core.errors import InputError
from korcoref.systems.registry import find_registered

if TYPE_CHECKING:
    from korcoref.systems.neural.network import Network, NetworkSettings


def built_in_networks() -> dict[str, str]:
    """Each name with the module that registers it."""
    return {
        path.parent.name + ending: f"{__package__}.{path.parent.name}.{stem}"
        for stem, ending in (("network", ""), ("ensemble", "_ensemble"))
        for path in sorted(Path(__file__).parent.glob(f"*/{stem}.py"))
    }


def find_network(kind: str) -> type[Network[Any]] | None:
    from korcoref.systems.neural.network import Network

    if module := built_in_networks().get(kind):
        import_module(module)
    found = find_registered(kind)
    return found if isinstance(found, type) and issubclass(found, Network) else None


def parse_settings(kind: str, values: Mapping[str, Any]) -> list[NetworkSettings]:
    """A network's settings, or those of each member of an ensemble."""
    from korcoref.systems.neural.ensemble import Ensemble, Members

    network = find_network(kind)
    if network is None:
        raise InputError(
            f"no network is registered as {kind!r}; use one of {', '.join(built_in_networks())}, "
            "or name the package that registers it with --include-package"
        )
    if issubclass(network, Ensemble):
        return [network.member.Settings.parse(each) for each in Members.parse(values).members]
    return [network.Settings.parse(values)]


def build_network(
    kind: str, values: Mapping[str, Any], model_folder: Path | None = None
) -> Network[Any]:
    """`model_folder` is the folder that the model is trained in or loaded from."""
    from korcoref.encoders.encoder import Encoder, EncoderSettings
    from korcoref.systems.neural.ensemble import Ensemble

    parsed = parse_settings(kind, values)
    network: Any = find_network(kind)
    is_ensemble = issubclass(network, Ensemble)
    # Members share an encoder that has nothing to learn, so that it runs once for a text.
    shared: dict[EncoderSettings, Encoder] = {}
    members = []
    for settings in parsed:
        encoder = shared.get(settings.encoder) or Encoder(settings.encoder, model_folder)
        if not any(weight.requires_grad for weight in encoder.parameters()):
            shared[settings.encoder] = encoder
        members.append((network.member if is_ensemble else network)(settings, encoder))
        members[-1].settings = settings
    return network(members) if is_ensemble else members[0]

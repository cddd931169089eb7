"""Building a network from its name and settings, as a config or a saved model gives them."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from korcoref.errors import require_choice
from korcoref.nn.encoder import Encoder
from korcoref.nn.ensemble import PointerEnsemble
from korcoref.nn.head_pointer import HeadPointer, HeadPointerSettings
from korcoref.nn.head_ranker import HeadRanker, HeadRankerSettings
from korcoref.nn.network import Network, NetworkSettings
from korcoref.nn.settings import Settings
from korcoref.nn.span_ranker import SpanRanker, SpanRankerSettings

ENSEMBLE = "head_pointer_ensemble"
_SINGLE: dict[str, tuple[type[NetworkSettings], Callable[..., Network[Any]]]] = {
    "head_pointer": (HeadPointerSettings, HeadPointer),
    "head_ranker": (HeadRankerSettings, HeadRanker),
    "span_ranker": (SpanRankerSettings, SpanRanker),
}
NETWORKS = (*_SINGLE, ENSEMBLE)


class _EnsembleSettings(Settings):
    members: Annotated[tuple[HeadPointerSettings, ...], Field(min_length=1)]


def build_network(kind: str, values: Mapping[str, Any], home: Path | None = None) -> Network[Any]:
    """`home` is the folder that the model is trained in or loaded from."""
    require_choice("model.type", kind, NETWORKS)
    if kind == ENSEMBLE:
        return _build_ensemble(_EnsembleSettings.parse(values), home)
    settings_class, build = _SINGLE[kind]
    settings = settings_class.parse(values)
    return build(settings, Encoder(settings.encoder, home))


def _build_ensemble(settings: _EnsembleSettings, home: Path | None) -> PointerEnsemble:
    members: list[HeadPointer] = []
    for member in settings.members:
        # Members share an encoder that has nothing to learn, so that it is loaded once.
        earlier = (m.inputs.encoder for m in members if m.inputs.encoder.settings == member.encoder)
        fixed = (e for e in earlier if not any(p.requires_grad for p in e.parameters()))
        members.append(HeadPointer(member, next(fixed, None) or Encoder(member.encoder, home)))
    return PointerEnsemble(members)

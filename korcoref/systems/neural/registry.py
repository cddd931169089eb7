"""Building a network from its name and settings, as a config or a saved model gives them."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from korcoref.core.errors import require_choice
from korcoref.core.settings import Settings
from korcoref.encoders.encoder import Encoder, EncoderSettings
from korcoref.systems.neural.ensemble import PointerEnsemble, RankerEnsemble
from korcoref.systems.neural.head_pointer.network import HeadPointer, HeadPointerSettings
from korcoref.systems.neural.head_ranker.network import HeadRanker, HeadRankerSettings
from korcoref.systems.neural.network import Network, NetworkSettings
from korcoref.systems.neural.span_ranker.network import SpanRanker, SpanRankerSettings

Builder = Callable[..., Network[Any]]

_SINGLE: dict[str, tuple[type[NetworkSettings], Builder]] = {
    "head_pointer": (HeadPointerSettings, HeadPointer),
    "head_ranker": (HeadRankerSettings, HeadRanker),
    "span_ranker": (SpanRankerSettings, SpanRanker),
}
_ENSEMBLES: dict[str, tuple[str, Builder]] = {
    "head_pointer_ensemble": ("head_pointer", PointerEnsemble),
    "head_ranker_ensemble": ("head_ranker", RankerEnsemble),
}


class _Members(Settings):
    members: Annotated[tuple[dict[str, Any], ...], Field(min_length=1)]


def parse_settings(kind: str, values: Mapping[str, Any]) -> list[NetworkSettings]:
    """A network's settings, or those of each member of an ensemble."""
    require_choice("model.type", kind, (*_SINGLE, *_ENSEMBLES))
    if kind in _SINGLE:
        return [_SINGLE[kind][0].parse(values)]
    return [_SINGLE[_ENSEMBLES[kind][0]][0].parse(own) for own in _Members.parse(values).members]


def build_network(
    kind: str, values: Mapping[str, Any], model_folder: Path | None = None
) -> Network[Any]:
    """`model_folder` is the folder that the model is trained in or loaded from."""
    parsed = parse_settings(kind, values)
    if kind in _SINGLE:
        return _SINGLE[kind][1](parsed[0], Encoder(parsed[0].encoder, model_folder))
    member_kind, combine = _ENSEMBLES[kind]
    # Members share an encoder that has nothing to learn, so that it runs once for a text.
    shared: dict[EncoderSettings, Encoder] = {}
    members = []
    for settings in parsed:
        encoder = shared.get(settings.encoder) or Encoder(settings.encoder, model_folder)
        if not any(weight.requires_grad for weight in encoder.parameters()):
            shared[settings.encoder] = encoder
        members.append(_SINGLE[member_kind][1](settings, encoder))
    return combine(members)

"""Building a network from its name and settings, as a config or a saved model gives them."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from korcoref.errors import require_choice
from korcoref.nn.encoder import Encoder, EncoderSettings
from korcoref.nn.ensemble import PointerEnsemble, RankerEnsemble
from korcoref.nn.head_pointer import HeadPointer, HeadPointerSettings
from korcoref.nn.head_ranker import HeadRanker, HeadRankerSettings
from korcoref.nn.network import Network, NetworkSettings
from korcoref.nn.settings import Settings
from korcoref.nn.span_ranker import SpanRanker, SpanRankerSettings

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


def build_network(kind: str, values: Mapping[str, Any], home: Path | None = None) -> Network[Any]:
    """`home` is the folder that the model is trained in or loaded from."""
    parsed = parse_settings(kind, values)
    if kind in _SINGLE:
        return _SINGLE[kind][1](parsed[0], Encoder(parsed[0].encoder, home))
    member_kind, combine = _ENSEMBLES[kind]
    # Members share an encoder that has nothing to learn, so that it runs once for a text.
    shared: dict[EncoderSettings, Encoder] = {}
    members = []
    for settings in parsed:
        encoder = shared.get(settings.encoder) or Encoder(settings.encoder, home)
        if not any(weight.requires_grad for weight in encoder.parameters()):
            shared[settings.encoder] = encoder
        members.append(_SINGLE[member_kind][1](settings, encoder))
    return combine(members)

"""A trained network set up for prediction: its precision, batches and long texts."""

from __future__ import annotations

import logging
from collections.abc import Callable, Sequence
from typing import Any, SupportsIndex, cast

import torch
from torch import Tensor

from korcoref.analysis.analysis import Analyser, Analysis
from korcoref.core.grouping import groups
from korcoref.core.links import Link
from korcoref.document import Document
from korcoref.encoders.adapters import AdaptedWeights
from korcoref.encoders.cpu import int8, packed
from korcoref.encoders.cpu.weights import FileWeights, LoadedWeights, Weights
from korcoref.encoders.encoder import Encoder
from korcoref.encoders.transformer import Run, plain_run
from korcoref.predict.segments import SEGMENT, link_in_segments
from korcoref.systems.neural.network import Network

logger = logging.getLogger(__name__)

_BATCH = 32
_MORPHEMES_A_CALL = 16_000
# Shows the int8 layers what their input is like. It is fixed, so no result depends on other texts.
_TYPICAL_TEXT = (
    "김하늘 대표(47)는 2019년 3월 부산에 한빛연구소를 세웠다. 이 연구소는 바다의 온도를 재는 장비 "
    "Sea-1을 만들며, 그녀는 지금도 그곳을 이끈다. “너도 같이 갈래?” 하고 어머니가 묻자, 소년은 "
    "고개를 저었다. 나는 그들이 떠난 뒤에야 형의 편지를 읽었다."
)


class Inference:
    """A `BatchingSystem`. The network cannot be trained after this.

    Its kernels cannot be pickled, so a pickle holds `reopen`, which loads the model again.
    """

    def __init__(
        self, network: Network[Any], precision: str, reopen: Callable[[], object] | None = None
    ) -> None:
        if precision == "int8" and (obstacle := _int8_obstacle(network)):
            logger.warning("int8 %s, so the encoder runs in float32.", obstacle)
            precision = "float32"
        self.network, self.precision, self._reopen = network.eval(), precision, reopen
        # Floating-point sums move in their last digit with the batch; integer ones do not.
        self.batch_size = _BATCH if precision == "int8" or _runs_in_batches(network) else 1
        for encoder in network.encoders():
            encoder.shortcut = shortcut_of(encoder, precision)

    def __reduce_ex__(self, protocol: SupportsIndex) -> Any:
        return (self._reopen, ()) if self._reopen else super().__reduce_ex__(protocol)

    def __call__(self, text: Analysis) -> list[Link]:
        return link_whole(self.network, text)

    def read_ahead(self, texts: Sequence[Analysis]) -> None:
        if not link_ahead(self.network, texts):
            for encoder in self.network.encoders():
                encoder.read_ahead(_in_one_segment(texts))


def link_ahead(network: Network[Any], texts: Sequence[Analysis]) -> bool:
    """On a GPU, run a network that can on these texts together. `link_whole` has the answers."""
    if not _runs_in_batches(network):
        return False
    by_length = sorted(_in_one_segment(texts), key=len)
    for batch in groups(by_length, len, _MORPHEMES_A_CALL):
        for text, links in zip(batch, cast(Any, network).link_batch(batch), strict=True):
            text.derived(_held_links).append(links)
    return True


def link_whole(network: Network[Any], text: Analysis) -> list[Link]:
    held = text.derived(_held_links)
    return held.pop() if held else link_in_segments(network.link, text)


def _held_links(text: Analysis) -> list[list[Link]]:
    return []


def _runs_in_batches(network: Network[Any]) -> bool:
    """On a CPU the padding would cost more than a batch gains."""
    return hasattr(network, "link_batch") and next(network.parameters()).device.type != "cpu"


def _in_one_segment(texts: Sequence[Analysis]) -> list[Analysis]:
    return [text for text in texts if len(text) <= SEGMENT and text.mention_heads]


def _int8_obstacle(network: Network[Any]) -> str | None:
    encoders = network.encoders()
    if any(encoder.mix.device.type != "cpu" for encoder in encoders):
        return "runs on a CPU only"
    if not all(packed.supports(encoder.source.config) for encoder in encoders):
        return f"needs an encoder of the type {', '.join(packed.ARCHITECTURES)}"
    return None if int8.is_available() else "is not in this build of torch"


def shortcut_of(encoder: Encoder, precision: str) -> Run | None:
    config = encoder.source.config
    if precision == "bfloat16":
        return _in_bfloat16(encoder)
    if encoder.mix.device.type != "cpu" or not packed.supports(config):
        return None
    sample = None
    if precision == "int8":
        ids = encoder.pieces(Analyser()(Document(_TYPICAL_TEXT))).ids
        sample = torch.from_numpy(encoder.reader.framed(ids))
    weights = _weights(encoder)
    if encoder.adapters is not None:
        weights = AdaptedWeights(weights, encoder.adapters)
    with torch.no_grad():
        return packed.PackedTransformer(config, weights, encoder.layers, sample)


def _in_bfloat16(encoder: Encoder) -> Run:
    transformer = encoder.transformer()
    run = plain_run(transformer, encoder.layers)

    def mixed(windows: Sequence[Tensor]) -> list[list[Tensor]]:
        with torch.autocast(transformer.device.type, torch.bfloat16):
            return run(windows)

    return mixed


def _weights(encoder: Encoder) -> Weights:
    if encoder.embedded is not None:
        return LoadedWeights(encoder.embedded.state_dict())
    depth = max(encoder.layers)
    if (path := encoder.source.weights_file()) and (
        weights := FileWeights.holding(path, packed.weight_names(depth))
    ):
        return weights
    return LoadedWeights(encoder.source.transformer(depth).state_dict())

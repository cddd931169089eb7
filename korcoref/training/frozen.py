"""Quicker training on a CPU: what is frozen of the encoder reads each lesson only once."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence
from tqdm import tqdm

from korcoref.core.storage import cache_folder
from korcoref.encoders.cache import VectorCache
from korcoref.encoders.encoder import Encoder
from korcoref.encoders.pieces import Pieces
from korcoref.encoders.pooling import encode_together, pool
from korcoref.predict.inference import Inference
from korcoref.systems.neural.head_linker.labels import Lesson
from korcoref.systems.neural.head_linker.network import HeadLinker
from korcoref.training.upper_layers import UpperLayers, frozen_depth

Loss = Callable[[Sequence[Lesson]], Tensor]


def quickest_loss(network: HeadLinker, lessons: Sequence[Lesson], precision: str) -> Loss:
    """The loss of a batch of these lessons."""
    encoder = network.encoder
    if encoder.mix.device.type != "cpu":
        return network.lesson_loss
    if frozen_depth(encoder):
        upper = UpperLayers(encoder, [lesson.pieces for lesson in lessons], precision)
        return _in_bfloat16_if_quicker(partial(_loss_through, network, upper))
    if any(weight.requires_grad for weight in encoder.parameters()):
        # On a CPU, the backward pass of fused attention takes longer than that of its parts.
        encoder.transformer().set_attn_implementation("eager")
        return _in_bfloat16_if_quicker(network.lesson_loss)
    precision = Inference(network, precision).precision
    identity = f"{encoder.source.identity} {encoder.reader} {precision}"
    cache = VectorCache(cache_folder("encoder"), identity)
    held = {
        id(lesson): _vectors(encoder, cache, lesson.pieces).half()
        for lesson in tqdm(lessons, "encoding", unit="text")
    }

    def loss(batch: Sequence[Lesson]) -> Tensor:
        vectors = pad_sequence([held[id(lesson)] for lesson in batch], batch_first=True)
        return network.lesson_loss(batch, vectors.float())

    return loss


def _in_bfloat16_if_quicker(loss: Loss) -> Loss:
    """A CPU with instructions for it multiplies several times as fast. Others would be slower."""
    is_quicker = torch.cpu._is_avx512_bf16_supported()  # torch 2.6 has no public name for this.
    return torch.autocast("cpu", torch.bfloat16)(loss) if is_quicker else loss


def _loss_through(network: HeadLinker, upper: UpperLayers, batch: Sequence[Lesson]) -> Tensor:
    encoder, texts = network.encoder, [lesson.pieces for lesson in batch]
    return network.lesson_loss(
        batch, *encode_together(upper, encoder.layers, encoder.reader, texts)
    )


@torch.no_grad()
def _vectors(encoder: Encoder, cache: VectorCache, pieces: Pieces) -> Tensor:
    if encoder.shortcut is None or not len(pieces.ids):
        return encoder.encode_pieces([pieces])[0]
    (layer,) = encoder.layers  # The mix of several would be trained.
    if (states := cache.get(pieces.ids, layer)) is None:
        ((states,),) = encoder.reader.read(encoder.shortcut, [pieces.ids])
        cache.put(pieces.ids, layer, states)
    return pool(pieces, states)

"""Training over a frozen encoder on a CPU: each lesson is encoded once, as prediction would."""

from __future__ import annotations

from collections.abc import Callable, Sequence

import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence
from tqdm import tqdm

from korcoref.core.storage import cache_folder
from korcoref.encoders.cache import VectorCache
from korcoref.encoders.encoder import Encoder
from korcoref.encoders.pieces import Pieces
from korcoref.encoders.pooling import pool
from korcoref.predict.inference import Inference
from korcoref.systems.neural.head_linker.labels import Lesson
from korcoref.systems.neural.head_linker.network import HeadLinker


def quickest_loss(
    network: HeadLinker, lessons: Sequence[Lesson], precision: str
) -> Callable[[Sequence[Lesson]], Tensor]:
    """The loss of a batch of these lessons."""
    encoder = network.encoder
    if encoder.mix.device.type != "cpu" or any(w.requires_grad for w in encoder.parameters()):
        return network.lesson_loss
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


@torch.no_grad()
def _vectors(encoder: Encoder, cache: VectorCache, pieces: Pieces) -> Tensor:
    if encoder.shortcut is None or not len(pieces.ids):
        return encoder.encode_pieces([pieces])[0]
    (layer,) = encoder.layers  # The mix of several would be trained.
    if (states := cache.get(pieces.ids, layer)) is None:
        ((states,),) = encoder.reader.read(encoder.shortcut, [pieces.ids])
        cache.put(pieces.ids, layer, states)
    return pool(pieces, states)

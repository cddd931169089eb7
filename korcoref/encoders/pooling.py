"""From the vectors of pieces to those of morphemes, for one text or a padded batch."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn.attention import SDPBackend, sdpa_kernel

from korcoref.encoders.pieces import Pieces
from korcoref.encoders.windows import Framer

# All but cuDNN's, which compiles anew for each shape of batch.
_ATTENTION_KERNELS = [SDPBackend.FLASH_ATTENTION, SDPBackend.EFFICIENT_ATTENTION, SDPBackend.MATH]


def pool(pieces: Pieces, vectors: Tensor) -> Tensor:
    """The mean of each morpheme's pieces: [pieces, width] to [morphemes, width]."""
    return _means(vectors, *pieces.bags())


def encode_together(
    transformer: Any, layers: Sequence[int], framer: Framer, texts: Sequence[Pieces]
) -> list[Tensor]:
    """For each layer, [texts, morphemes, width], from one call on all windows of all texts."""
    # A text may have morphemes but no piece. Any one piece then stands for them.
    frames = [framer.frames(text.ids if len(text.ids) else text.first[:1]) for text in texts]
    width = max(len(frame.ids) for windows in frames for frame in windows)
    ids = np.full((sum(map(len, frames)), width), transformer.config.pad_token_id or 0)
    mask, members, row = np.zeros(ids.shape, bool), [], 0
    counts = np.zeros((len(texts), max(len(text.first) for text in texts)), np.int64)
    for text, windows, text_counts in zip(texts, frames, counts, strict=True):
        places = []
        for window, kept in windows:
            ids[row, : len(window)], mask[row, : len(window)] = window, True
            places.append(row * width + np.arange(kept.start, kept.stop))
            row += 1
        members.append(np.concatenate(places)[text.bags()[0]])
        text_counts[: len(text.count)] = text.count
    inputs = (torch.from_numpy(x).to(transformer.device, non_blocking=True) for x in (ids, mask))
    with sdpa_kernel(_ATTENTION_KERNELS):
        states = transformer(*inputs, output_hidden_states=True).hidden_states
    bags = np.concatenate(members), counts.cumsum() - counts.ravel()
    return [
        _means(states[n].float().flatten(0, 1), *bags).unflatten(0, counts.shape) for n in layers
    ]


def _means(vectors: Tensor, members: np.ndarray, offsets: np.ndarray) -> Tensor:
    rows, starts = (
        torch.from_numpy(x).to(vectors.device, non_blocking=True) for x in (members, offsets)
    )
    return torch.nn.functional.embedding_bag(rows, vectors, starts, mode="mean")

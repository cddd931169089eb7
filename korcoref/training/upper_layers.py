"""Tuning an encoder's top layers on a CPU: the frozen layers below read each lesson only once."""

from __future__ import annotations

from collections.abc import Sequence
from types import SimpleNamespace

import numpy as np
import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence
from tqdm import tqdm

from korcoref.core.storage import cache_folder
from korcoref.encoders.cache import VectorCache
from korcoref.encoders.cpu import int8
from korcoref.encoders.encoder import Encoder
from korcoref.encoders.pieces import Pieces
from korcoref.predict.inference import shortcut_of


def frozen_depth(encoder: Encoder) -> int:
    """How many layers under the tuned ones can be left out of training. 0 if none can."""
    tuned = encoder.settings.adapter_layers
    if not tuned or encoder.adapters is None or encoder.embedded is not None:
        return 0
    return max(encoder.layers[0] - tuned, 0) if len(encoder.layers) == 1 else 0


class UpperLayers:
    """Stands in for the transformer in `encode_together`, on the windows of these texts alone."""

    def __init__(self, encoder: Encoder, texts: Sequence[Pieces], precision: str) -> None:
        self._transformer, self._depth = encoder.transformer(), frozen_depth(encoder)
        self.config, self.device = self._transformer.config, self._transformer.device
        below = {"layers": (self._depth,), "adapter_rank": None}
        precision = precision if int8.is_available() else "float32"
        lower = Encoder(encoder.settings.model_copy(update=below))
        run = shortcut_of(lower, precision)
        assert run, "LoRA takes only the encoders that have a quick path"
        identity = f"{encoder.source.identity} windows {precision}"
        cache = VectorCache(cache_folder("encoder"), identity)
        self._states: dict[bytes, Tensor] = {}
        for text in tqdm(texts, "encoding", unit="text"):
            for ids, _ in encoder.reader.frames(text.ids if len(text.ids) else text.first[:1]):
                if (states := cache.get(ids, self._depth)) is None:
                    with torch.no_grad():
                        ((states,),) = run([torch.from_numpy(ids)])
                    cache.put(ids, self._depth, states)
                self._states[_key(ids)] = states.half()

    def __call__(self, ids: Tensor, mask: Tensor, output_hidden_states: bool) -> SimpleNamespace:
        keys = (_key(row[is_used].numpy()) for row, is_used in zip(ids, mask, strict=True))
        states = pad_sequence([self._states[key] for key in keys], batch_first=True).float()
        # With no dropout, which is slow on a CPU.
        layers = self._transformer.eval().encoder.layer
        for layer in layers[self._depth :]:
            states = layer(states, attention_mask=mask[:, None, None])
        return SimpleNamespace(hidden_states={len(layers): states})


def _key(ids: np.ndarray) -> bytes:
    return ids.astype(np.int64).tobytes()

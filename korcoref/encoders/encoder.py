"""A vector for each morpheme, from a pretrained transformer."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any
from urllib.parse import quote

import numpy as np
import torch
from torch import Tensor, nn

from korcoref.analysis.analysis import Analysis
from korcoref.core.errors import InputError
from korcoref.core.storage import cache_folder
from korcoref.encoders.adapters import Adapters
from korcoref.encoders.cache import VectorCache
from korcoref.encoders.pieces import Pieces, Splitter
from korcoref.encoders.pooling import encode_together, pool
from korcoref.encoders.pretrained import Pretrained
from korcoref.encoders.settings import EMBEDDED_FOLDER, EncoderSettings
from korcoref.encoders.sources import Described, find_pretrained
from korcoref.encoders.transformer import Run, WindowReader, plain_run

_ADVICE_FOR_A_SAVED_MODEL = (
    "This model needs it. On a machine that has it or can download it, run `korcoref download "
    "MODEL -o DIR`, then bring that folder here and give it as the model"
)


class Encoder(nn.Module):
    """`model_folder` is the folder of the trained model, where an embedded encoder is described."""

    def __init__(self, settings: EncoderSettings, model_folder: Path | None = None) -> None:
        super().__init__()
        self.settings = settings
        self.source = source = _find_source(settings, model_folder)
        self.output_size: int = source.config.hidden_size
        self.layers = _resolve_layers(settings.layers, source.config.num_hidden_layers)
        self.input_mode = settings.input or source.input_mode
        self.split = Splitter(source.tokenizer, self.input_mode)
        self.mix = nn.Parameter(torch.zeros(len(self.layers)), requires_grad=len(self.layers) > 1)
        window = min(settings.window, source.window)
        self.reader = WindowReader(source.tokenizer, window, settings.overlap)
        self.use_cache = False
        self.shortcut: Run | None = None
        """A quicker way to run the transformer, for prediction only."""
        self.embedded = None
        if _is_embedded(settings, source):
            self.embedded = source.transformer(max(self.layers)).requires_grad_(settings.fine_tune)
            if settings.gradient_checkpointing:
                self.embedded.gradient_checkpointing_enable({"use_reentrant": False})
        self.adapters = None
        if settings.adapter_rank:
            tuned = range(max(self.layers))[-(settings.adapter_layers or 0) :]
            self.adapters = Adapters(source.config, tuned, settings.adapter_rank)
            if self.embedded is not None:
                self.adapters.attach(self.embedded)
        self._is_tuned = settings.fine_tune or self.adapters is not None
        if model_folder and self.embedded is not None and not isinstance(source, Described):
            source.save_description(model_folder / EMBEDDED_FOLDER)

    def pieces(self, text: Analysis) -> Pieces:
        return text.derived(self.split)

    def forward(self, text: Analysis) -> Tensor:
        """[morphemes, output_size]"""
        pieces = self.pieces(text)
        if not len(pieces.ids):
            return self.mix.new_zeros(len(text), self.output_size)
        if self._is_tuned and self.shortcut is None:
            (states,) = self.reader.read(self._run(), [pieces.ids])
        elif not (states := text.derived(_held_states, self)):
            states = self._frozen_states(pieces.ids)
            # For an ensemble's next member. Training keeps its texts, so it has the disk instead.
            if not (self.training or self.use_cache):
                text.derived(_held_states, self)[:] = states
        return self._mixed([pool(pieces, state.to(self.mix.device)) for state in states])

    def encode_batch(self, texts: Sequence[Analysis]) -> Tensor:
        """[texts, morphemes, output_size], padded with zeros."""
        if self._is_tuned and self.shortcut is None:
            return self.encode_pieces([self.pieces(text) for text in texts])
        return nn.utils.rnn.pad_sequence([self(text) for text in texts], batch_first=True)

    def encode_pieces(self, texts: Sequence[Pieces]) -> Tensor:
        """The same, with nothing cached or held."""
        if self.shortcut is None:
            return self._mixed(encode_together(self.transformer(), self.layers, self.reader, texts))
        states = self.reader.read(self.shortcut, [pieces.ids for pieces in texts])
        pooled = [
            self._mixed([pool(pieces, layer) for layer in layers])
            for pieces, layers in zip(texts, states, strict=True)
        ]
        return nn.utils.rnn.pad_sequence(pooled, batch_first=True)

    def _mixed(self, pooled: list[Tensor]) -> Tensor:
        if len(pooled) == 1:
            return pooled[0]
        return torch.stack(pooled, dim=-1) @ self.mix.softmax(0)

    def read_ahead(self, texts: Sequence[Analysis]) -> None:
        """Encode these together. Each then holds its vectors for as long as it lives."""
        waiting = [text for text in texts if not text.derived(_held_states, self)]
        with torch.no_grad():
            results = self.reader.read(self._run(), [self.pieces(text).ids for text in waiting])
        for text, states in zip(waiting, results, strict=True):
            text.derived(_held_states, self)[:] = states

    def save_copy(self, model_folder: Path) -> None:
        """Put the files that it would look for elsewhere into a saved model's folder."""
        if self.embedded is None and not (copy := _copy_in(model_folder, self.settings)).exists():
            self.source.save_copy(copy)

    @cached_property
    def frozen_transformer(self) -> Any:
        """Loaded at the first text that is not cached, and kept out of the saved weights."""
        with torch.inference_mode(False):  # It may be trained through later.
            transformer = self.source.transformer(max(self.layers)).requires_grad_(False)
        if self.adapters is not None:
            self.adapters.attach(transformer)
        return transformer

    def transformer(self) -> Any:
        transformer = self.frozen_transformer if self.embedded is None else self.embedded
        if transformer.device != self.mix.device:
            with torch.inference_mode(False):
                transformer.to(self.mix.device)
        return transformer.train(self.training and self._is_tuned)

    def _run(self) -> Run:
        return self.shortcut or plain_run(self.transformer(), self.layers)

    @cached_property
    def _cache(self) -> VectorCache:
        return VectorCache(cache_folder("encoder"), f"{self.source.identity} {self.reader}")

    def _frozen_states(self, ids: np.ndarray) -> list[Tensor]:
        caches = self.use_cache and self.settings.cache and self.shortcut is None
        if caches:
            found = [self._cache.get(ids, layer) for layer in self.layers]
            if len(states := [state for state in found if state is not None]) == len(found):
                return states
        with torch.no_grad():
            (states,) = self.reader.read(self._run(), [ids])
        if caches:
            for layer, state in zip(self.layers, states, strict=True):
                self._cache.put(ids, layer, state)
        return states


def _held_states(text: Analysis, encoder: Encoder) -> list[Tensor]:
    """A text holds its vectors, and the encoder nothing of any text."""
    return []


def _find_source(settings: EncoderSettings, model_folder: Path | None) -> Pretrained:
    files = model_folder.iterdir() if model_folder else []
    if not model_folder or not any(path.suffix in (".th", ".safetensors") for path in files):
        return find_pretrained(settings.name, settings.revision)
    if (model_folder / EMBEDDED_FOLDER).is_dir():
        return Described(str(model_folder / EMBEDDED_FOLDER))
    source = find_pretrained(settings.name, settings.revision, _copy_in(model_folder, settings))
    source.advice = _ADVICE_FOR_A_SAVED_MODEL
    return source


def _copy_in(model_folder: Path, settings: EncoderSettings) -> Path:
    return model_folder.resolve() / "pretrained" / quote(settings.name, safe="").replace(".", "%2E")


def _is_embedded(settings: EncoderSettings, source: Pretrained) -> bool:
    return settings.fine_tune or (source.is_folder if settings.embed is None else settings.embed)


def _resolve_layers(layers: tuple[int, ...] | None, depth: int) -> list[int]:
    if layers is None:
        return [max(1, round(2 * depth / 3))]
    if any(not 1 <= abs(layer) <= depth for layer in layers):
        raise InputError(f"encoder.layers is {list(layers)}; this encoder has layers 1 to {depth}")
    return [layer % (depth + 1) for layer in layers]

"""BERT and RoBERTa for prediction, over several windows laid end to end with no padding."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional

from korcoref.core.grouping import groups
from korcoref.encoders.cpu.int8 import Int8Linear
from korcoref.encoders.cpu.weights import Weights

ARCHITECTURES = ("bert", "roberta", "xlm-roberta")
Step = Callable[[Tensor], Tensor]

_PIECES_A_CALL = 384  # Enough to be worth loading the weights; much more leaves the CPU's cache.
_WORDS = "embeddings.word_embeddings.weight"
_POSITIONS = "embeddings.position_embeddings.weight"
_TYPES = "embeddings.token_type_embeddings.weight"
LINEARS = (
    ("attention.self.query", "attention.self.key", "attention.self.value"),
    ("attention.output.dense",),
    ("intermediate.dense",),
    ("output.dense",),
)
_NORMS = ("attention.output.LayerNorm", "output.LayerNorm")


def supports(config: Any) -> bool:
    return (
        config.model_type in ARCHITECTURES
        and config.hidden_act == "gelu"
        and getattr(config, "position_embedding_type", "absolute") == "absolute"
        and not getattr(config, "is_decoder", False)
    )


def weight_names(depth: int) -> list[str]:
    inner = [*(name for group in LINEARS for name in group), *_NORMS]
    parts = [
        "embeddings.LayerNorm",
        *(f"encoder.layer.{n}.{x}" for n in range(depth) for x in inner),
    ]
    return [
        _WORDS,
        _POSITIONS,
        _TYPES,
        *(f"{x}.{end}" for x in parts for end in ("weight", "bias")),
    ]


class PackedTransformer:
    """With `sample`, a window of typical text, the linear layers are int8."""

    def __init__(
        self, config: Any, weights: Weights, layers: Sequence[int], sample: Tensor | None
    ) -> None:
        self._config, self._weights, self._outputs = config, weights, layers
        self._positions = weights.whole(_POSITIONS)
        self._type = weights.whole(_TYPES)[0]
        self._norm = self._layer_norm("embeddings.LayerNorm")
        self._layers: list[_Layer] = []
        states = None if sample is None else self._embed([sample])
        for number in range(max(layers)):
            layer = self._layer(f"encoder.layer.{number}.")
            # Layer by layer, so that no more than one is ever held twice.
            if states is not None:
                states = layer.quantise(states)
            self._layers.append(layer)

    def __call__(self, windows: Sequence[Tensor]) -> list[list[Tensor]]:
        """For each window, one [pieces, width] tensor for each of `layers`."""
        calls = groups(windows, len, _PIECES_A_CALL)
        return [states for call in calls for states in self._together(call)]

    def _together(self, windows: Sequence[Tensor]) -> list[list[Tensor]]:
        lengths, states, kept = [len(window) for window in windows], self._embed(windows), {}
        for number, layer in enumerate(self._layers, 1):
            states = layer(states, lengths)
            if number in self._outputs:
                kept[number] = states.split(lengths)
        return [[kept[n][window] for n in self._outputs] for window in range(len(windows))]

    def _embed(self, windows: Sequence[Tensor]) -> Tensor:
        first = 0 if self._config.model_type == "bert" else self._config.pad_token_id + 1
        positions = torch.cat([self._positions[first : first + len(ids)] for ids in windows])
        return self._norm(
            self._weights.rows(_WORDS, torch.cat([*windows])) + self._type + positions
        )

    def _layer(self, prefix: str) -> _Layer:
        def joined(names: Sequence[str], end: str) -> Tensor:
            return torch.cat([self._weights.whole(f"{prefix}{name}.{end}") for name in names])

        linears = [(joined(names, "weight"), joined(names, "bias")) for names in LINEARS]
        norms = [self._layer_norm(prefix + name) for name in _NORMS]
        return _Layer(linears, norms, self._config.num_attention_heads)

    def _layer_norm(self, name: str) -> Step:
        weight, bias = (self._weights.whole(f"{name}.{end}") for end in ("weight", "bias"))
        epsilon = self._config.layer_norm_eps
        return lambda rows: functional.layer_norm(rows, weight.shape, weight, bias, epsilon)


class _Layer:
    def __init__(self, linears: list[tuple[Tensor, Tensor]], norms: list[Step], heads: int) -> None:
        self._linears: list[Any] = [partial(_linear, *parts) for parts in linears]
        self._norms, self._heads = norms, heads

    def __call__(self, states: Tensor, lengths: list[int]) -> Tensor:
        project, merge, widen, narrow = self._linears
        attended = torch.cat([self._attend(window) for window in project(states).split(lengths)])
        states = self._norms[0](merge(attended).add_(states))
        return self._norms[1](narrow(functional.gelu(widen(states))).add_(states))

    def quantise(self, sample: Tensor) -> Tensor:
        """Fits each int8 layer to what `sample` gives it. Returns the float32 result."""
        fitted = []

        def fit(weight: Tensor, bias: Tensor, rows: Tensor) -> Tensor:
            fitted.append(Int8Linear(weight, bias, rows))
            return _linear(weight, bias, rows)

        self._linears = [partial(fit, *linear.args) for linear in self._linears]
        result = self(sample, [len(sample)])
        self._linears = fitted
        return result

    def _attend(self, projected: Tensor) -> Tensor:
        """[pieces, 3 * width] to [pieces, width]"""
        parts = projected.view(1, len(projected), 3, self._heads, -1).permute(2, 0, 3, 1, 4)
        return functional.scaled_dot_product_attention(*parts)[0].transpose(0, 1).flatten(1)


def _linear(weight: Tensor, bias: Tensor, rows: Tensor) -> Tensor:
    return functional.linear(rows, weight, bias)

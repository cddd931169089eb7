"""LoRA (Hu et al., 2021): a frozen encoder is tuned by a low-rank change to each linear layer."""

from __future__ import annotations

from typing import Any

import torch
from torch import Tensor, nn

from korcoref.core.errors import InputError
from korcoref.encoders.cpu import packed
from korcoref.encoders.cpu.weights import Weights


class Adapter(nn.Module):
    def __init__(self, inputs: int, outputs: int, rank: int) -> None:
        super().__init__()
        self.down = nn.Parameter(torch.randn(rank, inputs) * inputs**-0.5)
        self.up = nn.Parameter(torch.zeros(outputs, rank))

    def forward(self, layer: nn.Module, inputs: tuple[Tensor], output: Tensor) -> Tensor:
        """As a forward hook of the layer that it changes."""
        return output + nn.functional.linear(nn.functional.linear(inputs[0], self.down), self.up)


class Adapters(nn.ModuleDict):
    def __init__(self, config: Any, layers: range, rank: int) -> None:
        if not packed.supports(config):
            kinds = ", ".join(packed.ARCHITECTURES)
            raise InputError(f"encoder.adapter_rank needs an encoder of the type {kinds}")
        narrow, wide = config.hidden_size, config.intermediate_size
        sizes = {"intermediate.dense": (narrow, wide), "output.dense": (wide, narrow)}
        super().__init__(
            {
                _key(f"encoder.layer.{n}.{name}"): Adapter(*sizes.get(name, (narrow, narrow)), rank)
                for n in layers
                for group in packed.LINEARS
                for name in group
            }
        )

    def attach(self, transformer: nn.Module) -> None:
        for name, layer in transformer.named_modules():
            if _key(name) in self:
                layer.register_forward_hook(self[_key(name)])


class AdaptedWeights:
    """With the changes added in, so that they cost a prediction nothing."""

    def __init__(self, weights: Weights, adapters: Adapters) -> None:
        self._weights, self._adapters, self.rows = weights, adapters, weights.rows

    def whole(self, name: str) -> Tensor:
        weight, key = self._weights.whole(name), _key(name.removesuffix(".weight"))
        if key not in self._adapters:
            return weight
        adapter: Any = self._adapters[key]
        return torch.addmm(weight, adapter.up, adapter.down)


def _key(name: str) -> str:
    return name.replace(".", "-")

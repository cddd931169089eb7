"""Lei and Zhang's (2017) simple recurrent unit."""

from __future__ import annotations

import math
from typing import Any

import torch
from torch import Tensor, nn


class Sru(nn.Module):
    """One bidirectional layer. Its gates see only the input, so its state is a linear recurrence,
    which needs no compiled kernel: a parallel scan computes it."""

    def __init__(self, input_size: int, size: int, rescale: bool = False) -> None:
        super().__init__()
        self.gates = nn.Linear(input_size, 3 * 2 * size)
        self.highway = nn.Identity() if input_size == 2 * size else nn.Linear(input_size, 2 * size)
        # The initialisation of Lei et al. (2018), under which a layer keeps its input's variance.
        self._highway_scale = math.sqrt(3) if rescale else 1.0
        for layer in self.children():
            if isinstance(layer, nn.Linear):
                nn.init.kaiming_uniform_(layer.weight, nonlinearity="linear")
                nn.init.zeros_(layer.bias)

    def forward(self, sequence: Tensor) -> Tensor:
        """[length, input] to [length, 2 * size]"""
        candidate, forget, reset = self.gates(sequence).chunk(3, dim=1)
        forget, reset = forget.sigmoid(), reset.sigmoid()
        state = _turn(LinearRecurrence.apply(_turn(forget), _turn((1 - forget) * candidate)))
        return reset * state.tanh() + (1 - reset) * self._highway_scale * self.highway(sequence)


class LinearRecurrence(torch.autograd.Function):
    """state[t] = decay[t] * state[t - 1] + drive[t]"""

    @staticmethod
    def forward(ctx: Any, decay: Tensor, drive: Tensor) -> Tensor:
        state = _scan(decay, drive)
        ctx.save_for_backward(decay, state)
        return state

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor, Tensor]:
        decay, state = ctx.saved_tensors
        by_drive = _scan(decay.roll(-1, 0).flip(0), gradients[0].flip(0)).flip(0)
        previous = torch.cat([torch.zeros_like(state[:1]), state[:-1]])
        return by_drive * previous, by_drive


def _scan(decay: Tensor, drive: Tensor) -> Tensor:
    state, step = drive.clone(), 1
    decay = decay[1:]
    while step < len(state):
        state[step:] += decay * state[:-step]
        # The floor keeps products out of the denormal range, which CPUs are slow in.
        decay = (decay[step:] * decay[:-step]).clamp_min_(1e-18)
        step *= 2
    return state


def _turn(sequence: Tensor) -> Tensor:
    """Reverse time in the second half of the units."""
    forward, backward = sequence.chunk(2, dim=1)
    return torch.cat([forward, backward.flip(0)], dim=1)

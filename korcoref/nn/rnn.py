"""Bidirectional recurrent layers over one sequence."""

from __future__ import annotations

from typing import Any, Literal

import torch
from torch import Tensor, nn

from korcoref.nn.gru import Gru
from korcoref.nn.layers import Dropout
from korcoref.nn.settings import Settings, Size


class RnnSettings(Settings):
    cell: Literal["sru", "lstm", "gru"]
    size: Size
    """Units in each direction."""
    layers: Size


class BiRnn(nn.Module):
    """[length, input] to [length, 2 * size], with dropout after each layer."""

    def __init__(self, input_size: int, settings: RnnSettings, dropout: float) -> None:
        super().__init__()
        self.output_size = 2 * settings.size
        sizes = [input_size] + [self.output_size] * (settings.layers - 1)
        self.layers = nn.ModuleList(_layer(settings.cell, size, settings.size) for size in sizes)
        self.dropout = Dropout(dropout)

    def forward(self, sequence: Tensor) -> Tensor:
        for layer in self.layers:
            output = layer(sequence)
            sequence = self.dropout(output[0] if isinstance(layer, nn.LSTM) else output)
        return sequence


class Sru(nn.Module):
    """Lei and Zhang's (2017) unit, in both directions. Its gates see only the input, so its state
    is a linear recurrence, which a parallel scan computes without a compiled kernel."""

    def __init__(self, input_size: int, size: int) -> None:
        super().__init__()
        self.gates = nn.Linear(input_size, 3 * 2 * size)
        self.highway = nn.Identity() if input_size == 2 * size else nn.Linear(input_size, 2 * size)

    def forward(self, sequence: Tensor) -> Tensor:
        candidate, forget, reset = self.gates(sequence).chunk(3, dim=1)
        forget, reset = forget.sigmoid(), reset.sigmoid()
        state = _turn(LinearRecurrence.apply(_turn(forget), _turn((1 - forget) * candidate)))
        return reset * state.tanh() + (1 - reset) * self.highway(sequence)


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


def _layer(cell: str, input_size: int, size: int) -> nn.Module:
    if cell == "lstm":
        return nn.LSTM(input_size, size, bidirectional=True)
    return Sru(input_size, size) if cell == "sru" else Gru(input_size, size)

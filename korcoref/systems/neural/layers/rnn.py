"""Bidirectional recurrent layers over one sequence."""

from __future__ import annotations

from typing import Literal

from torch import Tensor, nn

from korcoref.core.settings import Settings, Size
from korcoref.systems.neural.layers.basic import Dropout
from korcoref.systems.neural.layers.gru import Gru
from korcoref.systems.neural.layers.sru import Sru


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


def _layer(cell: str, input_size: int, size: int) -> nn.Module:
    if cell == "lstm":
        return nn.LSTM(input_size, size, bidirectional=True)
    return Sru(input_size, size) if cell == "sru" else Gru(input_size, size)

"""Bidirectional recurrent layers over one sequence."""

from __future__ import annotations

from typing import Annotated, Literal

from torch import Tensor, nn

from korcoref.core.settings import Settings, Size
from korcoref.systems.neural.layers.basic import Dropout
from korcoref.systems.neural.layers.gru import Gru
from korcoref.systems.neural.layers.sru import Sru
from korcoref.systems.neural.parts import EITHER, OURS, ByName, Part


class RnnSettings(Settings):
    cell: Literal["sru", "lstm", "gru"]
    size: Size
    """Units in each direction."""
    layers: Size
    rescale: bool = False
    """Whether an SRU scales its highway up, as published. Older models were trained without."""


AnyRnn = Annotated[Annotated[RnnSettings, OURS] | ByName, EITHER]


class BiRnn(nn.Module):
    """[length, input] to [length, output_size], with dropout after each layer."""

    def __init__(self, input_size: int, settings: RnnSettings | Part, dropout: float) -> None:
        super().__init__()
        if isinstance(settings, Part):
            layers = [settings.build("Rnn", input_size)]
            self.output_size: int = layers[0].output_size
        else:
            self.output_size = 2 * settings.size
            sizes = [input_size] + [self.output_size] * (settings.layers - 1)
            layers = [_layer(settings, size) for size in sizes]
        self.layers = nn.ModuleList(layers)
        self.dropout = Dropout(dropout)

    def forward(self, sequence: Tensor) -> Tensor:
        for layer in self.layers:
            output = layer(sequence)
            sequence = self.dropout(output[0] if isinstance(layer, nn.LSTM) else output)
        return sequence


def _layer(settings: RnnSettings, input_size: int) -> nn.Module:
    if settings.cell == "sru":
        return Sru(input_size, settings.size, settings.rescale)
    if settings.cell == "gru":
        return Gru(input_size, settings.size)
    return nn.LSTM(input_size, settings.size, bidirectional=True)

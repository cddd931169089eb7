"""What every network is: scores for a text, from which come a loss and links."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Generic, TypeVar

import torch
from torch import Tensor, nn

from korcoref.analysis.analysis import Analysis
from korcoref.analysis.targets import Targets
from korcoref.core.links import Link
from korcoref.core.settings import Dropout, Settings
from korcoref.encoders.encoder import Encoder, EncoderSettings
from korcoref.systems.neural.features.inputs import InputSettings
from korcoref.systems.neural.layers.rnn import RnnSettings

Scores = TypeVar("Scores")


class NetworkSettings(Settings):
    encoder: EncoderSettings
    inputs: InputSettings
    rnn: RnnSettings
    dropout: Dropout
    pairs: bool = False
    """String, suffix and abbreviation match, and distance, on each pair."""


class Network(nn.Module, ABC, Generic[Scores]):
    """Takes one text at a time: no padding, and no result that depends on the batch."""

    @abstractmethod
    def forward(self, text: Analysis) -> Scores:
        """For a text with at least one candidate mention."""

    @abstractmethod
    def loss(self, scores: Scores, targets: Targets) -> Tensor: ...

    @abstractmethod
    def decode(self, scores: Scores, text: Analysis) -> list[Link]: ...

    def link(self, text: Analysis) -> list[Link]:
        with torch.inference_mode():
            return self.decode(self(text), text)

    def encoders(self) -> list[Encoder]:
        return [module for module in self.modules() if isinstance(module, Encoder)]

    @contextmanager
    def caching(self) -> Iterator[None]:
        """Keep frozen encoders' output on disk. Outside this block no text reaches the disk."""
        encoders = self.encoders()
        for encoder in encoders:
            encoder.use_cache = True
        try:
            yield
        finally:
            for encoder in encoders:
                encoder.use_cache = False

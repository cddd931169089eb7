"""What every network is: scores for a text, from which come a loss and links."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, ClassVar, Generic, TypeVar

import torch
from torch import Tensor, nn

from korcoref.analysis.analysis import Analysis
from korcoref.analysis.targets import Targets
from korcoref.core.links import Link
from korcoref.core.settings import Dropout, Settings
from korcoref.document import Document
from korcoref.encoders.encoder import Encoder, EncoderSettings
from korcoref.systems.neural.features.inputs import InputSettings
from korcoref.systems.neural.layers.rnn import AnyRnn, RnnSettings
from korcoref.systems.steps import Choices, Context, Step, run_steps

Scores = TypeVar("Scores")


class NetworkSettings(Settings):
    """The keys of `model.network` that every network has. Subclass this pydantic model."""

    encoder: EncoderSettings
    inputs: InputSettings = InputSettings()
    rnn: AnyRnn = RnnSettings(cell="lstm", size=64, layers=1)
    dropout: Dropout = 0.0
    pairs: bool = False
    """String, suffix and abbreviation match, and distance, on each pair."""
    steps: tuple[Step, ...] = ()
    """Rules that mend the decoded links, in order."""

    def listed_steps(self) -> Sequence[Step]:
        return self.steps


class Network(nn.Module, ABC, Generic[Scores]):
    """The base of a trainable system. Name a subclass with `korcoref.register`.

    It is built as `YourNetwork(settings, encoder)`, where `settings` is the config's
    `model.network`, read by the class `Settings`. It takes one text at a time, so there is no
    padding, and no result depends on the batch.
    """

    Settings: ClassVar[type[NetworkSettings]] = NetworkSettings
    settings: Any
    """Set once the network is built, if its constructor has not done so."""

    @abstractmethod
    def forward(self, text: Analysis) -> Scores:
        """Whatever `loss` and `decode` need, for a text with at least one candidate head."""

    @abstractmethod
    def loss(self, scores: Scores, targets: Any) -> Tensor:
        """The loss of one text, given what `self.targets` returns for it."""

    @abstractmethod
    def decode(self, scores: Scores, text: Analysis) -> list[Link]:
        """The links that the scores stand for. The config's steps run after this."""

    def targets(self, text: Analysis, gold: Document) -> Any:
        """What `loss` gets. `text` may be a part of `gold`, with the same character offsets."""
        return Targets.of(text, gold)

    def batch_loss(self, texts: Sequence[Analysis], golds: Sequence[Document]) -> Tensor:
        """The summed loss of a training batch. Override it to run the texts together."""
        pairs = zip(texts, golds, strict=True)
        return torch.stack([self.loss(self(t), self.targets(t, gold)) for t, gold in pairs]).sum()

    def choices(self, scores: Scores) -> Choices | None:
        """What `decode` chose from, for steps that can use more than its links."""
        return None

    def links_from(self, scores: Scores, text: Analysis) -> list[Link]:
        context = Context(text, self.settings.inputs.inventories.passes, self.choices(scores))
        return run_steps(self.settings.listed_steps(), self.decode(scores, text), context)

    def link(self, text: Analysis) -> list[Link]:
        with torch.inference_mode():
            return self.links_from(self(text), text)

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

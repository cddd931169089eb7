"""A head model that finds mentions, entities and dropped subjects, for many texts at once."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor

from korcoref.analysis.analysis import Analysis
from korcoref.core.links import Link
from korcoref.document import Document
from korcoref.encoders.encoder import Encoder
from korcoref.encoders.pieces import Pieces
from korcoref.systems.neural.head_linker.choices import Choices
from korcoref.systems.neural.head_linker.decoding import Scores, decode, of_text
from korcoref.systems.neural.head_linker.inputs import Inputs, batch_of, read_inputs
from korcoref.systems.neural.head_linker.labels import Labels, Lesson, gold_labels
from korcoref.systems.neural.head_linker.loss import imitation_loss, summed_loss
from korcoref.systems.neural.head_linker.scorer import Scorer
from korcoref.systems.neural.head_linker.settings import HeadLinkerSettings
from korcoref.systems.neural.network import Network
from korcoref.systems.registry import register

_LIKELY = 0.1


@register("head_linker")
class HeadLinker(Network[Scores[Tensor]]):
    """The encoder reads a text; the scorer keeps the likely heads and lets each of them, and each
    sentence's predicate, point to a head or to none; decoding turns the pointers into entities."""

    Settings = HeadLinkerSettings

    def __init__(self, settings: HeadLinkerSettings, encoder: Encoder) -> None:
        super().__init__()
        self.settings, self.encoder = settings, encoder
        self.scorer = Scorer(encoder.output_size, settings)

    def forward(self, text: Analysis) -> Scores[Tensor]:
        return self._score_texts([text])

    def decode(self, scores: Scores[Tensor], text: Analysis) -> list[Link]:
        return decode(text, of_text(_in_numpy(scores), 0), self.settings.decoding)

    def links_from(self, scores: Scores[Tensor], text: Analysis) -> list[Link]:
        choices = Choices(text, of_text(_in_numpy(scores), 0), self.settings.decoding)
        return choices.after(self.settings.listed_steps(), self.settings.inputs.inventories.passes)

    def link_batch(self, texts: Sequence[Analysis]) -> list[list[Link]]:
        with torch.inference_mode():
            scores = self._score_texts(texts)
            rows = (Scores(*(field[n : n + 1] for field in scores)) for n in range(len(texts)))
            return [self.links_from(row, text) for row, text in zip(rows, texts, strict=True)]

    def targets(self, text: Analysis, gold: Document) -> Labels:
        return gold_labels(text, gold)

    def loss(self, scores: Scores[Tensor], targets: Labels) -> Tensor:
        return summed_loss(scores, [targets])

    def batch_loss(self, texts: Sequence[Analysis], golds: Sequence[Document]) -> Tensor:
        labels = list(map(gold_labels, texts, golds))
        return summed_loss(self._score_texts(texts, labels), labels)

    def lesson_loss(self, lessons: Sequence[Lesson], vectors: Tensor | None = None) -> Tensor:
        """The same loss, from arrays that were prepared beforehand."""
        pieces, inputs, labels, taught = zip(*lessons, strict=True)
        if vectors is None:
            vectors = self.encoder.encode_pieces(pieces)
        scores, states = self._score(vectors, pieces, inputs, labels)
        return summed_loss(scores, labels) + imitation_loss(states, taught)

    def teach(
        self, pieces: Sequence[Pieces], inputs: Sequence[Inputs]
    ) -> tuple[Scores[np.ndarray], np.ndarray]:
        """The scores of a batch, and the morphemes' states that they came from."""
        with torch.inference_mode():
            scores, states = self._score(self.encoder.encode_pieces(pieces), pieces, inputs)
            return _in_numpy(scores), states.half().cpu().numpy()

    def _score_texts(
        self, texts: Sequence[Analysis], labels: Sequence[Labels] = ()
    ) -> Scores[Tensor]:
        markers = self.settings.inputs.markers
        inputs = [text.derived(read_inputs, markers) for text in texts]
        pieces = [self.encoder.pieces(text) for text in texts]
        return self._score(self.encoder.encode_batch(texts), pieces, inputs, labels)[0]

    def _score(
        self,
        vectors: Tensor,
        pieces: Sequence[Pieces],
        inputs: Sequence[Inputs],
        labels: Sequence[Labels] = (),
    ) -> tuple[Scores[Tensor], Tensor]:
        if labels:  # Pruning must not hide a mention from the pointers that are to learn from it.
            pairs = zip(inputs, labels, strict=True)
            inputs = [x._replace(required=x.required | (y.mention > _LIKELY)) for x, y in pairs]
        arrays = batch_of(inputs, pieces)
        categories, *others, markers = (
            torch.from_numpy(x).to(vectors.device, non_blocking=True) for x in arrays
        )
        states = self.scorer.read(vectors, categories, markers)
        return Scores(*self.scorer.point(states, categories, *others)), states


def _in_numpy(scores: Scores[Tensor]) -> Scores[np.ndarray]:
    return Scores(*(field.detach().cpu().numpy() for field in scores))

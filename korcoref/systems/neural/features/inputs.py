"""What every network starts from: the encoder's vector and feature embeddings per morpheme."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import accumulate

import numpy as np
import torch
from torch import Tensor, nn

from korcoref.analysis.analysis import Analysis
from korcoref.analysis.features import Feature, morpheme_features
from korcoref.analysis.inventories import Inventories
from korcoref.core.settings import Dropout as DropoutRate
from korcoref.core.settings import Settings, Size, Weight
from korcoref.encoders.encoder import Encoder
from korcoref.encoders.pieces import BOUNDARY_KINDS
from korcoref.systems.neural.features.markers import marker_of
from korcoref.systems.neural.layers.basic import Dropout, indices
from korcoref.systems.neural.parts import Part
from korcoref.systems.sieve.features import INVENTORIES


class FeatureSwitches(Settings):
    word_boundary: bool = True
    morpheme_boundary: bool = True
    dependency: bool = True
    entity: bool = True
    head_distance: bool = True
    tag: bool = True
    """Not one of the paper's five: its encoder reads the tag as part of each token."""


class InputSettings(Settings):
    features: FeatureSwitches = FeatureSwitches()
    feature_size: Size = 16
    feature_scale: Weight = 0.5
    """The standard deviation that the features' embeddings start with."""
    embedder: Part | None = None
    """A `TokenEmbedder` of AllenNLP, to read the encoder's subtokens in its place."""
    projection: Size | None = None
    """Narrows the encoder's vectors first, which makes every later layer cheaper."""
    dropout: DropoutRate = 0.0
    markers: tuple[str, ...] = ()
    """Those of the training corpora, as one more feature. An unmarked text counts as the first."""
    inventories: Inventories = INVENTORIES
    """A saved model states those that it was trained with."""


class MorphemeInputs(nn.Module):
    """Called on a text, gives a vector of `output_size` for each of its morphemes."""

    def __init__(
        self, encoder: Encoder, settings: InputSettings, further: Sequence[str] = ()
    ) -> None:
        super().__init__()
        if settings.embedder:
            encoder = settings.embedder.build("Embedder", encoder)
        self.encoder = encoder
        self.dropout = Dropout(settings.dropout)
        self.encoded_size = settings.projection or encoder.output_size
        self.projection = (
            nn.Linear(encoder.output_size, self.encoded_size)
            if settings.projection
            else nn.Identity()
        )
        self._settings = settings
        self._names = [name for name, is_on in settings.features if is_on] + list(further)
        self._names += ["marker"] * bool(settings.markers)
        special = {"morpheme_boundary": BOUNDARY_KINDS, "marker": len(settings.markers)}
        sizes = [special.get(name) or self._feature(name).size for name in self._names]
        self._offsets = np.array([0, *accumulate(sizes)][:-1], dtype=np.int64)
        # One dictionary for all features, as in the paper.
        self.embeddings = nn.Parameter(
            settings.feature_scale * torch.randn(sum(sizes), settings.feature_size)
        )
        self.output_size = self.encoded_size + len(sizes) * settings.feature_size

    def forward(self, text: Analysis) -> Tensor:
        """[morphemes, output_size]; the first `encoded_size` columns come from the encoder."""
        encoded = self.projection(self.dropout(self.encoder(text)))
        if not self._names:
            return encoded
        ids = np.stack([self._ids(text, name) for name in self._names], axis=1) + self._offsets
        embedded = self.embeddings.index_select(0, indices(ids.ravel(), encoded))
        return torch.cat([encoded, embedded.view(len(text), -1)], dim=1)

    def _ids(self, text: Analysis, name: str) -> np.ndarray:
        if name == "morpheme_boundary":
            return self.encoder.pieces(text).boundary
        if name == "marker":
            markers, marker = self._settings.markers, marker_of(text)
            return np.full(len(text), markers.index(marker) if marker in markers else 0)
        return self._feature(name).ids(text)

    def _feature(self, name: str) -> Feature:
        return morpheme_features(self._settings.inventories)[name]

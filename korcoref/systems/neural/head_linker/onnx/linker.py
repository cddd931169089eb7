"""The head linker's prediction in ONNX Runtime, step for step as in network.py."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from pydantic import ConfigDict

from korcoref.analysis.analysis import Analysis
from korcoref.analysis.inventories import Inventories
from korcoref.core.links import Link
from korcoref.core.settings import Settings
from korcoref.encoders.cpu.quantised import SCALES, Arrays, widened
from korcoref.encoders.pieces import Pieces
from korcoref.encoders.settings import EncoderSettings
from korcoref.encoders.spreading import Spread
from korcoref.systems.neural.head_linker.choices import Choices
from korcoref.systems.neural.head_linker.decoding import Decoding, Scores, of_text
from korcoref.systems.neural.head_linker.inputs import batch_of, read_inputs
from korcoref.systems.neural.head_linker.onnx import GRAPH_FOLDER, SCORER_GRAPH, SCORER_PREFIX
from korcoref.systems.neural.head_linker.onnx.encoder import OnnxEncoder
from korcoref.systems.neural.head_linker.onnx.sessions import open_session
from korcoref.systems.steps import Step


class _Inputs(Settings):
    model_config = ConfigDict(extra="ignore")
    inventories: Inventories
    markers: tuple[str, ...] = ()


class _Settings(Settings):
    """Those of `HeadLinkerSettings`, which imports torch, that the graphs do not already hold."""

    model_config = ConfigDict(extra="ignore")
    encoder: EncoderSettings
    inputs: _Inputs
    decoding: Decoding = Decoding()
    steps: tuple[Step, ...] = ()


class OnnxLinker:
    def __init__(
        self, settings: Mapping[str, Any], folder: Path, stored: Arrays, spread: Spread
    ) -> None:
        self.settings, self.spread = _Settings.parse(settings), spread
        self.encoder = OnnxEncoder(self.settings.encoder, folder, stored)
        names = (x for x in stored if x.startswith(SCORER_PREFIX) and not x.endswith(SCALES))
        weights = {name: widened(stored, name) for name in names}
        self._scorer = open_session(folder / GRAPH_FOLDER / SCORER_GRAPH, weights)

    def forward(self, text: Analysis) -> Scores[Any]:
        pieces = self.encoder.split(text)
        return self.score(text, pieces, self.encoder.encode(pieces, self.spread))

    def score(self, text: Analysis, pieces: Pieces, vectors: np.ndarray) -> Scores[Any]:
        inputs = batch_of([read_inputs(text, self.settings.inputs.markers)], [pieces])
        feeds = {"vectors": vectors[None], **inputs._asdict()}
        return of_text(Scores(*self._scorer.run(None, feeds)), 0)

    def link(self, text: Analysis) -> list[Link]:
        choices = Choices(text, self.forward(text), self.settings.decoding)
        return choices.after(self.settings.steps, self.settings.inputs.inventories.passes)

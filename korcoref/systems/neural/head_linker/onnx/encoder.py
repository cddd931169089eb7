"""A vector for each morpheme, with no torch."""

from __future__ import annotations

import json
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from korcoref.core.errors import InputError
from korcoref.encoders.cpu.quantised import SCALES, Arrays, widened
from korcoref.encoders.pieces import INPUT_MODE_KEY, Pieces, Splitter
from korcoref.encoders.settings import EMBEDDED_FOLDER, EncoderSettings
from korcoref.encoders.spreading import Spread
from korcoref.encoders.windows import Frame, Framer
from korcoref.systems.neural.head_linker.onnx import ENCODER_GRAPH, ENCODER_PREFIX, GRAPH_FOLDER
from korcoref.systems.neural.head_linker.onnx.sessions import open_session

_WORDS, _POSITIONS, _TYPES = (
    f"{ENCODER_PREFIX}embeddings.{kind}_embeddings.weight"
    for kind in ("word", "position", "token_type")
)


class OnnxEncoder:
    def __init__(self, settings: EncoderSettings, folder: Path, stored: Arrays) -> None:
        try:
            config = json.loads((folder / EMBEDDED_FOLDER / "config.json").read_bytes())
            tokenizer = Tokenizer.from_file(str(folder / EMBEDDED_FOLDER / "tokenizer.json"))
            first = 0 if config["model_type"] == "bert" else config["pad_token_id"] + 1
            self._places = widened(stored, _POSITIONS)[first:] + widened(stored, _TYPES)[0]
        except Exception as error:  # tokenizers raises nothing narrower.
            raise InputError(f"its encoder's files are missing or damaged ({error})") from None
        self.split = Splitter(tokenizer, settings.input or config.get(INPUT_MODE_KEY, "surface"))
        self._framer = Framer(tokenizer, min(settings.window, len(self._places)), settings.overlap)
        self._words = {name: w for name, w in stored.items() if name.startswith(_WORDS)}
        layers = {
            name: weight.T if weight.dtype == np.int8 else weight.astype(np.float32)
            for name, weight in stored.items()
            if name.startswith(ENCODER_PREFIX)
            and name.removesuffix(SCALES) not in (_WORDS, _POSITIONS, _TYPES)
        }
        self._session = open_session(folder / GRAPH_FOLDER / ENCODER_GRAPH, layers)

    def encode(self, pieces: Pieces, spread: Spread) -> np.ndarray:
        """[morphemes, width]: the mean of each morpheme's pieces."""
        if not len(pieces.ids):
            return np.zeros((len(pieces.first), self._places.shape[1]), np.float32)
        states = np.concatenate(spread(self._read, self._framer.frames(pieces.ids)))
        sums = states[pieces.first]
        for step in range(1, pieces.count.max()):
            longer = np.flatnonzero(pieces.count > step)
            sums[longer] += states[pieces.first[longer] + step]
        return np.divide(sums, pieces.count[:, None], out=sums, dtype=np.float32)

    def _read(self, frame: Frame) -> np.ndarray:
        """One window a call: int8 has one scale a call, which no other text may move."""
        embedded = widened(self._words, _WORDS, frame.ids) + self._places[: len(frame.ids)]
        (states,) = self._session.run(None, {"embedded": embedded[None]})
        return states[0, frame.kept]

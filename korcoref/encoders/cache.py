"""The output of a frozen encoder, kept on disk between epochs and runs."""

from __future__ import annotations

import hashlib
import logging
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from korcoref.core.storage import replacing

logger = logging.getLogger(__name__)


class VectorCache:
    """One float32 file for each input and layer: cached and fresh runs see the same numbers."""

    def __init__(self, folder: Path, encoder_identity: str) -> None:
        self._folder = folder / hashlib.sha256(encoder_identity.encode()).hexdigest()[:16]
        self._writable = True

    def get(self, piece_ids: np.ndarray, layer: int) -> Tensor | None:
        try:
            vectors = np.load(self._path(piece_ids, layer), allow_pickle=False)
        except (OSError, ValueError, EOFError):
            return None  # Missing or cut short: the caller encodes again.
        return torch.from_numpy(vectors) if len(vectors) == len(piece_ids) else None

    def put(self, piece_ids: np.ndarray, layer: int, vectors: Tensor) -> None:
        if not self._writable:
            return
        try:
            with replacing(self._path(piece_ids, layer)) as scratch, scratch.open("wb") as file:
                np.save(file, vectors.float().cpu().numpy())
        except OSError as error:
            self._writable = False
            logger.warning("Encoder output is not cached (%s); set KORCOREF_CACHE.", error)

    def _path(self, piece_ids: np.ndarray, layer: int) -> Path:
        digest = hashlib.sha256(piece_ids.tobytes()).hexdigest()[:32]
        return self._folder / f"{digest}-{layer}.npy"

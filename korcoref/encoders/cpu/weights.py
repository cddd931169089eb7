"""An encoder's weights by their plain names, from memory or straight from its file."""

from __future__ import annotations

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Protocol

import numpy as np
import torch
from safetensors import SafetensorError, safe_open
from torch import Tensor

_PREFIX = re.compile(r"^(bert|roberta)\.")


class Weights(Protocol):
    def whole(self, name: str) -> Tensor: ...

    def rows(self, name: str, numbers: Tensor) -> Tensor: ...


class LoadedWeights:
    def __init__(self, state: Mapping[str, Tensor]) -> None:
        self._state = state

    def whole(self, name: str) -> Tensor:
        return self._state[name]

    def rows(self, name: str, numbers: Tensor) -> Tensor:
        return self._state[name][numbers]


class FileWeights:
    """Maps a safetensors file anew for each reading: most of a multilingual encoder is its table of
    subtokens, which one mapping would soon hold all in memory, though a text needs few rows."""

    def __init__(self, path: Path) -> None:
        self._path = path.absolute()
        with safe_open(path, "numpy") as file:
            in_float32 = (
                key for key in file.offset_keys() if file.get_slice(key).get_dtype() == "F32"
            )
            self._keys = {_plain(key): key for key in in_float32}

    @classmethod
    def holding(cls, path: Path, names: list[str]) -> FileWeights | None:
        """None unless the file has all of these, whole and in float32."""
        try:
            weights = cls(path)
        except SafetensorError:
            return None
        return weights if weights._keys.keys() >= set(names) else None

    def whole(self, name: str) -> Tensor:
        with safe_open(self._path, "numpy") as file:
            return torch.from_numpy(file.get_tensor(self._keys[name]))

    def rows(self, name: str, numbers: Tensor) -> Tensor:
        distinct, places = numbers.unique(return_inverse=True)
        with safe_open(self._path, "numpy") as file:
            table = file.get_slice(self._keys[name])
            rows = np.concatenate([table[n : n + 1] for n in distinct.tolist()])
        return torch.from_numpy(rows)[places]


def _plain(name: str) -> str:
    """Older files say gamma and beta."""
    return _PREFIX.sub("", name).replace(".gamma", ".weight").replace(".beta", ".bias")

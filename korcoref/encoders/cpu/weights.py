"""An encoder's weights by their plain names, from memory or straight from its file."""

from __future__ import annotations

import json
import math
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Protocol

import numpy as np
import torch
from torch import Tensor

_PREFIX = re.compile(r"^(bert|roberta)\.")
_LONGEST_HEADER = 10**7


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
    """Reads a safetensors file without mapping it: most of a multilingual encoder is its table of
    subtokens, of which a mapping would soon hold all in memory, though a text needs few rows."""

    def __init__(self, path: Path) -> None:
        self._path = path
        with path.open("rb") as file:
            size = int.from_bytes(file.read(8), "little")
            header = json.loads(file.read(min(size, _LONGEST_HEADER)))
        header.pop("__metadata__", None)
        self._start = 8 + size
        self._entries = {_plain(name): entry for name, entry in header.items()}

    @classmethod
    def holding(cls, path: Path, names: list[str]) -> FileWeights | None:
        """None unless the file has all of these, whole and in float32."""
        try:
            weights = cls(path)
        except ValueError:
            return None
        size = path.stat().st_size - weights._start
        entries = (weights._entries.get(name) for name in names)
        is_whole = all(e and e["dtype"] == "F32" and e["data_offsets"][1] <= size for e in entries)
        return weights if is_whole else None

    def whole(self, name: str) -> Tensor:
        shape = self._entries[name]["shape"]
        values = np.fromfile(self._path, "<f4", math.prod(shape), offset=self._offset(name))
        return torch.from_numpy(values).view(shape)

    def rows(self, name: str, numbers: Tensor) -> Tensor:
        distinct, places = numbers.unique(return_inverse=True)
        rows = np.empty((len(distinct), self._entries[name]["shape"][1]), "<f4")
        with self._path.open("rb", buffering=0) as file:
            for row, number in zip(rows, distinct.tolist(), strict=True):
                file.seek(self._offset(name) + number * row.nbytes)
                file.readinto(row)
        return torch.from_numpy(rows)[places]

    def _offset(self, name: str) -> int:
        return int(self._start + self._entries[name]["data_offsets"][0])


def _plain(name: str) -> str:
    """Older files say gamma and beta."""
    return _PREFIX.sub("", name).replace(".gamma", ".weight").replace(".beta", ".bias")

"""Overlapping windows, so that an encoder reads a text of any length."""

from __future__ import annotations

import math
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from tokenizers import Tokenizer


class Window(NamedTuple):
    """Positions `start:end` are read; the vectors of `keep_start:keep_end` are used."""

    start: int
    end: int
    keep_start: int
    keep_end: int


def plan_windows(length: int, size: int, overlap: int) -> list[Window]:
    """The fewest windows of equal size whose kept parts cover `length` positions once."""
    if length <= size:
        return [Window(0, length, 0, length)] if length else []
    count = math.ceil((length - overlap) / (size - overlap))
    width = math.ceil((length + (count - 1) * overlap) / count)
    starts = [index * (length - width) // (count - 1) for index in range(count)]
    cuts = [0, *((left + width + right) // 2 for left, right in pairwise(starts)), length]
    return [
        Window(start, start + width, *kept)
        for start, kept in zip(starts, pairwise(cuts), strict=True)
    ]


class Frame(NamedTuple):
    ids: np.ndarray
    kept: slice
    """The rows whose vectors are used."""


class Framer:
    """Cuts texts into overlapping windows, each between the tokens that open and close one."""

    def __init__(self, tokenizer: Tokenizer, size: int, overlap: int) -> None:
        probe = tokenizer.encode("a")
        inside = [i for i, special in enumerate(probe.special_tokens_mask) if not special]
        self._opening = np.array(probe.ids[: inside[0]], np.int64)
        self._closing = np.array(probe.ids[inside[-1] + 1 :], np.int64)
        self._size = size - len(self._opening) - len(self._closing)
        self.overlap = min(overlap, self._size // 2)

    def __repr__(self) -> str:
        return f"WindowReader({self._size}, {self.overlap})"

    def framed(self, piece_ids: np.ndarray) -> np.ndarray:
        """The start of a text, as one window."""
        return np.concatenate([self._opening, piece_ids[: self._size], self._closing])

    def frames(self, piece_ids: np.ndarray) -> list[Frame]:
        frames = []
        for start, end, keep_start, keep_end in plan_windows(
            len(piece_ids), self._size, self.overlap
        ):
            shift = len(self._opening) - start
            frames.append(
                Frame(
                    self.framed(piece_ids[start:end]), slice(keep_start + shift, keep_end + shift)
                )
            )
        return frames

"""Overlapping windows, so that an encoder reads a text of any length."""

from __future__ import annotations

import math
from itertools import pairwise
from typing import NamedTuple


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

"""Finding the tokens or morphemes under a span of characters."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import accumulate
from typing import Any

from korcoref.core.values import Span


class SpanIndex:
    """Over units that begin with `start, end` and are in text order; they may overlap."""

    def __init__(self, units: Sequence[Sequence[Any]]) -> None:
        self._units = units
        self._reach = list(accumulate((unit[1] for unit in units), max))
        self._floor = list(accumulate((unit[0] for unit in reversed(units)), min))[::-1]

    def overlapping(self, start: int, end: int) -> list[int]:
        near = range(bisect_right(self._reach, start), bisect_left(self._floor, end))
        units = self._units
        return [i for i in near if max(units[i][0], start) < min(units[i][1], end)]

    def cover(self, start: int, end: int) -> Span | None:
        """The first and last unit of the shortest run that covers the span, if any touches it.

        난 is 나 and ㄴ on one character, and its cover is 나 alone: mentions leave out particles.
        """
        found = self.overlapping(start, end)
        if not found:
            return None
        first = next((i for i in found if self._units[i][0] == start), found[0])
        last = next((i for i in found if i >= first and self._units[i][1] >= end), found[-1])
        return first, last

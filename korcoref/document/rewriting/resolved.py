"""A rewritten text, and the way between its offsets and the original's."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Sequence
from operator import itemgetter
from typing import NamedTuple, Self

from korcoref.core.values import Span

_NEW, _ORIGINAL = 0, 2  # Where each side's start and end stand in a `Replacement`.


class Replacement(NamedTuple):
    """A changed stretch of text. That of a restored subject is empty in the original."""

    start: int
    end: int
    original_start: int
    original_end: int


class Resolved(str):
    """The rewritten text, which knows where each part of it came from."""

    replacements: tuple[Replacement, ...]

    def __new__(cls, text: str, replacements: Sequence[Replacement] = ()) -> Self:
        resolved = super().__new__(cls, text)
        resolved.replacements = tuple(replacements)
        return resolved

    @property
    def text(self) -> str:
        """The text as a plain `str`."""
        return str(self)

    def to_original(self, start: int, end: int) -> Span:
        """Where `start:end` stood. Any part of a replacement stands for all that it replaced."""
        return self._moved(start, end, _NEW, _ORIGINAL)

    def from_original(self, start: int, end: int) -> Span:
        """Where the original's `start:end` stands now, with all of any replacement inside it."""
        return self._moved(start, end, _ORIGINAL, _NEW)

    def _moved(self, start: int, end: int, source: int, target: int) -> Span:
        changes = self.replacements

        def shifted(position: int, passed: int) -> int:
            last = changes[passed - 1] if passed else (0, 0, 0, 0)
            return position + last[target + 1] - last[source + 1]

        ended = bisect_right(changes, start, key=itemgetter(source + 1))
        starts_inside = ended < len(changes) and changes[ended][source] <= start
        first = changes[ended][target] if starts_inside else shifted(start, ended)
        if end <= start:
            return first, first
        begun = bisect_right(changes, end - 1, key=itemgetter(source))
        return first, shifted(max(end, changes[begun - 1][source + 1] if begun else 0), begun)

"""The head word of a span, according to a dependency parse."""

from __future__ import annotations

from collections.abc import Sequence

from korcoref.core.spans import SpanIndex
from korcoref.core.values import Dependency, Span


class Parse:
    def __init__(self, words: Sequence[Dependency]) -> None:
        self._words = words
        self._index = SpanIndex(words)

    def head(self, start: int, end: int) -> Span | None:
        """The word nearest the root; of several, the last, as Korean is head-final."""
        inside = self._index.overlapping(start, end)
        if not inside:
            return None
        members = set(inside)
        tops = [i for i in inside if self._words[i].head not in members] or inside
        best = min(tops, key=lambda i: (self._words[i].label == "punct", self._depth(i), -i))
        return self._words[best].start, self._words[best].end

    def _depth(self, word: int) -> int:
        seen = set()
        while word >= 0 and word not in seen:
            seen.add(word)
            word = self._words[word].head
        return len(seen)

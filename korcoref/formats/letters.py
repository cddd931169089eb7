"""Lining up two spellings of one text, letter by letter."""

from __future__ import annotations

import unicodedata
from collections.abc import Callable
from difflib import SequenceMatcher

from korcoref.core.spans import SpanIndex
from korcoref.core.values import Span


def spell(text: str) -> str:
    """Jamo and other letters without spaces, so that 했 lines up with 하 였 as far as it can."""
    return "".join(unicodedata.normalize("NFKD", c) for c in text if not c.isspace())


def letter_spans(text: str) -> list[Span]:
    """For each letter of `spell(text)`, its character."""
    return [(place, place + 1) for place, character in enumerate(text) for _ in spell(character)]


def equal_letters(ours: str, theirs: str, window: int = 400) -> dict[int, int]:
    """For two texts, the letters that agree, matched a window at a time: `difflib` is quadratic."""
    ours, theirs = spell(ours), spell(theirs)
    if ours == theirs:
        return {position: position for position in range(len(ours))}
    places: dict[int, int] = {}
    i = j = 0
    while i < len(ours) and j < len(theirs):
        matcher = SequenceMatcher(None, ours[i : i + window], theirs[j : j + window], False)
        blocks = matcher.get_matching_blocks()[:-1]
        if not (sure := [block for block in blocks if block.a < window // 2] or blocks):
            break
        for a, b, size in sure:
            places.update((i + a + n, j + b + n) for n in range(size))
        i, j = i + sure[-1].a + sure[-1].size, j + sure[-1].b + sure[-1].size
    return places


class Alignment:
    def __init__(
        self, ours: str, theirs: str, match: Callable[[str, str], dict[int, int]] = equal_letters
    ) -> None:
        our_letters, self._theirs = letter_spans(ours), letter_spans(theirs)
        self._index = SpanIndex(our_letters)
        self._places = match(ours, theirs)
        self.shared = len(self._places) / max(len(our_letters), len(self._theirs), 1)

    def move(self, span: Span) -> Span | None:
        """A span of our text in theirs, if any of its letters is there."""
        places = (self._places.get(letter) for letter in self._index.overlapping(*span))
        found = [self._theirs[place] for place in places if place is not None]
        return (found[0][0], found[-1][1]) if found else None

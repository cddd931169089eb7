"""A copy of a text that analysers can read, with a way back to the user's offsets."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

# Kiwi tags these as nouns, or raises on them.
_INVISIBLE = re.compile(r"[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2064\ufeff]")
_UNREADABLE = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff]|[^\S\n ]")
_VOWEL_OR_FINAL_JAMO = range(0x1160, 0x1200)


@dataclass(frozen=True)
class CleanText:
    text: str
    origins: tuple[tuple[int, int], ...] | None
    """The source span of each character, or None where the offsets are the source's."""

    def to_source(self, start: int, end: int) -> tuple[int, int]:
        if not self.origins:
            return start, end
        if start >= end:
            position = self.origins[start - 1][1] if start else self.origins[0][0]
            return position, position
        return self.origins[start][0], self.origins[end - 1][1]


def clean(source: str) -> CleanText:
    """Compose to NFC, drop invisible characters and turn unreadable ones into spaces."""
    text = _UNREADABLE.sub(" ", source)
    if unicodedata.is_normalized("NFC", text) and not _INVISIBLE.search(text):
        return CleanText(text, None)
    characters: list[str] = []
    origins: list[tuple[int, int]] = []
    for start, end in _composable_runs(text):
        for character in unicodedata.normalize("NFC", _INVISIBLE.sub("", text[start:end])):
            characters.append(character)
            origins.append((start, end))
    return CleanText("".join(characters), tuple(origins))


def _composable_runs(text: str) -> Iterator[tuple[int, int]]:
    start = 0
    for position in range(1, len(text)):
        character = text[position]
        if not unicodedata.combining(character) and ord(character) not in _VOWEL_OR_FINAL_JAMO:
            yield start, position
            start = position
    yield start, len(text)

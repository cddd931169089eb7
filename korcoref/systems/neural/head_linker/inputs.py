"""All that the scorer reads of a text besides its vectors, as arrays. No word list enters them."""

from __future__ import annotations

import zlib
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from korcoref.analysis.analysis import Analysis
from korcoref.analysis.features import run_key, word_key
from korcoref.analysis.pairs import number_keys
from korcoref.core.errors import require_choice
from korcoref.encoders.pieces import BOUNDARY_KINDS, Pieces
from korcoref.systems.neural.features.markers import marker_of
from korcoref.systems.neural.head_linker.predicates import final_predicates

WIDEST_MENTION = 16
LETTER_BUCKETS = 1024
_LETTERS_A_MORPHEME = 6
# Forms and tags are hashed, so a model needs no inventory and holds no word of its training text.
_HASHES = 8192
_CATEGORY_SIZES = (_HASHES, _HASHES, 4, 5, 5, 3, BOUNDARY_KINDS)
_CATEGORY_OFFSETS = np.array([0, *np.cumsum((0, *_CATEGORY_SIZES[1:-1]))])
CATEGORIES = len(_CATEGORY_SIZES)
CATEGORY_VALUES = sum(_CATEGORY_SIZES[1:])


class Inputs(NamedTuple):
    """Of one text or, with a first dimension more and -1 as padding, of a batch."""

    categories: np.ndarray  # [morphemes, CATEGORIES], rows of one table of embeddings
    keys: np.ndarray  # [morphemes, 7], equal for equal things, and 0 for none
    letters: np.ndarray  # [morphemes, letters], hashed, and 0 past the last
    heads: np.ndarray  # [heads]
    predicates: np.ndarray  # [predicates, 3]: the sentence's start, and the word's first and last
    required: np.ndarray  # [heads], whether it is kept whatever its score
    marker: np.ndarray  # [1]


def read_inputs(text: Analysis, markers: Sequence[str]) -> Inputs:
    """All but the last category, which depends on the encoder and is added by `batch_of`."""
    if (marker := marker_of(text)) is not None and markers:
        require_choice("the marker", marker, markers)
    forms, turns = text.forms, text.quotation_of
    heads = np.array(text.mention_heads)
    words, runs = ([""] * len(text) for _ in range(2))
    for head in text.mention_heads:
        words[head], runs[head] = word_key(text, head), run_key(text, head)
    speakers = [turn.speaker if turn else "" for turn in turns]
    listeners = [turn.listener if turn else "" for turn in turns]
    strings = number_keys(["", *forms, *words, *runs, *speakers, *listeners])[1:].reshape(5, -1)
    turn_numbers = number_keys([None, *(turn and turn.first for turn in turns)])[1:]
    voice = np.sign(turn_numbers)
    voice[[t.speaker_head for t in text.quotations if t.speaker_head is not None]] = 2
    categories: list[Sequence[int] | np.ndarray] = [
        _hashed(forms),
        _hashed([f"/{tag}" for tag in text.tags]),
        _beginnings(text),
        _repeats(strings[1]),
        _repeats(strings[2]),
        voice,
    ]
    codes = np.array(forms, f"U{_LETTERS_A_MORPHEME}").view(np.int32).reshape(len(text), -1)
    predicates = [
        (text.sentences[text.sentence_of[last]].start, first, last)
        for first, last in text.derived(final_predicates)
    ]
    return Inputs(
        (np.stack(categories, axis=1) + _CATEGORY_OFFSETS[:-1]).astype(np.int16),
        np.vstack([text.sentence_of, turn_numbers, strings]).T.astype(np.int32),
        np.where(codes > 0, 1 + codes % (LETTER_BUCKETS - 1), 0).astype(np.int16),
        heads,
        np.array(predicates or [(-1, -1, -1)]),
        np.full(len(heads), text.given is not None),
        np.array([markers.index(marker) if marker in markers else 0]),
    )


def padded(arrays: Sequence[np.ndarray], filler: float, dtype: type) -> np.ndarray:
    batch: np.ndarray = np.full(
        (len(arrays), max(map(len, arrays)), *arrays[0].shape[1:]), filler, dtype
    )
    for row, array in zip(batch, arrays, strict=True):
        row[: len(array)] = array
    return batch


def batch_of(texts: Sequence[Inputs], pieces: Sequence[Pieces]) -> Inputs:
    batch = Inputs(*(padded(field, -1, np.int64) for field in zip(*texts, strict=True)))
    boundaries = padded([each.boundary + _CATEGORY_OFFSETS[-1] for each in pieces], -1, np.int64)
    return batch._replace(categories=np.dstack([batch.categories, boundaries]))


def _hashed(strings: Sequence[str]) -> list[int]:
    numbers = {s: zlib.crc32(s.encode("utf-8", "surrogatepass")) % _HASHES for s in set(strings)}
    return [numbers[string] for string in strings]


def _beginnings(text: Analysis) -> np.ndarray:
    """1 where a word begins, 2 a sentence and 3 a line. The encoder is blind to line breaks."""
    beginnings = np.array(text.starts_word, np.int64)
    for sentence in text.sentences:
        first = sentence.start
        gap = text.raw[text.morphemes[first - 1].end : text.morphemes[first].start]
        beginnings[first] = 2 + (not first or "\n" in gap)
    return beginnings


def _repeats(keys: np.ndarray) -> np.ndarray:
    """For a head: 1, plus 1 if its key came before, plus 2 if it comes again."""
    _, firsts, numbers = np.unique(keys, return_index=True, return_inverse=True)
    lasts = len(keys) - 1 - np.unique(keys[::-1], return_index=True)[1]
    places = np.arange(len(keys))
    return np.asarray((keys > 0) * (1 + (firsts[numbers] < places) + 2 * (lasts[numbers] > places)))

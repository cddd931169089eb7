"""Subtokens, and which of them make up each morpheme."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from tokenizers import Tokenizer

from korcoref.analysis.analysis import Analysis
from korcoref.core.values import Morpheme
from korcoref.korean.cleaning import clean
from korcoref.korean.morph_pos import morph_pos_token

# Multilingual BERT has no entry for these, and quotation marks matter in fiction.
_PLAIN_PUNCTUATION = str.maketrans("“”‘’…—–―", "\"\"''.---")
BOUNDARY_KINDS = 8
INPUT_MODE_KEY = "korcoref_input"
"""Where an encoder's config says what its tokenizer reads."""


@dataclass(frozen=True)
class Pieces:
    ids: np.ndarray  # [pieces]
    first: np.ndarray  # [morphemes], the first piece of each
    count: np.ndarray  # [morphemes], how many pieces each is pooled from
    boundary: np.ndarray  # [morphemes], whether it starts a piece, ends one, and has several

    def bags(self) -> tuple[np.ndarray, np.ndarray]:
        """The pieces of all morphemes in a row, and where those of each morpheme start in it."""
        offsets = self.count.cumsum() - self.count
        members = (self.first - offsets).repeat(self.count)
        return members + np.arange(len(members)), offsets


@dataclass(frozen=True)
class Splitter:
    tokenizer: Tokenizer
    input_mode: str

    def __call__(self, text: Analysis) -> Pieces:
        self.tokenizer.encode_special_tokens = True  # "[SEP]" in a user's text is text.
        if self.input_mode == "morph_pos":
            return morph_pos_pieces(self.tokenizer, text.morphemes)
        start, end = text.context or (0, len(text.raw))
        return surface_pieces(self.tokenizer, text.raw[start:end], start, text.morphemes)


def surface_pieces(
    tokenizer: Tokenizer, text: str, offset: int, morphemes: Sequence[Morpheme]
) -> Pieces:
    """Split `text`, which starts at `offset`; a morpheme gets the pieces that overlap it."""
    readable = clean(text)
    encoding = tokenizer.encode(
        readable.text.translate(_PLAIN_PUNCTUATION), add_special_tokens=False
    )
    spans = [readable.to_source(*span) for span in encoding.offsets] or [(0, 0)]
    piece_starts, piece_ends = np.array(spans).T + offset
    starts, ends = np.array([(m.start, m.end) for m in morphemes]).reshape(-1, 2).T
    first = np.minimum(np.searchsorted(piece_ends, starts, side="right"), len(spans) - 1)
    last = np.maximum(np.searchsorted(piece_starts, ends, side="left") - 1, first)
    boundary = (piece_starts[first] == starts) + 2 * (piece_ends[last] == ends) + 4 * (last > first)
    return _pieces(encoding.ids, first, last - first + 1, boundary)


def morph_pos_pieces(tokenizer: Tokenizer, morphemes: Sequence[Morpheme]) -> Pieces:
    """Split `form/TAG` tokens; a morpheme is its first piece, as in the paper's Table 2."""
    words = [morph_pos_token(morpheme) for morpheme in morphemes]
    encoding = tokenizer.encode(words, is_pretokenized=True, add_special_tokens=False)
    owners = np.array(encoding.word_ids, dtype=np.int64)
    first = np.searchsorted(owners, np.arange(len(words)))
    has_several = np.bincount(owners, minlength=len(words)) > 1
    first = np.minimum(first, max(len(owners) - 1, 0))
    return _pieces(encoding.ids, first, np.ones_like(first), 3 + 4 * has_several)


def _pieces(*columns: Sequence[int] | np.ndarray) -> Pieces:
    return Pieces(*(np.asarray(column, np.int64) for column in columns))

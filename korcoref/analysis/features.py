"""Categorical features of single morphemes, as arrays of ids."""

from __future__ import annotations

import zlib
from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from korcoref.analysis.analysis import Analysis
from korcoref.analysis.attributes import Attributes, attributes
from korcoref.analysis.inventories import Inventories, label_ids

# The paper's buckets, 1, 2, 3, 4, 5-7, 8-15, 16-31, 32-63 and 64+, after one for 0.
_BUCKET_OF = np.searchsorted([1, 2, 3, 4, 5, 8, 16, 32, 64], np.arange(65), side="right")
BUCKETS = 10
_FORM_BUCKETS = 8192


class Feature(NamedTuple):
    size: int
    compute: Callable[[Analysis], Sequence[int] | np.ndarray]

    def ids(self, text: Analysis) -> np.ndarray:
        return text.derived(_as_array, self.compute)


def _as_array(
    text: Analysis, compute: Callable[[Analysis], Sequence[int] | np.ndarray]
) -> np.ndarray:
    return np.asarray(compute(text), dtype=np.int64)


def bucket(distances: np.ndarray) -> np.ndarray:
    return _BUCKET_OF[np.minimum(np.abs(distances), 64)]


def _labels(labels_of: Callable[[Analysis], Sequence[str]], inventory: Sequence[str]) -> Feature:
    return Feature(len(inventory), lambda text: label_ids(labels_of(text), inventory))


def _head_distance(text: Analysis) -> np.ndarray:
    """For a head, the distance from the head before it; 0 for other morphemes."""
    ids = np.zeros(len(text), dtype=np.int64)
    ids[text.heads] = bucket(np.diff([-1, *text.heads]))
    return ids


def _repetition(key_of: Callable[[Analysis, int], str]) -> Callable[[Analysis], np.ndarray]:
    def compute(text: Analysis) -> np.ndarray:
        """For a head: 1, plus 1 if its string came before, plus 2 if it comes again."""
        keys = [(key_of(text, head), head) for head in text.heads]
        last, first = dict(keys), dict(reversed(keys))
        ids = np.zeros(len(text), dtype=np.int64)
        ids[text.heads] = [1 + (first[k] < head) + 2 * (last[k] > head) for k, head in keys]
        return ids

    return compute


def run_key(text: Analysis, head: int) -> str:
    return text.key(text.run_starts[head], head)


def word_key(text: Analysis, head: int) -> str:
    return text.key(text.word_start(head), head)


def _attribute(encode: Callable[..., int]) -> Callable[[Analysis], np.ndarray]:
    def compute(text: Analysis) -> np.ndarray:
        ids = np.zeros(len(text), dtype=np.int64)
        ids[text.heads] = [encode(found) for found in text.derived(_head_attributes)]
        return ids

    return compute


def _head_attributes(text: Analysis) -> list[Attributes]:
    return [attributes(text, head) for head in text.heads]


def _hashed(form: str) -> int:
    """Hashing needs no vocabulary, so a model holds no word of its training text."""
    return zlib.crc32(form.encode("utf-8", "surrogatepass")) % _FORM_BUCKETS


def _known(value: bool | None) -> int:
    return 0 if value is None else 1 + value


@cache
def morpheme_features(inventories: Inventories) -> dict[str, Feature]:
    kinds = inventories.kinds
    kind_ids = {kind: number for number, kind in enumerate(kinds)}
    return {
        "tag": _labels(lambda text: text.tags, inventories.tags),
        "word_boundary": Feature(2, lambda text: text.starts_word),
        "dependency": _labels(lambda text: text.dependencies, inventories.dependencies),
        "entity": _labels(lambda text: text.entities, inventories.entities),
        "head_distance": Feature(BUCKETS, _head_distance),
        "run_repeats": Feature(5, _repetition(run_key)),
        "word_repeats": Feature(5, _repetition(word_key)),
        "kind": Feature(len(kinds), _attribute(lambda found: kind_ids.get(found.kind, 0))),
        "number": Feature(2, _attribute(lambda found: int(found.plural))),
        "gender": Feature(3, _attribute(lambda found: _known(found.female))),
        "animacy": Feature(3, _attribute(lambda found: _known(found.animate))),
        "form": Feature(_FORM_BUCKETS, lambda text: [_hashed(form) for form in text.forms]),
        "quoted": Feature(2, lambda text: [turn is not None for turn in text.quotation_of]),
        "sentence": Feature(
            BUCKETS, lambda text: bucket(np.array(text.sentence_of, dtype=np.int64))
        ),
    }

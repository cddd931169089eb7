"""Categorical features of single morphemes, as arrays of ids."""

from __future__ import annotations

import zlib
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from korcoref.analysis.analysis import Analysis
from korcoref.analysis.attributes import KINDS, attributes
from korcoref.analysis.dependency import LABELS
from korcoref.analysis.entities import TYPES
from korcoref.korean.tags import TAGS

# The paper's buckets, 1, 2, 3, 4, 5-7, 8-15, 16-31, 32-63 and 64+, after one for 0.
_BUCKET_OF = np.searchsorted([1, 2, 3, 4, 5, 8, 16, 32, 64], np.arange(65), side="right")
BUCKETS = 10
_FORM_BUCKETS = 8192


class Feature(NamedTuple):
    size: int
    compute: Callable[[Analysis], Sequence[int] | np.ndarray]


def bucket(distances: np.ndarray) -> np.ndarray:
    return _BUCKET_OF[np.minimum(np.abs(distances), 64)]


def _ids(labels: Sequence[str], inventory: Sequence[str]) -> list[int]:
    index = {label: number for number, label in enumerate(inventory)}
    return [index[label] for label in labels]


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


def _head_attributes(text: Analysis) -> list[tuple[str, bool, bool | None, bool | None]]:
    return [attributes(text, head) for head in text.heads]


def _hashed(form: str) -> int:
    """Hashing needs no vocabulary, so a model holds no word of its training text."""
    return zlib.crc32(form.encode("utf-8", "surrogatepass")) % _FORM_BUCKETS


def _known(value: bool | None) -> int:
    return 0 if value is None else 1 + value


FEATURES = {
    "tag": Feature(len(TAGS), lambda text: _ids(text.tags, TAGS)),
    "word_boundary": Feature(2, lambda text: text.starts_word),
    "dependency": Feature(len(LABELS), lambda text: _ids(text.dependencies, LABELS)),
    "entity": Feature(len(TYPES), lambda text: _ids(text.entities, TYPES)),
    "head_distance": Feature(BUCKETS, _head_distance),
    "run_repeats": Feature(5, _repetition(run_key)),
    "word_repeats": Feature(5, _repetition(word_key)),
    "kind": Feature(len(KINDS), _attribute(lambda found: KINDS.index(found.kind))),
    "number": Feature(2, _attribute(lambda found: int(found.plural))),
    "gender": Feature(3, _attribute(lambda found: _known(found.female))),
    "animacy": Feature(3, _attribute(lambda found: _known(found.animate))),
    "form": Feature(_FORM_BUCKETS, lambda text: [_hashed(form) for form in text.forms]),
    "quoted": Feature(2, lambda text: [turn is not None for turn in text.quotation_of]),
    "sentence": Feature(BUCKETS, lambda text: bucket(np.array(text.sentence_of, dtype=np.int64))),
}


def feature_ids(text: Analysis, name: str) -> np.ndarray:
    return text.derived(_feature_ids, name)


def _feature_ids(text: Analysis, name: str) -> np.ndarray:
    return np.asarray(FEATURES[name].compute(text), dtype=np.int64)

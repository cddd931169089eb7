"""Scoring a system's documents against the gold's."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, TypeVar

import numpy as np

from korcoref.document import Document
from korcoref.scoring.heads import analysed
from korcoref.scoring.matching import match_mentions
from korcoref.scoring.metrics import count, no_counts, summarise, summarise_row
from korcoref.scoring.pairing import pair_documents
from korcoref.scoring.subjects import count_subjects

T = TypeVar("T")


class Counts(NamedTuple):
    """What one document adds to the metrics."""

    clusters: np.ndarray
    subjects: np.ndarray


def score(
    gold: Iterable[Document],
    system: Iterable[Document],
    match: str = "head",
    singletons: str = "drop",
) -> dict[str, Any]:
    """Every metric over the corpus, as fractions of 1.

    Documents pair by id or, where they have none, by position. `match` is "head" or "exact", and
    `singletons` is "drop" or "keep". If the gold has dropped subjects, the key `dropped_subjects`
    has their precision, recall and F1.
    """
    counts = [count_pair(*pair, match, singletons) for pair in pair_documents(gold, system)]
    return total(counts) | {"match": match, "singletons": singletons}


def count_pair(gold: Document, system: Document, match: str, singletons: str) -> Counts:
    if match == "head" and gold.subjects_annotated and system.dropped_subjects:
        gold = analysed(gold)  # Both counts need its heads.
    return Counts(count_document(gold, system, match, singletons), count_subjects(gold, system))


def total(counts: Sequence[Counts]) -> dict[str, Any]:
    """The metrics of these documents together."""
    scores = summarise(sum((each.clusters for each in counts), no_counts()))
    subjects = sum((each.subjects for each in counts), np.zeros(4))
    return scores | ({"dropped_subjects": summarise_row(subjects)} if subjects[1] else {})


def by_genre(gold: Iterable[Document], values: Iterable[T]) -> dict[str, list[T]]:
    """A value for each document, grouped by `extra["genre"]`. One with no genre is left out."""
    groups: defaultdict[str, list[T]] = defaultdict(list)
    for document, value in zip(gold, values, strict=True):
        if genre := genre_of(document):
            groups[genre].append(value)
    return dict(sorted(groups.items()))


def genre_of(document: Document) -> str:
    return "" if (genre := document.extra.get("genre")) is None else str(genre)


def count_document(
    gold: Document, system: Document, match: str = "head", singletons: str = "drop"
) -> np.ndarray:
    matched = match_mentions(gold, system, match, singletons)
    return count(matched.gold, matched.system)

"""Whether links and dropped subjects are right as often as their confidence says."""

from __future__ import annotations

from collections.abc import Iterable

import numpy as np

from korcoref.document import Document
from korcoref.scoring.matching import match_mentions
from korcoref.scoring.subjects import match_subjects

_BINS = 10


def judge_confidences(pairs: Iterable[tuple[Document, Document]]) -> dict[str, np.ndarray]:
    """For `links` and `subjects`, [2, answers]: each confidence, and 1 if the answer is right."""
    judged: dict[str, list[tuple[float, bool]]] = {"links": [], "subjects": []}
    for gold, system in pairs:
        matched = match_mentions(gold, system, "head", "drop")
        entity_of = {number: n for n, cluster in enumerate(matched.gold) for number in cluster}
        entities = {m.span: entity_of.get(number) for number, m in matched.answers.items()}
        for mention in system.mentions:
            if mention.antecedent and mention.confidence is not None:
                entity = entities.get(mention.span)
                is_right = entity is not None and entity == entities.get(mention.antecedent)
                judged["links"].append((mention.confidence, is_right))
        expected, found = match_subjects(gold, system)
        judged["subjects"] += [
            (subject.confidence, answer in expected)
            for answer, subject in found.items()
            if subject.confidence is not None
        ]
    return {name: np.array(rows, float).reshape(-1, 2).T for name, rows in judged.items()}


def calibration_error(confidences: np.ndarray, is_right: np.ndarray) -> float:
    """The expected calibration error: the gap between confidence and accuracy, over ten bins."""
    bins = np.minimum(confidences * _BINS, _BINS - 1).astype(int)
    return round(float(np.abs(np.bincount(bins, confidences - is_right)).sum() / len(bins)), 4)

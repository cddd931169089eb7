"""All that a report needs to know about one system's answers on one split."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from korcoref.document import Document
from korcoref.scoring.breakdown import count_outcomes
from korcoref.scoring.heads import analysed
from korcoref.scoring.matching import MATCHES, match_mentions
from korcoref.scoring.metrics import count, no_counts, summarise, summarise_row
from korcoref.scoring.subjects import count_subjects


def evaluate(
    pairs: Iterable[tuple[Document, Document]], singletons: str = "drop"
) -> dict[str, Any]:
    """The scores of gold and system documents, as a run record holds them.

    - `head`, `exact`: the metrics, and under `documents` each document's counts for MUC, B³ and
      CEAF-e, which the significance tests resample.
    - `dropped_subjects`: precision, recall and F1, if the gold has any.
    - `outcomes`: links by type of mention and distance, and errors of precision by type.
    """
    counts: list[dict[str, np.ndarray]] = []
    outcomes: Counter[str] = Counter()
    for given, system in pairs:
        gold = analysed(given)
        matched = {match: match_mentions(gold, system, match, singletons) for match in MATCHES}
        outcomes += count_outcomes(gold, matched["head"])
        counts.append({match: count(m.gold, m.system) for match, m in matched.items()})
        counts[-1]["dropped_subjects"] = count_subjects(gold, system)
    result = _scores(counts)
    for match in MATCHES:
        rows = (each[match][:3].ravel().tolist() for each in counts)
        result[match]["documents"] = [[round(value, 3) for value in row] for row in rows]
    return result | {"outcomes": dict(sorted(outcomes.items())), "singletons": singletons}


def _scores(counts: Sequence[dict[str, np.ndarray]]) -> dict[str, Any]:
    scores = {m: summarise(sum((each[m] for each in counts), no_counts())) for m in MATCHES}
    subjects = sum((each["dropped_subjects"] for each in counts), np.zeros(4))
    return scores | ({"dropped_subjects": summarise_row(subjects)} if subjects[1] else {})

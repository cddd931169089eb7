"""All that a report needs to know about one system's answers on one split."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import numpy as np

from korcoref.analysis.structure import morphology
from korcoref.document import Document
from korcoref.scoring.breakdown import count_outcomes
from korcoref.scoring.matching import MATCHES, match_mentions
from korcoref.scoring.metrics import count, no_counts, summarise


def evaluate(pairs: Iterable[tuple[Document, Document]]) -> dict[str, Any]:
    """For gold and system documents: by match, the metrics and each document's counts for MUC,
    B³ and CEAF-e, which the bootstrap resamples; and the outcomes by type and distance."""
    counts: dict[str, list[np.ndarray]] = {match: [] for match in MATCHES}
    outcomes: Counter[str] = Counter()
    for gold, system in pairs:
        morphemes, sentences = morphology(gold)  # Once, for the three uses below.
        analysed = replace(gold, morphemes=morphemes, sentences=sentences)
        for match in MATCHES:
            matched = match_mentions(analysed, system, match, "drop")
            counts[match].append(count(matched.gold, matched.system))
            if match == "head":
                outcomes += count_outcomes(analysed, matched)
    result: dict[str, Any] = {
        match: summarise(sum(rows, no_counts()))
        | {"documents": [[round(x, 3) for x in row[:3].ravel().tolist()] for row in rows]}
        for match, rows in counts.items()
    }
    return result | {"outcomes": dict(sorted(outcomes.items()))}

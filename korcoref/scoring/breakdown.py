"""Which kinds of mention a system gets wrong, and at what distance."""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter

from korcoref.analysis.analysis import Analyser
from korcoref.analysis.attributes import PRONOUN_KINDS, attributes
from korcoref.document import Document
from korcoref.scoring.matching import Matched

TYPES = ("name", "noun", "pronoun")
DISTANCES = ("0", "1", "2-3", "4-7", "8+")
OUTCOMES = ("right", "wrong", "missed")
_DISTANCE_LIMITS = (0, 1, 3, 7)


def count_outcomes(gold: Document, matched: Matched) -> Counter[str]:
    """Keys are `GROUP OUTCOME`, for each gold mention that has an earlier one in its cluster.

    It is right if the system clusters it with one of those, missed if it is in no system cluster,
    and else wrong. A distance is in sentences. `TYPE spurious` counts mentions not in the gold.
    """
    text = Analyser()(gold)
    heads = [(text.extent(*mention.span) or (0, 0))[1] for mention in matched.mentions]
    cluster_of = {number: cluster for cluster in matched.system for number in cluster}
    counts: Counter[str] = Counter()
    if not len(text):
        return counts

    def type_of(number: int) -> str:
        kind = attributes(text, heads[number]).kind
        return "pronoun" if kind in PRONOUN_KINDS else kind

    for cluster in matched.gold:
        ordered = sorted(cluster, key=heads.__getitem__)
        for position, number in enumerate(ordered[1:], 1):
            outcome = "missed"
            if number in cluster_of:
                outcome = "wrong" if cluster_of[number].isdisjoint(ordered[:position]) else "right"
            gap = text.sentence_of[heads[number]] - text.sentence_of[heads[ordered[position - 1]]]
            counts[f"{type_of(number)} {outcome}"] += 1
            counts[f"{DISTANCES[bisect_left(_DISTANCE_LIMITS, gap)]} {outcome}"] += 1
    spurious = cluster_of.keys() - set().union(*matched.gold)
    return counts + Counter(f"{type_of(number)} spurious" for number in spurious)

"""Which kinds of mention a system gets wrong, and at what distance."""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from korcoref.analysis.analysis import Analyser
from korcoref.analysis.attributes import PRONOUN_KINDS, attributes
from korcoref.document import Document
from korcoref.scoring.matching import Matched

TYPES = ("name", "noun", "pronoun")
DISTANCES = ("0", "1", "2-3", "4-7", "8+")
OUTCOMES = ("right", "wrong", "missed")
"""For a gold mention that has an earlier one in its cluster. It is right if the system clusters it
with one of those, missed if it is in no system cluster, and else wrong."""
_DISTANCE_LIMITS = (0, 1, 3, 7)


class Verdict(NamedTuple):
    mention: int
    """Its number in `Matched`."""
    outcome: str
    type: str
    distance: str | None
    """In sentences, back to the previous mention: the gold's or, for a precision error, the
    system's."""


def count_outcomes(gold: Document, matched: Matched) -> Counter[str]:
    """Keys are `TYPE OUTCOME` and `DISTANCE OUTCOME`. Errors of precision count by type only."""
    counts: Counter[str] = Counter()
    for verdict in judge(gold, matched):
        counts[f"{verdict.type} {verdict.outcome}"] += 1
        if verdict.outcome in OUTCOMES:
            counts[f"{verdict.distance} {verdict.outcome}"] += 1
    return counts


def judge(gold: Document, matched: Matched) -> Iterator[Verdict]:
    """Besides `OUTCOMES`, a mention can be `merged`: it brings a further gold entity into a system
    cluster. A `spurious` one is not in the gold."""
    text = Analyser()(gold)
    if not len(text):
        return
    heads = [(text.extent(*mention.span) or (0, 0))[1] for mention in matched.mentions]
    in_gold, in_system = (
        {mention: number for number, cluster in enumerate(clusters) for mention in cluster}
        for clusters in (matched.gold, matched.system)
    )

    def verdict(mention: int, outcome: str, previous: int | None) -> Verdict:
        kind = attributes(text, heads[mention]).kind
        distance = None
        if previous is not None:
            gap = text.sentence_of[heads[mention]] - text.sentence_of[heads[previous]]
            distance = distance_group(gap)
        return Verdict(mention, outcome, "pronoun" if kind in PRONOUN_KINDS else kind, distance)

    for cluster in matched.gold:
        earlier = set()
        for previous, mention in pairwise(sorted(cluster, key=heads.__getitem__)):
            earlier.add(in_system.get(previous))
            outcome = "right" if in_system.get(mention) in earlier else "wrong"
            yield verdict(mention, outcome if mention in in_system else "missed", previous)
    for cluster in matched.system:
        ordered = sorted(cluster, key=heads.__getitem__)
        entities: set[int] = set()
        for before, mention in zip([None, *ordered], ordered, strict=False):
            if mention not in in_gold:
                yield verdict(mention, "spurious", before)
            elif in_gold[mention] not in entities:
                if entities:
                    yield verdict(mention, "merged", before)
                entities.add(in_gold[mention])


def distance_group(sentences: int) -> str:
    return DISTANCES[bisect_left(_DISTANCE_LIMITS, sentences)]

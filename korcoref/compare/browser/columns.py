"""What one column of the page shows for one document.

A column has `mentions` as [start, end, cluster number], `subjects` as [predicate, antecedent] and,
for a system, `errors`. An error has its `kind`, `type`, `distance` and `span`, and the spans that
the gold (`expected`) and the system (`found`) link it to.
"""

from __future__ import annotations

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import count, pairwise
from typing import Any

from korcoref.core.values import DroppedSubject, Mention, Span
from korcoref.document import Document
from korcoref.scoring.breakdown import distance_group, judge
from korcoref.scoring.matching import Matched
from korcoref.scoring.subjects import match_subjects

SUBJECT = "dropped subject"
Mentions = Sequence[Mention] | Mapping[int, Mention]


def gold_column(gold: Document, matched: Matched) -> dict[str, Any]:
    return _column(matched.gold, count(1), matched.mentions, gold.dropped_subjects)


def system_column(gold: Document, system: Document, matched: Matched) -> dict[str, Any]:
    expected, found = match_subjects(gold, system)
    column = _column(matched.system, _numbers(matched), matched.answers, found.values())
    errors = list(_mention_errors(gold, matched))
    missed = {word: s for (word, entity), s in expected.items() if (word, entity) not in found}
    meant = {word: subject for (word, _), subject in expected.items()}
    for (word, entity), subject in found.items():
        if (word, entity) not in expected:
            missed.pop(word, None)
            errors.append(_subject_error(gold, meant.get(word), subject))
    errors += [_subject_error(gold, subject, None) for subject in missed.values()]
    return column | {"errors": sorted(errors, key=lambda error: error["span"])}


def _column(
    clusters: Sequence[set[int]],
    numbers: Iterable[int],
    mentions: Mentions,
    subjects: Iterable[DroppedSubject],
) -> dict[str, Any]:
    numbered = zip(clusters, numbers, strict=False)
    return {
        "mentions": sorted((*mentions[m].span, n) for cluster, n in numbered for m in cluster),
        "subjects": [(subject.predicate.span, subject.antecedent.span) for subject in subjects],
    }


def _numbers(matched: Matched) -> list[int]:
    """A system cluster gets the number, and so the colour, of the gold cluster most like it."""
    in_gold = {m: number for number, cluster in enumerate(matched.gold, 1) for m in cluster}
    overlaps = Counter(
        (s, in_gold[m]) for s, cluster in enumerate(matched.system) for m in cluster if m in in_gold
    )
    numbers: dict[int, int] = {}
    taken = set()
    for (cluster, number), _ in overlaps.most_common():
        if cluster not in numbers and number not in taken:
            numbers[cluster] = number
            taken.add(number)
    further = count(len(matched.gold) + 1)
    return [numbers.get(cluster) or next(further) for cluster in range(len(matched.system))]


def _mention_errors(gold: Document, matched: Matched) -> Iterator[dict[str, Any]]:
    expected = _previous(matched.gold, matched.mentions)
    found = _previous(matched.system, matched.answers)
    for number, kind, mention_type, distance in judge(gold, matched):
        if kind != "right":
            span = matched.answers.get(number, matched.mentions[number]).span
            links = {"expected": expected.get(number), "found": found.get(number)}
            yield {"kind": kind, "type": mention_type, "distance": distance, "span": span} | links


def _previous(clusters: Sequence[set[int]], mentions: Mentions) -> dict[int, Span]:
    ordered = (sorted(cluster, key=lambda m: mentions[m].end) for cluster in clusters)
    return {later: mentions[earlier].span for c in ordered for earlier, later in pairwise(c)}


def _subject_error(
    gold: Document, expected: DroppedSubject | None, found: DroppedSubject | None
) -> dict[str, Any]:
    subject = expected or found
    assert subject
    first, second = (
        bisect_right(gold.sentences, mention.start, key=lambda sentence: sentence[0])
        for mention in (subject.antecedent, subject.predicate)
    )
    return {
        "kind": "wrong" if expected and found else "missed" if expected else "spurious",
        "type": SUBJECT,
        "distance": distance_group(abs(second - first)),
        "span": (found or subject).predicate.span,
        "expected": expected and expected.antecedent.span,
        "found": found and found.antecedent.span,
    }

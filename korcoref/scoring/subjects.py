"""Scoring dropped subjects: the right predicate, pointing to the right entity."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections import defaultdict

import numpy as np

from korcoref.core.values import DroppedSubject, Mention, Span
from korcoref.document import Document
from korcoref.scoring.heads import GoldView
from korcoref.scoring.projection import mention_mover

Answer = tuple[int, int | Span]
"""A predicate's word, and a gold entity or else the head of an antecedent that is in none."""
Answers = dict[Answer, DroppedSubject]


def count_subjects(gold: Document, system: Document) -> np.ndarray:
    """Recall's numerator and denominator, then precision's."""
    expected, found = match_subjects(gold, system)
    right = len(expected.keys() & found.keys())
    return np.array([right, len(expected), right, len(found)], dtype=float)


def match_subjects(gold: Document, system: Document) -> tuple[Answers, Answers]:
    """The gold's and the system's, in the gold's text. A right one has the same key in both."""
    if not gold.subjects_annotated or not (gold.dropped_subjects or system.dropped_subjects):
        return {}, {}
    word_starts = [word.start() for word in re.finditer(r"\S+", gold.text)]
    entities, move = _Entities(gold), mention_mover(system, gold)

    def word(subject: DroppedSubject) -> int:
        return bisect_left(word_starts, subject.predicate.end)

    expected: Answers = {(word(s), entities.add(s.antecedent)): s for s in gold.dropped_subjects}
    found: Answers = {}
    for given in system.dropped_subjects:
        subject = DroppedSubject(move(given.predicate), move(given.antecedent), given.confidence)
        readings = [(word(subject), entity) for entity in entities.find(subject.antecedent)]
        found[next((answer for answer in readings if answer in expected), readings[0])] = subject
    return expected, found


class _Entities:
    """The gold's entities, numbered: its clusters, and antecedents that are mentioned only once."""

    def __init__(self, gold: Document) -> None:
        self._view = GoldView(gold)
        self._by_span: dict[Span, int] = {}
        self._by_head: defaultdict[Span, list[tuple[Mention, int]]] = defaultdict(list)
        self._count = len(gold.clusters)
        for number, cluster in enumerate(gold.clusters):
            for mention in cluster:
                self._enter(mention, number)

    def add(self, antecedent: Mention) -> int:
        """The entity of a gold antecedent, which some corpora give as a mention's last word."""
        if (span := self._view.span(antecedent)) not in self._by_span:
            rivals = self._by_head[self._view.head(antecedent)]
            around = [(m.start, number) for m, number in rivals if m.start <= antecedent.start]
            self._enter(antecedent, max(around)[1] if around else self._count)
            self._count += 1
        return self._by_span[span]

    def find(self, antecedent: Mention) -> list[int | Span]:
        """What a system's antecedent may mean. As between mentions, an equal span comes first."""
        if (span := self._view.span(antecedent)) in self._by_span:
            return [self._by_span[span]]
        head = self._view.head(antecedent)
        return [number for _, number in self._by_head[head]] or [head]

    def _enter(self, mention: Mention, number: int) -> None:
        self._by_span.setdefault(self._view.span(mention), number)
        self._by_head[self._view.head(mention)].append((mention, number))

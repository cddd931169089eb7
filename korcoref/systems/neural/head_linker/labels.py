"""What the head linker learns from. Gold labels and a teacher's probabilities have one form."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from korcoref.analysis.analysis import Analysis
from korcoref.analysis.targets import Targets
from korcoref.core.document import PlainDocument
from korcoref.encoders.pieces import Pieces
from korcoref.systems.neural.head_linker.decoding import Choice, Scores, find_entities
from korcoref.systems.neural.head_linker.inputs import WIDEST_MENTION, Inputs
from korcoref.systems.neural.head_linker.predicates import final_predicates

_OPTIONS = 3


class Labels(NamedTuple):
    """A pointer's label is a few entities with their probabilities; the rest is that of none."""

    mention: np.ndarray  # [heads], probabilities
    start: np.ndarray  # [heads, widths], probabilities; all 0 where there is none to learn
    entity: np.ndarray  # [heads], or -1
    antecedent: np.ndarray  # [heads, options, 2]: an entity and its probability
    subject: np.ndarray  # [predicates, options, 2], likewise
    has_subject_label: np.ndarray  # [predicates]


class Lesson(NamedTuple):
    """A labelled text as arrays alone, which take a small part of the memory of its analysis."""

    pieces: Pieces
    inputs: Inputs
    labels: Labels
    states: np.ndarray | None = None
    """[morphemes, size]: what the teacher's scorer read, for a student that starts as its copy."""


def gold_labels(text: Analysis, gold: PlainDocument) -> Labels:
    predicates = text.derived(final_predicates)
    labels = _blank(len(text.mention_heads), len(predicates))
    labels.has_subject_label[: len(predicates)] = gold.subjects_annotated
    # An entity that is named once, and then only dropped, is in no cluster.
    linked = {mention.span for mention in gold.mentions}
    lone = {subject.antecedent.span for subject in gold.dropped_subjects} - linked
    gold = gold.with_clusters([*gold.clusters, *([span] for span in lone)])
    targets = Targets.of(text, gold)
    extents = targets.by_head(text.mention_heads)
    numbers: dict[int, int] = {}  # A whole novel has more clusters than `_blank` can count.
    for row, head in enumerate(text.mention_heads):
        if extent := extents.get(head):
            labels.mention[row], labels.entity[row] = (
                1,
                numbers.setdefault(targets.entity_of[extent], len(numbers)),
            )
            labels.antecedent[row, 0] = labels.entity[row], 1
            labels.start[row, head - extent[0] : head - extent[0] + 1] = 1
    entity_of = {m.span: number for number, cluster in enumerate(gold.clusters) for m in cluster}
    for row, (start, end) in enumerate(text.span(*predicate) for predicate in predicates):
        for subject in gold.dropped_subjects:
            if subject.predicate.start < end and start < subject.predicate.end:
                labels.subject[row, 0] = numbers.get(entity_of[subject.antecedent.span], -2), 1
    return labels


def teacher_labels(scores: Scores[np.ndarray], inputs: Inputs) -> Labels:
    """A student need not share its teacher's taste among the mentions of the right entity."""
    heads, predicates = len(inputs.heads), int((inputs.predicates[:, 0] >= 0).sum())
    labels, rows = _blank(heads, predicates), scores.rows
    antecedent = np.exp(scores.antecedent)
    entities = find_entities(antecedent, Choice())[0]
    labels.mention[:] = 1 / (1 + np.exp(-scores.mention[:heads].clip(-30)))
    labels.start[rows] = np.exp(scores.start) * labels.mention[rows, None]
    labels.entity[rows] = entities
    labels.antecedent[rows] = _likeliest_entities(antecedent, entities)
    labels.subject[:predicates] = _likeliest_entities(np.exp(scores.subject[:predicates]), entities)
    labels.has_subject_label[:predicates] = True
    return labels


def _likeliest_entities(probabilities: np.ndarray, entities: np.ndarray) -> np.ndarray:
    totals = probabilities[:, 1:] @ np.eye(max(len(entities), _OPTIONS), dtype=np.float32)[entities]
    best = np.argsort(-totals, axis=1)[:, :_OPTIONS]
    return np.stack([best, np.take_along_axis(totals, best, axis=1)], axis=2)


def _blank(heads: int, predicates: int) -> Labels:
    # Half precision counts exactly to 2,048, which is more than a segment has entities.
    rows = max(predicates, 1)
    return Labels(
        np.zeros(heads, np.float16),
        np.zeros((heads, WIDEST_MENTION), np.float16),
        np.full(heads, -1, np.float16),
        np.zeros((heads, _OPTIONS, 2), np.float16),
        np.zeros((rows, _OPTIONS, 2), np.float16),
        np.zeros(rows, bool),
    )

"""What a system is, and the clusters that its links make."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Protocol, runtime_checkable

from korcoref.analysis.analysis import Analysis
from korcoref.core.links import Link
from korcoref.core.values import DroppedSubject, Mention, Span
from korcoref.document import Document

System = Callable[[Analysis], list[Link]]


@runtime_checkable
class BatchingSystem(Protocol):
    """A system that gains from being shown several texts before it is called on each."""

    batch_size: int

    def __call__(self, text: Analysis) -> list[Link]: ...

    def read_ahead(self, texts: Sequence[Analysis]) -> None: ...


def is_sure(confidence: float | None, threshold: float) -> bool:
    return confidence is None or confidence >= threshold


def apply_links(
    document: Document,
    text: Analysis,
    links: Iterable[Link],
    threshold: float = 0.0,
    singletons: bool = False,
) -> Document:
    """The document with the connected groups of spans as its clusters, and with the links' dropped
    subjects in place of its own. With `singletons`, an unlinked mention is a cluster too."""
    subjects: list[DroppedSubject] = []
    parents: dict[Span, Span] = {}
    mentions: dict[Span, Mention] = {}

    def root(span: Span) -> Span:
        while (parent := parents.setdefault(span, span)) != span:
            parents[span] = parents[parent]
            span = parent
        return span

    for link in links:
        if singletons:
            ends = [link.antecedent] if link.is_dropped_subject else [link.mention, link.antecedent]
            for start, end in (text.mention_span(extent) for extent in ends if extent):
                if start < end:
                    root((start, end))
        if link.antecedent is None or not is_sure(link.confidence, threshold):
            continue
        span, target = text.mention_span(link.mention), text.mention_span(link.antecedent)
        if span != target and span[0] < span[1] and target[0] < target[1]:
            confidence = None if link.confidence is None else round(link.confidence, 3)
            if link.is_dropped_subject:
                pair = document.mention(*span), document.mention(*target)
                subjects.append(DroppedSubject(*pair, confidence))
                continue
            parents[root(span)] = root(target)
            details: dict[str, Any] = {
                "antecedent": target,
                "confidence": confidence,
                "reason": link.reason,
            }
            mentions.setdefault(span, document.mention(*span, **details))
    groups: defaultdict[Span, list[Mention]] = defaultdict(list)
    for span in list(parents):
        groups[root(span)].append(mentions.get(span) or document.mention(*span))
    return document.with_clusters(groups.values()).with_dropped_subjects(subjects)

"""Gold clusters in morphemes, as training targets, and what the mapping loses."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from korcoref.analysis.structure import Structure
from korcoref.core.document import PlainDocument
from korcoref.core.links import Extent
from korcoref.core.values import Span

LOSSES = ("no_token_boundary", "head_not_candidate", "shared_head")


@dataclass(frozen=True)
class Targets:
    entity_of: dict[Extent, int]
    """Every mention with its cluster's number."""
    names: list[Extent]
    """Named-entity spans, for a network that asks to learn from them."""

    @classmethod
    def of(cls, text: Structure, gold: PlainDocument) -> Targets:
        entity_of: dict[Extent, int] = {}
        for number, cluster in enumerate(gold.clusters):
            for extent in _extents(text, (mention.span for mention in cluster)):
                entity_of.setdefault(extent, number)
        return cls(entity_of, _extents(text, (entity[:2] for entity in gold.entities)))

    def by_head(self, heads: Iterable[int]) -> dict[int, Extent]:
        """One mention for each of `heads` that has any: of two, the shorter."""
        allowed = set(heads)
        return {extent[1]: extent for extent in sorted(self.entity_of) if extent[1] in allowed}


def count_ceiling(text: Structure, gold: PlainDocument) -> Counter[str]:
    """Gold mentions, and those among them that a head model cannot express, by first cause."""
    counts = Counter(morphemes=len(text), candidates=len(text.heads))
    candidates, taken = set(text.heads), set()
    for span in sorted({mention.span for mention in gold.mentions}):
        counts["mentions"] += 1
        extent = text.extent(*span)
        if extent is None or not _is_expressed(text, gold, extent, span):
            counts["no_token_boundary"] += 1
        elif extent[1] not in candidates:
            counts["head_not_candidate"] += 1
        elif extent[1] in taken:
            counts["shared_head"] += 1
        else:
            taken.add(extent[1])
    return counts


def _is_expressed(text: Structure, gold: PlainDocument, extent: Extent, span: Span) -> bool:
    start, end = text.span(*extent)
    # Where a file's tokens are whole words, its spans include particles that ours leave out.
    in_words = bool(gold.tokens) and len(gold.tokens) != len(gold.morphemes)
    return start == span[0] and (end == span[1] or (in_words and end < span[1]))


def _extents(text: Structure, spans: Iterable[Span]) -> list[Extent]:
    """Leaves out a span that reaches outside a part of a text."""
    if not len(text):
        return []
    low, high = text.span(0, len(text) - 1)
    inside = (span for span in spans if low <= span[0] and span[1] <= high)
    return [extent for span in inside if (extent := text.extent(*span))]

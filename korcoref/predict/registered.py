"""A registered function as a model: what it is shown, and what is taken from its result."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from korcoref.core.errors import UnusableDocumentError
from korcoref.core.values import Mention
from korcoref.document import Document
from korcoref.systems.interface import is_sure


@dataclass(frozen=True)
class FunctionSystem:
    name: str
    function: Callable[[Document], Document]

    def answer(self, document: Document, shown: Document, threshold: float) -> Document:
        """`document` with what the function finds in `shown`. An unsure mention stands alone."""
        result = self.function(shown)
        if not isinstance(result, Document) or result.text != document.text:
            given = "another text" if isinstance(result, Document) else type(result).__name__
            raise UnusableDocumentError(
                f"the system {self.name!r} returned {given}; return document.with_clusters(...)"
            )
        clusters: list[list[Mention]] = []
        for cluster in result.clusters:
            clusters.append([m for m in cluster if is_sure(m.confidence, threshold)])
            unsure = (m for m in cluster if not is_sure(m.confidence, threshold))
            clusters += [[document.mention(*mention.span)] for mention in unsure]
        subjects = (s for s in result.dropped_subjects if is_sure(s.confidence, threshold))
        return document.with_clusters(clusters).with_dropped_subjects(subjects)


def without_gold(document: Document, keep_speakers: bool, keep_mentions: bool) -> Document:
    """What the built-in systems may read. Any other key of `extra` could hold the answer."""
    shown = Document(
        document.text,
        document.id,
        sentences=document.sentences,
        tokens=document.tokens,
        morphemes=document.morphemes,
        speakers=document.speakers if keep_speakers else (),
        extra={key: value for key, value in document.extra.items() if key == "genre"},
    )
    return shown.with_clusters([m.span] for m in document.mentions) if keep_mentions else shown

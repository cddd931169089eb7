"""The document and the cluster that users hold."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Any

from korcoref.core.document import PlainDocument
from korcoref.core.values import Mention, Span
from korcoref.document.chunks import Chunk, chunk
from korcoref.document.display import render
from korcoref.document.record import to_record
from korcoref.document.representative import choose_representative
from korcoref.document.rewriting import Options, Resolved
from korcoref.document.rewriting.edits import Plan
from korcoref.document.rewriting.writing import write


class Cluster(tuple[Mention, ...]):
    """The mentions of one entity, in the order of the text."""

    __slots__ = ()

    @property
    def representative(self) -> Mention:
        """The mention that best names the entity: a name before a noun before a pronoun."""
        return choose_representative(self)


@dataclass(frozen=True)
class Document(PlainDocument):
    """A text with its clusters. Offsets are code points into the text, end exclusive."""

    clusters: tuple[Cluster, ...] = ()

    _cluster_type = Cluster

    def resolved(
        self,
        *,
        subjects: bool = False,
        quotations: bool = False,
        protect: Iterable[Span] = (),
        kinds: Collection[str] | None = None,
        annotate: bool = False,
        threshold: float | None = None,
    ) -> Resolved:
        """The text with references replaced by names, and a map between its offsets and the old.

        Args:
            subjects: Put dropped subjects back.
            quotations: Rewrite direct speech too. Titles, addresses and code always stay.
            protect: `(start, end)` spans to leave alone.
            kinds: Which mentions to replace: any of `pronoun`, `speaker`, `demonstrative` and
                `short_name`, which are the default, and `noun` and `reflexive`.
            annotate: Add the name after the mention, as in `그[김민수]는`.
            threshold: The least confidence of every link between a mention and its name.
                The default is set for the default model. A link with no confidence passes.
        """
        return write(Plan(self, Options(subjects, quotations, protect, kinds, annotate, threshold)))

    def chunks(
        self, size: int = 500, overlap: int = 0, *, threshold: float | None = None
    ) -> list[Chunk]:
        """The text cut between sentences into chunks that stand alone, for a search index.

        An entity that a chunk only points back to, or drops as a subject, is named at its first
        use there. A chunk covers at most `size` characters of the source, and repeats the whole
        sentences among the last `overlap` of the one before. `threshold` is as for `resolved`.
        """
        return chunk(self, size, overlap, threshold)

    def to_dict(self) -> dict[str, Any]:
        """The document as a line of `jsonl` holds it."""
        return to_record(self)

    def _repr_html_(self) -> str:
        return render(self)

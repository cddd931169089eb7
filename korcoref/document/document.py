"""The document and the cluster that users hold."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from korcoref.core.document import PlainDocument
from korcoref.core.values import Mention
from korcoref.document.display import render
from korcoref.document.record import to_record
from korcoref.document.representative import choose_representative
from korcoref.document.rewriting import Resolved, rewrite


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

    def resolved(self) -> Resolved:
        """The text with pronouns and short references replaced, and a map to the old offsets."""
        return rewrite(self)

    def to_dict(self) -> dict[str, Any]:
        """The document as a line of `jsonl` holds it."""
        return to_record(self)

    def _repr_html_(self) -> str:
        return render(self)

"""A text and what is known about it, as data alone. Users hold a `document.Document`."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from operator import index
from typing import Any, ClassVar, Self

from korcoref.core.errors import InputError
from korcoref.core.values import (
    Dependency,
    DroppedSubject,
    Labelled,
    Mention,
    Morpheme,
    Source,
    Span,
    Token,
)

MAX_CHARACTERS = 10_000_000


@dataclass(frozen=True)
class PlainDocument:
    """A text with its clusters. The other layers are empty unless a file supplied them."""

    text: str
    id: str = ""
    clusters: tuple[tuple[Mention, ...], ...] = ()
    annotated: bool = False
    """Whether `clusters` is an answer. Without a coreference layer, none is no answer."""
    sentences: tuple[Span, ...] = field(default=(), repr=False)
    tokens: tuple[Token, ...] = field(default=(), repr=False)
    morphemes: tuple[Morpheme, ...] = field(default=(), repr=False)
    """Empty unless a file supplied them."""
    dependencies: tuple[Dependency, ...] = field(default=(), repr=False)
    entities: tuple[Labelled, ...] = field(default=(), repr=False)
    speakers: tuple[Labelled, ...] = field(default=(), repr=False)
    extra: Mapping[str, Any] = field(default_factory=dict, repr=False, hash=False)
    """The user's own keys, passed through."""
    source: Source | None = field(default=None, repr=False, compare=False)
    dropped_subjects: tuple[DroppedSubject, ...] = field(default=(), repr=False)
    subjects_annotated: bool = field(default=False, repr=False, compare=False)
    """Whether `dropped_subjects` is an answer, as `annotated` is for clusters."""

    _cluster_type: ClassVar[type[tuple[Mention, ...]]] = tuple

    def __post_init__(self) -> None:
        if len(self.text) > MAX_CHARACTERS:
            raise InputError(
                f"the document has {len(self.text):,} characters and the limit is "
                f"{MAX_CHARACTERS:,}; split it"
            )
        for mention in self.mentions:
            self._check(mention)
        ordered = (self._cluster_type(sorted(c, key=_reading_order)) for c in self.clusters if c)
        clusters = tuple(sorted(ordered, key=lambda c: [_reading_order(m) for m in c]))
        object.__setattr__(self, "clusters", clusters)
        object.__setattr__(self, "annotated", self.annotated or bool(clusters))
        for dropped in self.dropped_subjects:
            self._check(dropped.predicate)
            self._check(dropped.antecedent)
        subjects = tuple(sorted(self.dropped_subjects, key=lambda each: each.predicate.span))
        object.__setattr__(self, "dropped_subjects", subjects)
        object.__setattr__(self, "subjects_annotated", self.subjects_annotated or bool(subjects))

    @property
    def mentions(self) -> list[Mention]:
        """Those of all clusters, one cluster after another."""
        return [mention for cluster in self.clusters for mention in cluster]

    def mention(self, start: int, end: int, **details: Any) -> Mention:
        start, end = index(start), index(end)  # NumPy's integers cannot be written as JSON.
        return Mention(start, end, self.text[start:end], **details)

    def with_clusters(self, clusters: Iterable[Iterable[Mention | Span]]) -> Self:
        """A copy with these clusters, whose members are mentions or `(start, end)` pairs."""
        built = tuple(
            tuple(m if isinstance(m, Mention) else self.mention(*m) for m in cluster)
            for cluster in clusters
        )
        return replace(self, clusters=built, annotated=True)

    def with_dropped_subjects(self, subjects: Iterable[DroppedSubject | tuple[Span, Span]]) -> Self:
        """A copy with these dropped subjects, each given whole or as `(predicate, antecedent)`."""
        built = tuple(
            each
            if isinstance(each, DroppedSubject)
            else DroppedSubject(self.mention(*each[0]), self.mention(*each[1]))
            for each in subjects
        )
        return replace(self, dropped_subjects=built, subjects_annotated=True)

    def _check(self, mention: Mention) -> None:
        if not 0 <= mention.start < mention.end <= len(self.text):
            raise InputError(
                f"the mention {mention.start}..{mention.end} is empty or outside the text of "
                f"{len(self.text)} characters"
            )
        found = self.text[mention.start : mention.end]
        if mention.text != found:
            raise InputError(
                f"the mention {mention.start}..{mention.end} is given as {mention.text[:40]!r} but "
                f"the text there is {found[:40]!r}; offsets count code points, end exclusive"
            )


def _reading_order(mention: Mention) -> tuple[int, int]:
    return mention.start, -mention.end

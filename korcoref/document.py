"""A text and what is known about it. Offsets are code points into the text, end exclusive."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, NamedTuple

from korcoref.errors import InputError

if TYPE_CHECKING:
    from korcoref.rewriting import Resolved

Span = tuple[int, int]
MAX_CHARACTERS = 10_000_000


class Morpheme(NamedTuple):
    """Contracted morphemes overlap (난 is 나 and ㄴ), and an elided one is empty."""

    start: int
    end: int
    form: str
    tag: str


class Token(NamedTuple):
    """A unit of a tokenised file, as the file spells it."""

    start: int
    end: int
    form: str


class Dependency(NamedTuple):
    """A word of a parse. `head` indexes the document's dependencies; a root has -1."""

    start: int
    end: int
    head: int
    label: str


class Labelled(NamedTuple):
    """A named entity with its type, or a quotation with its speaker."""

    start: int
    end: int
    label: str


class Source(NamedTuple):
    """The lines that a document was read from, so that its format can write them back."""

    format: str
    lines: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Mention:
    start: int
    end: int
    text: str
    head: Span | None = None
    """The head word, where the file marks one."""
    antecedent: Span | None = None
    """The mention that a system linked this one to."""
    confidence: float | None = None
    """A network's probability for that link."""
    reason: str | None = None
    """The sieve pass that made that link."""
    repeat: int = field(default=0, compare=False, repr=False)
    """How many copies of this span a bracketed file opened before this one."""

    @property
    def span(self) -> Span:
        return self.start, self.end


class Cluster(tuple[Mention, ...]):
    """The mentions of one entity, in the order of the text."""

    __slots__ = ()

    @property
    def representative(self) -> Mention:
        """The mention that best names the entity: a name before a noun before a pronoun."""
        from korcoref.korean.representative import choose_representative

        return choose_representative(self)


@dataclass(frozen=True)
class Document:
    """A text with its clusters. The other layers are empty unless a file supplied them."""

    text: str
    id: str = ""
    clusters: tuple[Cluster, ...] = ()
    annotated: bool = False
    """Whether `clusters` is an answer. Without a coreference layer, none is no answer."""
    sentences: tuple[Span, ...] = field(default=(), repr=False)
    tokens: tuple[Token, ...] = field(default=(), repr=False)
    morphemes: tuple[Morpheme, ...] = field(default=(), repr=False)
    dependencies: tuple[Dependency, ...] = field(default=(), repr=False)
    entities: tuple[Labelled, ...] = field(default=(), repr=False)
    speakers: tuple[Labelled, ...] = field(default=(), repr=False)
    extra: Mapping[str, Any] = field(default_factory=dict, repr=False, hash=False)
    """The user's own keys, passed through."""
    source: Source | None = field(default=None, repr=False, compare=False)

    def __post_init__(self) -> None:
        if len(self.text) > MAX_CHARACTERS:
            raise InputError(
                f"the document has {len(self.text):,} characters and the limit is "
                f"{MAX_CHARACTERS:,}; split it"
            )
        for mention in self.mentions:
            self._check(mention)
        ordered = (Cluster(sorted(c, key=_reading_order)) for c in self.clusters if c)
        clusters = tuple(sorted(ordered, key=lambda c: [_reading_order(m) for m in c]))
        object.__setattr__(self, "clusters", clusters)
        object.__setattr__(self, "annotated", self.annotated or bool(clusters))

    @property
    def mentions(self) -> list[Mention]:
        return [mention for cluster in self.clusters for mention in cluster]

    def mention(self, start: int, end: int, **details: Any) -> Mention:
        return Mention(start, end, self.text[start:end], **details)

    def with_clusters(self, clusters: Iterable[Iterable[Mention | Span]]) -> Document:
        """A copy with these clusters, whose members are mentions or `(start, end)` pairs."""
        built = tuple(
            Cluster(m if isinstance(m, Mention) else self.mention(*m) for m in cluster)
            for cluster in clusters
        )
        return replace(self, clusters=built, annotated=True)

    def resolved(self) -> Resolved:
        """The text with pronouns and short references replaced, and a map to the old offsets."""
        from korcoref.rewriting import rewrite

        return rewrite(self)

    def _repr_html_(self) -> str:
        from korcoref.formats.html import render

        return render(self)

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

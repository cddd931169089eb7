"""The parts of a document. Offsets are code points into the text, end exclusive."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

Span = tuple[int, int]


class Morpheme(NamedTuple):
    """A smallest unit of meaning, with its part-of-speech tag.

    Contracted morphemes overlap (난 is 나 and ㄴ), and an elided one is empty.
    """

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
    """A phrase that refers to something. `document.text[start:end]` is its `text`."""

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


@dataclass(frozen=True, slots=True)
class DroppedSubject:
    """A predicate whose subject is left out, and a mention of the entity that is meant."""

    predicate: Mention
    """The predicate's word."""
    antecedent: Mention
    """It is in no cluster if the text mentions the entity only once."""
    confidence: float | None = None

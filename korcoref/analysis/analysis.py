"""Everything that a system may know about a text. It holds no clusters."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, TypeVar

from korcoref.analysis.annotators import (
    ANNOTATORS,
    dependencies_by_rule,
    entities_by_rule,
    project_dependencies,
    project_entities,
)
from korcoref.analysis.quotations import Quotation, find_quotations, given_quotations
from korcoref.analysis.structure import Structure, morphology
from korcoref.core.document import PlainDocument
from korcoref.core.errors import UnusableDocumentError, require_choice
from korcoref.core.links import Extent
from korcoref.core.values import Labelled, Span
from korcoref.korean.tags import ENDINGS, PARTICLES

T = TypeVar("T")

_BOUND = ENDINGS | PARTICLES
_DECORATION = re.compile(r"[*\[\u2764\ufe0f\U0001f000-\U0001faff]")
SETTINGS = ("text", "gold", "ner")
FILE_LAYERS = ("dependencies", "entities", "speakers")


@dataclass(frozen=True, eq=False)
class Analysis(Structure):
    given_dependencies: Sequence[str] | None = None
    given_entities: Sequence[str] | None = None
    """Labels from a file or a parser; without them they are made by rule, when first asked for."""
    speakers: Sequence[Labelled] | None = None
    """Speakers from outside; without them they are found by rule."""
    given: dict[Extent, Span] | None = None
    """Mentions from outside, with their exact characters; without them they are found."""
    genre: str = ""
    context: Span | None = None
    """The characters that an encoder reads, if not the whole text."""
    _derived: dict[Any, Any] = field(default_factory=dict, init=False, repr=False)

    @cached_property
    def dependencies(self) -> Sequence[str]:
        return self.given_dependencies or dependencies_by_rule(self)

    @cached_property
    def entities(self) -> Sequence[str]:
        return self.given_entities or entities_by_rule(self)

    @cached_property
    def quotations(self) -> list[Quotation]:
        if self.speakers is None:
            return find_quotations(self, lambda head: self.entities[head] == "PER")
        return given_quotations(self, self.speakers)

    @cached_property
    def quotation_of(self) -> list[Quotation | None]:
        found: list[Quotation | None] = [None] * len(self)
        for turn in self.quotations:
            found[turn.first : turn.last + 1] = [turn] * (turn.last + 1 - turn.first)
        return found

    @cached_property
    def mention_heads(self) -> list[int]:
        """The candidate heads or, where mentions are given, theirs."""
        return self.heads if self.given is None else sorted(self._given_starts)

    def possible_starts(self, head: int) -> Sequence[int]:
        if self.given is not None:
            return self._given_starts[head]
        first = self.sentences[self.sentence_of[head]].start
        if (run := self.run_starts[head]) in self.after_time and self.entities[head] == "PER":
            first = run
        last = head
        if head in self.asides:
            last = self.word_start(self.asides[head] - 1)  # A bare title is not the person.
        may_start = self._may_start
        return [p for p in range(min(first, last), last) if may_start[p]] + [last]

    @cached_property
    def _given_starts(self) -> dict[int, list[int]]:
        starts: dict[int, list[int]] = {}
        for first, head in sorted(self.given or ()):
            starts.setdefault(head, []).append(first)
        return starts

    @cached_property
    def _may_start(self) -> list[bool]:
        return [
            m.start < m.end
            and m.tag not in _BOUND
            and not (m.tag == "SW" and self.raw[m.end : m.end + 1].isspace())  # A list's mark.
            and not _DECORATION.match(m.form)
            for m in self.morphemes
        ]

    def mention_span(self, extent: Extent) -> Span:
        return (self.given or {}).get(extent) or self.span(*extent)

    def derived(self, compute: Callable[..., T], *arguments: Any) -> T:
        """`compute(self, *arguments)`, computed once: training meets a text in every epoch."""
        key = (compute, *arguments)
        if key not in self._derived:
            self._derived[key] = compute(self, *arguments)
        result: T = self._derived[key]
        return result

    def part(self, positions: range, keep_context: bool = False) -> Analysis:
        """These morphemes alone. Character offsets stay those of the whole text."""
        if len(positions) == len(self):
            return self
        start, stop = positions.start, positions.stop
        numbers = range(self.sentence_of[start], self.sentence_of[stop - 1] + 1)
        given = self.given and {
            (first - start, last - start): span
            for (first, last), span in self.given.items()
            if start <= first and last < stop
        }
        return replace(
            self,
            morphemes=self.morphemes[start:stop],
            sentence_spans=tuple(
                self.span(self.sentences[n][0], self.sentences[n][-1]) for n in numbers
            ),
            given_dependencies=self.given_dependencies and self.given_dependencies[start:stop],
            given_entities=self.given_entities and self.given_entities[start:stop],
            given=given,
            context=self.context if keep_context else self.span(start, stop - 1),
        )


@dataclass(frozen=True)
class Analyser:
    """Reads nothing above morphemes from a document unless `setting` or `file_layers` say so."""

    setting: str = "text"
    file_layers: tuple[str, ...] = ()
    annotator: str = "rules"

    def __post_init__(self) -> None:
        require_choice("setting", self.setting, SETTINGS)
        require_choice("annotator", self.annotator, ANNOTATORS)
        for layer in self.file_layers:
            require_choice("an entry of file_layers", layer, FILE_LAYERS)

    def __call__(self, document: PlainDocument) -> Analysis:
        text = Structure(document.text, *morphology(document))
        dependencies, entities = ANNOTATORS[self.annotator](text)
        if "dependencies" in self.file_layers and document.dependencies:
            words = (Labelled(w.start, w.end, w.label) for w in document.dependencies)
            dependencies = project_dependencies(text, words)
        if "entities" in self.file_layers:
            entities = project_entities(text, document.entities)
        speakers = document.speakers if "speakers" in self.file_layers else None
        analysis = Analysis(
            text.raw,
            text.morphemes,
            text.sentence_spans,
            dependencies,
            entities,
            speakers,
            self._given(document, text),
            genre=str(document.extra.get("genre", "")),
        )
        vars(analysis).update(vars(text))  # Keep what `text` has already worked out.
        return analysis

    def _given(self, document: PlainDocument, text: Structure) -> dict[Extent, Span] | None:
        if self.setting == "text":
            return None
        if self.setting == "ner":
            spans = [(entity.start, entity.end) for entity in document.entities]
        elif document.annotated:
            spans = [mention.span for mention in document.mentions]
        else:
            raise UnusableDocumentError(
                f"the document {document.id!r} has no clusters to take given mentions from"
            )
        extents = ((text.extent(*span), span) for span in sorted(spans))
        return {extent: span for extent, span in extents if extent}

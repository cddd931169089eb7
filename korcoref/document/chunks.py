"""Pieces of a document that can be read, and found, without the rest."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from korcoref.core.document import PlainDocument
from korcoref.core.errors import InputError
from korcoref.core.values import Span
from korcoref.document.rewriting import Options
from korcoref.document.rewriting.edits import Plan
from korcoref.document.rewriting.entities import Entity
from korcoref.document.rewriting.writing import edits_in, outermost, write

_KINDS = ("pronoun", "speaker", "demonstrative", "short_name", "noun")


@dataclass(frozen=True)
class Chunk:
    """Whole sentences of a document, with names for what they would only point back to."""

    text: str
    start: int
    """Where its source starts in the document's text."""
    end: int
    entities: tuple[str, ...]
    """The names of the entities that it mentions or drops as a subject, in order of first use."""


def check_sizes(size: int, overlap: int) -> None:
    if not (isinstance(size, int) and size > 0):
        raise InputError(f"size is {size!r}; use a whole number of characters above 0")
    if not (isinstance(overlap, int) and 0 <= overlap < size):
        raise InputError(
            f"overlap is {overlap!r}; use a whole number from 0 to below size ({size})"
        )


def chunk(document: PlainDocument, size: int, overlap: int, threshold: float | None) -> list[Chunk]:
    check_sizes(size, overlap)
    plan = Plan(document, Options(subjects=True, kinds=_KINDS, threshold=threshold))
    uses = sorted(_uses(plan), key=lambda use: use[0])
    chunks = []
    for span in _spans(list(_sentences(plan, size)), size, overlap):
        first, last = (bisect_left(uses, edge, key=lambda use: use[0]) for edge in span)
        chunks.append(_standing_alone(plan, span, [use[1:] for use in uses[first:last]]))
    return chunks


def _uses(plan: Plan) -> Iterator[tuple[int, str, Entity]]:
    """Where each entity is meant, and by which words."""
    document = plan.context.document
    subjects = [each for each in document.dropped_subjects if plan.options.trusts(each.confidence)]
    for mention in (*document.mentions, *(subject.antecedent for subject in subjects)):
        yield mention.start, mention.text, plan.entities[mention.span]
    for subject in subjects:
        yield (
            plan.context.sentence(subject.predicate.start)[0],
            "",
            plan.entities[subject.antecedent.span],
        )


def _standing_alone(plan: Plan, span: Span, uses: Sequence[tuple[str, Entity]]) -> Chunk:
    done = {entity for words, entity in uses if entity.name and entity.name.text in words}
    edits = []
    for edit in outermost(edits_in(plan, span)):
        if edit.entity.name and edit.entity not in done:
            done.add(edit.entity)
            edits.append(edit)
    names = dict.fromkeys(entity.name.text for _, entity in uses if entity.name)
    return Chunk(write(plan, span, edits).text, *span, tuple(names))


def _sentences(plan: Plan, size: int) -> Iterator[Span]:
    """All but the spaces between them. One that is longer than `size` is cut between words."""
    text = plan.context.document.text
    more = min(size - 1, len(text))
    piece = re.compile(rf"(?s)\S(?:.{{0,{more}}}(?<=\S)(?!\S)|\S{{0,{more}}})")
    for start in plan.context.sentence_starts:
        yield from (match.span() for match in piece.finditer(text, *plan.context.sentence(start)))


def _spans(sentences: Sequence[Span], size: int, overlap: int) -> Iterator[Span]:
    starts, ends = [start for start, _ in sentences], [end for _, end in sentences]
    first = 0
    while first < len(starts):
        following = bisect_right(ends, starts[first] + size)
        yield starts[first], ends[following - 1]
        if following == len(starts):
            return
        # The overlap gives way, so that every chunk has room for a new sentence.
        first = bisect_left(starts, max(ends[following - 1] - overlap, ends[following] - size))

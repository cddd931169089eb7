"""The changes that rewriting makes to a document."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from korcoref.core.document import PlainDocument
from korcoref.core.values import Mention, Span
from korcoref.document.kinds import pointer_kind
from korcoref.document.rewriting.context import Context
from korcoref.document.rewriting.entities import Entity, find_entities
from korcoref.document.rewriting.options import Options
from korcoref.document.rewriting.protection import Protection
from korcoref.document.rewriting.references import Reference
from korcoref.document.rewriting.subjects import has_subject, subject_position

SUBJECT = "subject"


class Edit(NamedTuple):
    """`name` is written over `start:end`, which is empty for a dropped subject."""

    start: int
    end: int
    kind: str
    mention: Mention
    """The mention that is replaced, or the predicate that lacks a subject."""
    name: Mention
    entity: Entity


class Plan:
    """`edits` are in reading order. Those inside a longer one give way to it when written."""

    def __init__(
        self, document: PlainDocument, options: Options, within: Span | None = None
    ) -> None:
        self.options = options
        self.context = Context(document)
        self.entities = find_entities(self.context, options)
        self._protection = Protection(
            document.text, within or (0, len(document.text)), options.protect, options.quotations
        )
        edits = [*self._subjects(), *self._replacements()]
        self.edits = sorted(edits, key=lambda e: (e.start, e.kind != SUBJECT, -e.end))

    def _replacements(self) -> Iterator[Edit]:
        for entity in dict.fromkeys(self.entities.values()):
            if len({mention.text for mention in entity.mentions}) < 2 or not (name := entity.name):
                continue
            for mention in entity.mentions:
                reference = Reference(mention, name, entity, self.context)
                if (
                    self._protection.allows(mention.start, self.context.tail(mention).end)
                    and (kind := reference.kind)
                    and kind in self.options.chosen_kinds
                    and reference.is_safe()
                    and (self.options.is_sure(mention, name) or not reference.changes_the_noun())
                ):
                    yield Edit(*mention.span, kind, mention, name, entity)

    def _subjects(self) -> Iterator[Edit]:
        context, taken = self.context, set()
        for dropped in context.document.dropped_subjects if self.options.subjects else ():
            predicate, entity = dropped.predicate, self.entities[dropped.antecedent.span]
            if not self.options.trusts(dropped.confidence):
                continue
            position = subject_position(predicate, context, self._protection.quotations)
            name = _subject_name(dropped.antecedent, entity)
            if (
                name
                and position not in taken
                and self._protection.allows(predicate.end - 1, predicate.end)
                and self._protection.allows_insertion(position)
                and not has_subject((position, predicate.start), entity.mentions, context)
            ):
                taken.add(position)
                yield Edit(position, position, SUBJECT, predicate, name, entity)


def _subject_name(antecedent: Mention, entity: Entity) -> Mention | None:
    """An entity with no name can still be the subject, as 저는, and 이 책 says more than 책."""
    points = pointer_kind(antecedent.text) in ("pronoun", "speaker", "demonstrative")
    is_better = points and (entity.name is None or entity.name.text in antecedent.text)
    return antecedent if is_better else entity.name

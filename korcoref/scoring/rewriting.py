"""How often rewriting names the right entity, and how much it leaves undone."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from korcoref.core.values import Mention
from korcoref.document import Document
from korcoref.document.rewriting import Options
from korcoref.document.rewriting.edits import SUBJECT, Edit, Plan
from korcoref.document.rewriting.writing import outermost
from korcoref.scoring.heads import GoldView, analysed
from korcoref.scoring.projection import mention_mover

_POINTERS = ("pronoun", "speaker", "demonstrative")
_COUNTS = ("replacements", "right", "replaceable", "replaced")


def score_rewriting(pairs: Iterable[tuple[Document, Document]], **options: Any) -> dict[str, Any]:
    """For gold and system documents, rewritten with the options of `Document.resolved`.

    `precision` is the share of the system's `replacements` that name the `right` entity.
    `coverage` is the share of the `replaceable` pronouns and demonstrative phrases, those that
    rewriting the gold replaces, that the system has `replaced`, rightly or not.
    """
    chosen = Options(**options)
    counts = sum((_count(analysed(gold), system, chosen) for gold, system in pairs), Counter[str]())
    return {
        "precision": counts["right"] / max(counts["replacements"], 1),
        "coverage": counts["replaced"] / max(counts["replaceable"], 1),
        **{name: counts[name] for name in _COUNTS},
    }


def _count(gold: Document, system: Document, options: Options) -> Counter[str]:
    answers, move = _Answers(gold), mention_mover(system, gold)
    edits = [
        edit._replace(mention=move(edit.mention), name=move(edit.name))
        for edit in outermost(Plan(system, options).edits)
    ]
    head = answers.view.head
    possible = outermost(Plan(gold, replace(options, threshold=0.0)).edits)
    replaceable = {head(edit.mention) for edit in possible if edit.kind in _POINTERS}
    replaced = {head(edit.mention) for edit in edits if edit.kind != SUBJECT}
    return Counter(
        replacements=len(edits),
        right=sum(map(answers.is_right, edits)),
        replaceable=len(replaceable),
        replaced=len(replaceable & replaced),
    )


class _Answers:
    def __init__(self, gold: Document) -> None:
        self.view = GoldView(gold)
        entities = [*((s.antecedent,) for s in gold.dropped_subjects), *gold.clusters]
        self._by_span = {m.span: entity for entity in entities for m in entity}
        self._by_head = {self.view.head(m): entity for entity in entities for m in entity}
        self._by_predicate = {
            self.view.head(s.predicate): self._entity(s.antecedent) for s in gold.dropped_subjects
        }

    def is_right(self, edit: Edit) -> bool:
        """The name is a mention of the gold's entity, or is spelled like one."""
        if edit.kind == SUBJECT:
            meant = self._by_predicate.get(self.view.head(edit.mention), ())
        else:
            meant = self._entity(edit.mention)
        is_same = bool(meant) and meant is self._entity(edit.name)
        return is_same or any(mention.text == edit.name.text for mention in meant)

    def _entity(self, mention: Mention) -> tuple[Mention, ...]:
        return self._by_span.get(mention.span) or self._by_head.get(self.view.head(mention), ())

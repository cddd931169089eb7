"""Moving a system's mentions onto the gold's text, when the two files spell it differently."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from korcoref.core.errors import InputError
from korcoref.core.spans import SpanIndex
from korcoref.core.values import Mention, Span
from korcoref.document import Document
from korcoref.formats.letters import Alignment

Mover = Callable[[Span], Span]

_SAME_TEXT = 0.8


def project(system: Document, gold: Document) -> list[list[Mention]]:
    move = mention_mover(system, gold)
    return [[move(mention) for mention in cluster] for cluster in system.clusters]


def mention_mover(system: Document, gold: Document) -> Callable[[Mention], Mention]:
    """A function from a mention of the system's text to that mention in the gold's."""
    if system.text == gold.text or not (system.clusters or system.dropped_subjects):
        return lambda mention: mention
    same_tokens = len(system.tokens) == len(gold.tokens) > 0
    move = _by_token(system, gold) if same_tokens else _by_letter(system, gold)

    def moved(mention: Mention) -> Mention:
        start, end = move(mention.span)
        return replace(mention, start=start, end=end, head=mention.head and move(mention.head))

    return moved


def _by_token(system: Document, gold: Document) -> Mover:
    """As the reference scorer does, which never looks at the words."""
    index = SpanIndex(system.tokens)

    def move(span: Span) -> Span:
        found = index.cover(*span)
        return (gold.tokens[found[0]].start, gold.tokens[found[1]].end) if found else (0, 0)

    return move


def _by_letter(system: Document, gold: Document) -> Mover:
    alignment = Alignment(system.text, gold.text)
    if alignment.shared < _SAME_TEXT:
        raise InputError(f"the document {gold.id!r} has another text in the system's file")
    return lambda span: alignment.move(span) or (0, 0)

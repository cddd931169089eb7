"""A mention's extent and head, found from the gold's side in one way for every system."""

from __future__ import annotations

from dataclasses import replace
from functools import cached_property

from korcoref.analysis.heads import last_content
from korcoref.analysis.structure import Structure, morphology
from korcoref.core.parses import Parse
from korcoref.core.spans import SpanIndex
from korcoref.core.values import Mention, Span
from korcoref.document import Document


def analysed(gold: Document) -> Document:
    """With its morphemes, so that scoring it in several ways analyses it once."""
    morphemes, sentences = morphology(gold)
    return replace(gold, morphemes=morphemes, sentences=sentences)


class GoldView:
    def __init__(self, gold: Document) -> None:
        self._gold = gold
        self._tokens = SpanIndex(gold.tokens)
        self._marked = {mention.span: mention.head for mention in gold.mentions if mention.head}

    def span(self, mention: Mention) -> Span:
        """In whole tokens if the gold has tokens, since it can mark nothing finer."""
        return self._in_tokens(mention.span)

    def size(self, start: int, end: int) -> int:
        """In the units that overlap is measured in: the gold's tokens, else characters."""
        return len(self._tokens.overlapping(start, end)) if self._gold.tokens else end - start

    def head(self, mention: Mention) -> Span:
        span = self.span(mention)
        if self._marked and (marked := mention.head or self._marked.get(span)):
            return self._in_tokens(marked)
        if self._gold.dependencies:
            return self._parse.head(*span) or span
        if not (inside := self._text.index.overlapping(*span)):
            return span
        position = last_content(self._text.morphemes, inside)
        head = self._text.span(position, position)
        return self._in_tokens(head) if self._marked else head

    def _in_tokens(self, span: Span) -> Span:
        found = self._tokens.cover(*span)
        return (
            (self._gold.tokens[found[0]].start, self._gold.tokens[found[1]].end) if found else span
        )

    @cached_property
    def _parse(self) -> Parse:
        return Parse(self._gold.dependencies)

    @cached_property
    def _text(self) -> Structure:
        return Structure(self._gold.text, *morphology(self._gold))

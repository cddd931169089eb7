"""Moving a system's mentions onto the gold's text, when the two files spell it differently."""

from __future__ import annotations

import unicodedata
from collections.abc import Callable
from dataclasses import replace
from difflib import SequenceMatcher

from korcoref.core.errors import InputError
from korcoref.core.spans import SpanIndex
from korcoref.core.values import Mention, Span
from korcoref.document import Document

Mover = Callable[[Span], Span]

_SAME_TEXT = 0.8


def project(system: Document, gold: Document) -> Callable[[Mention], Mention]:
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
    ours, theirs = _letters(system.text), _letters(gold.text)
    places = _align("".join(x[2] for x in ours), "".join(x[2] for x in theirs))
    if len(places) < _SAME_TEXT * max(len(ours), len(theirs)):
        raise InputError(f"the document {gold.id!r} has another text in the system's file")
    index = SpanIndex(ours)

    def move(span: Span) -> Span:
        found = [theirs[places[i]] for i in index.overlapping(*span) if i in places]
        return (found[0][0], found[-1][1]) if found else (0, 0)

    return move


def _letters(text: str) -> list[tuple[int, int, str]]:
    """Jamo and other letters without spaces, so that 했 lines up with 하 였 as far as it can."""
    return [
        (position, position + 1, letter)
        for position, character in enumerate(text)
        if not character.isspace()
        for letter in unicodedata.normalize("NFKD", character)
    ]


def _align(ours: str, theirs: str, window: int = 400) -> dict[int, int]:
    """Equal letters in order, matched a window at a time: `difflib` is quadratic."""
    if ours == theirs:
        return {position: position for position in range(len(ours))}
    places: dict[int, int] = {}
    i = j = 0
    while i < len(ours) and j < len(theirs):
        matcher = SequenceMatcher(None, ours[i : i + window], theirs[j : j + window], False)
        blocks = matcher.get_matching_blocks()[:-1]
        if not (sure := [block for block in blocks if block.a < window // 2] or blocks):
            break
        for a, b, size in sure:
            places.update((i + a + n, j + b + n) for n in range(size))
        i, j = i + sure[-1].a + sure[-1].size, j + sure[-1].b + sure[-1].size
    return places

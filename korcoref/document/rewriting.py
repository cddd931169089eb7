"""A text with its pronouns and short references replaced by what they refer to."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import NamedTuple, Self

from korcoref.analysis.heads import last_content
from korcoref.analysis.structure import Structure, morphology
from korcoref.core.document import PlainDocument
from korcoref.core.values import Mention, Span
from korcoref.document.representative import choose_representative, is_demonstrative, shortens
from korcoref.korean.cleaning import clean
from korcoref.korean.contractions import expand, is_pronoun
from korcoref.korean.particles import agree

_REST_OF_WORD = re.compile("[가-힣ᄀ-ᇿ]*")


class Replacement(NamedTuple):
    start: int
    end: int
    original_start: int
    original_end: int


class Resolved(str):
    """The rewritten text, which knows where each part of it came from."""

    replacements: tuple[Replacement, ...]

    def __new__(cls, text: str, replacements: Sequence[Replacement] = ()) -> Self:
        resolved = super().__new__(cls, text)
        resolved.replacements = tuple(replacements)
        return resolved

    @property
    def text(self) -> str:
        return str(self)

    def to_original(self, start: int, end: int) -> Span:
        """Where `start:end` stood. Any part of a replacement stands for all that it replaced."""
        return self._origin(start)[0], self._origin(end - 1)[1]

    def _origin(self, position: int) -> Span:
        index = bisect_right(self.replacements, position, key=lambda each: each.start) - 1
        last = self.replacements[index] if index >= 0 else Replacement(0, 0, 0, 0)
        if position < last.end:
            return last.original_start, last.original_end
        position += last.original_end - last.end
        return position, position + 1


def rewrite(document: PlainDocument) -> Resolved:
    references = sorted(
        _references(_without_particles(document)), key=lambda r: (r[0].start, -r[0].end)
    )
    return _Rewriter(document.text, references).between(0, len(document.text), frozenset())


def _without_particles(document: PlainDocument) -> PlainDocument:
    """Where tokens are whole words, mentions include particles, which must not be copied."""
    if not document.tokens or len(document.tokens) == len(document.morphemes):
        return document
    text = Structure(document.text, *morphology(document))

    def core(mention: Mention) -> Span:
        inside = text.index.overlapping(*mention.span)
        end = text.morphemes[last_content(text.morphemes, inside)].end if inside else mention.end
        return mention.start, end if mention.start < end < mention.end else mention.end

    return document.with_clusters(map(core, cluster) for cluster in document.clusters)


def _references(document: PlainDocument) -> Iterator[tuple[Mention, Mention]]:
    """Each mention to replace, with its representative. 세종은 왕이다 must keep its 왕."""
    for cluster in document.clusters:
        if len(cluster) < 2 or is_pronoun((name := choose_representative(cluster)).text):
            continue
        for mention in cluster:
            is_short = is_pronoun(mention.text) or shortens(mention.text, name.text)
            is_pointing = is_demonstrative(mention.text) and not is_demonstrative(name.text)
            # Inside the name, or in brackets right after it, the short form is being introduced.
            is_apart = mention.end <= name.start or mention.start > name.end + 1
            if (is_short or is_pointing) and is_apart:
                yield mention, name


class _Rewriter:
    def __init__(self, text: str, references: list[tuple[Mention, Mention]]) -> None:
        self._text = text
        self._references = references
        self._starts = [mention.start for mention, _ in references]

    def between(self, start: int, end: int, within: frozenset[Span]) -> Resolved:
        """`within` has the names being copied, whose own pronouns are replaced too."""
        parts: list[str] = []
        replacements, length, position = [], 0, start
        for index in range(
            bisect_right(self._starts, start - 1), bisect_right(self._starts, end - 1)
        ):
            mention, name = self._references[index]
            if mention.start < position or mention.end > end or name.span in within:
                continue
            phrase = self.between(name.start, name.end, within | {name.span})
            after = bisect_right(self._starts, mention.end - 1)
            following = self._starts[after : after + 1]
            old, new = self._particles(mention, phrase, min([end, *following]))
            length += mention.start - position
            parts += [self._text[position : mention.start], phrase, new]
            replacements.append(Replacement(length, length := length + len(phrase), *mention.span))
            position = mention.end + len(old)
            if new != old:
                origin = (mention.end if old else mention.start, position)
                replacements.append(Replacement(length, length + len(new), *origin))
            length += len(new)
        return Resolved("".join(parts) + self._text[position:end], replacements)

    def _particles(self, mention: Mention, phrase: str, limit: int) -> tuple[str, str]:
        """The rest of the mention's word, and what it becomes after `phrase`."""
        match = _REST_OF_WORD.match(self._text, mention.end, limit)
        old = match[0] if match else ""
        before = self._text[max(0, mention.start - 3) : mention.start].rstrip(" ")[-1:]
        is_call = not before.isalnum() and self._text.startswith((",", "!"), mention.end + len(old))
        new = agree(phrase, expand(clean(mention.text).text, composed := clean(old).text), is_call)
        return old, old if new == composed else new

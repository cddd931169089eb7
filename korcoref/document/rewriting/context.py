"""What stands round a mention."""

from __future__ import annotations

import re
from bisect import bisect_right
from functools import cached_property
from typing import NamedTuple

from korcoref.analysis.structure import Structure, morphology
from korcoref.core.document import PlainDocument
from korcoref.core.values import Mention, Morpheme, Span
from korcoref.korean.cleaning import clean

_LETTERS = "[가-힣ᄀ-ᇿ]"
_INVISIBLE = "[\u00ad\u200b-\u200f\u2060\ufeff]"
# Marks may stand between a noun and its particle: **그**는, 그(42)는.
_GAP = rf"(?:[*_'\"’”\]》〉』」`]|{_INVISIBLE}|\([^()\n]{{1,200}}\)|</\w+>){{1,8}}(?={_LETTERS})"
_TAIL = re.compile(rf"({_GAP})?({_LETTERS}*)")
# Kiwi joins a sentence that opens with a quotation to the one before.
_BEFORE_QUOTATION = re.compile(rf"(?<={_LETTERS}[.?!]) +(?=[“\"‘'「『]\w)")
_NEAR = 60


class Tail(NamedTuple):
    """The rest of a mention's word."""

    start: int
    end: int
    text: str


class Context:
    def __init__(self, document: PlainDocument) -> None:
        self.document = document

    @cached_property
    def structure(self) -> Structure:
        return Structure(self.document.text, *morphology(self.document))

    @cached_property
    def sentence_starts(self) -> list[int]:
        quoted = (match.end() for match in _BEFORE_QUOTATION.finditer(self.document.text))
        return sorted({0, *(start for start, _ in self.structure.sentence_spans), *quoted})

    def sentence(self, position: int) -> Span:
        starts = self.sentence_starts
        after = bisect_right(starts, position)
        return starts[after - 1], starts[after] if after < len(starts) else len(self.document.text)

    def tail(self, mention: Mention) -> Tail:
        match = _TAIL.match(self.document.text, mention.end)
        assert match
        return Tail(*match.span(2), clean(match[2]).text)

    def before(self, position: int) -> str:
        """The last few words of the line up to `position`."""
        return clean(self.document.text[max(0, position - _NEAR) : position]).text.split("\n")[-1]

    def after(self, position: int) -> str:
        return clean(self.document.text[position : position + _NEAR]).text.split("\n")[0]

    def morphemes(self, start: int, end: int) -> list[Morpheme]:
        return [self.structure.morphemes[i] for i in self.structure.index.overlapping(start, end)]

    def previous(self, mention: Mention) -> Morpheme | None:
        """The last morpheme of the word before, if only a space lies between."""
        is_spaced = self.before(mention.start).endswith(" ")
        found = self.morphemes(mention.start - 2, mention.start - 1) if is_spaced else []
        return found[-1] if found else None

    def next(self, mention: Mention) -> Morpheme | None:
        """The first morpheme of the next word, if the mention has no particle."""
        is_spaced = self.after(mention.end).startswith(" ")
        found = self.morphemes(mention.end + 1, mention.end + 2) if is_spaced else []
        return found[0] if found else None

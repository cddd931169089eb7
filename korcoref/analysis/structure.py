"""A text as morphemes, grouped into words, noun runs and sentences."""

from __future__ import annotations

from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from korcoref.analysis.boundaries import asides, follows_time
from korcoref.analysis.heads import candidate_heads, last_content
from korcoref.core.document import PlainDocument
from korcoref.core.links import Extent
from korcoref.core.spans import SpanIndex
from korcoref.core.values import Morpheme, Span
from korcoref.korean.cleaning import clean
from korcoref.korean.mistags import read_morphemes
from korcoref.korean.tags import HEADS, NAMES, sejong_tag


def morphology(document: PlainDocument) -> tuple[tuple[Morpheme, ...], tuple[Span, ...]]:
    """The document's own morphemes and sentences where it has them, else Kiwi's."""
    if document.morphemes:
        given = tuple(m._replace(tag=sejong_tag(m.tag) or "NA") for m in document.morphemes)
        ends = [0, *(m.end for m in given if m.tag == "SF"), len(document.text)]
        return given, document.sentences or tuple(pairwise(ends))
    morphemes, sentences = read_morphemes(document.text)
    return morphemes, document.sentences or sentences


@dataclass(frozen=True, eq=False)
class Structure:
    raw: str
    morphemes: tuple[Morpheme, ...]
    sentence_spans: tuple[Span, ...]

    def __len__(self) -> int:
        return len(self.morphemes)

    @cached_property
    def forms(self) -> list[str]:
        return [morpheme.form for morpheme in self.morphemes]

    @cached_property
    def tags(self) -> list[str]:
        return [morpheme.tag for morpheme in self.morphemes]

    @cached_property
    def heads(self) -> list[int]:
        return candidate_heads(self.morphemes)

    @cached_property
    def index(self) -> SpanIndex:
        return SpanIndex(self.morphemes)

    @cached_property
    def starts_word(self) -> list[bool]:
        raw, pairs = self.raw, pairwise(self.morphemes)
        rest = (a.end < b.start and raw[b.start - 1].isspace() for a, b in pairs)
        return [True, *rest][: len(self)]

    @cached_property
    def words(self) -> list[range]:
        return _ranges([i for i, starts in enumerate(self.starts_word) if starts], len(self))

    @cached_property
    def sentences(self) -> list[range]:
        starts = sorted(start for start, _ in self.sentence_spans)
        firsts, current = [], -1
        for position, morpheme in enumerate(self.morphemes):
            if (number := bisect_right(starts, morpheme.start)) > current:
                firsts.append(position)
                current = number
        return _ranges(firsts, len(self))

    @cached_property
    def sentence_of(self) -> list[int]:
        return [number for number, sentence in enumerate(self.sentences) for _ in sentence]

    @cached_property
    def run_starts(self) -> list[int]:
        """For each morpheme, where the unbroken run of nouns that leads up to it starts."""
        starts = list(range(len(self)))
        tags, sentence_of, starts_word = self.tags, self.sentence_of, self.starts_word
        for i in self.heads:
            if i in self.asides:
                starts[i] = starts[self.asides[i] - 1]
            elif (
                i > 0
                and sentence_of[i - 1] == sentence_of[i]
                and (tags[i - 1] in HEADS or tags[i - 1] == "XPN")
                and not (starts_word[i] and ("NP" in tags[i - 1 : i + 1] or i in self.after_time))
            ):
                starts[i] = starts[i - 1]
        return starts

    @cached_property
    def asides(self) -> dict[int, int]:
        """For the 씨 of 김모(42)씨, where the brackets open that part it from its name."""
        return asides(self.morphemes, self.heads)

    @cached_property
    def after_time(self) -> frozenset[int]:
        """Names that follow a date or a time, which is no part of them."""
        firsts = (i for i in self.heads if i and self.starts_word[i] and self.tags[i] in NAMES)
        return frozenset(i for i in firsts if follows_time(self.morphemes, i))

    def starts_line(self, position: int) -> bool:
        if position == 0:
            return True
        return "\n" in self.raw[self.morphemes[position - 1].end : self.morphemes[position].start]

    def word_start(self, head: int) -> int:
        """Where the nouns of `head`'s own word start."""
        first = head
        while first > self.run_starts[head] and not self.starts_word[first]:
            first -= 1
        return first

    def key(self, first: int, last: int) -> str:
        """The morphemes without spacing or an aside before the title, for comparing mentions."""
        if last in self.asides and first < (opening := self.asides[last]):
            return "".join(self.forms[first:opening]) + self.forms[last]
        return "".join(self.forms[first : last + 1])

    def surface(self, first: int, last: int) -> str:
        return clean(self.raw[slice(*self.span(first, last))]).text

    def span(self, first: int, last: int) -> Span:
        return self.morphemes[first].start, self.morphemes[last].end

    def extent(self, start: int, end: int) -> Extent | None:
        """The morphemes of a mention up to its head, without a particle that it includes."""
        if not (cover := self.index.cover(start, end)):
            return None
        first, last = cover
        if last in self._head_set:
            return cover
        return first, last_content(self.morphemes, range(first, last + 1))

    @cached_property
    def _head_set(self) -> frozenset[int]:
        return frozenset(self.heads)


def _ranges(firsts: list[int], length: int) -> list[range]:
    return [range(first, stop) for first, stop in pairwise([*firsts, length])]

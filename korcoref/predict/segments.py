"""Long texts in overlapping segments, so that time and memory grow with the length alone."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator
from typing import Any

from korcoref.analysis.analysis import Analysis
from korcoref.analysis.attributes import attributes
from korcoref.core.links import Extent, Link
from korcoref.korean.lexicon import TITLES
from korcoref.systems.interface import System

SEGMENT = 2048
"""Morphemes that a network sees at once."""
_SAME_NAME = "same name in an earlier segment"


def plan_segments(text: Analysis, size: int, overlap: int = 0) -> Iterator[range]:
    """Ranges of at most `size` morphemes, cut between sentences unless one is too long."""
    cuts = [sentence.start for sentence in text.sentences]
    start = 0
    while len(text) - start > size:
        stop = cuts[bisect_right(cuts, start + size) - 1]
        if stop <= start + size // 2:
            stop = start + size
        yield range(start, stop)
        following = cuts[min(bisect_left(cuts, stop - overlap), len(cuts) - 1)]
        start = following if stop - overlap <= following <= stop else stop - overlap
    yield range(start, len(text))


def sentence_windows(text: Analysis, longest: int) -> list[range]:
    """The paper's augmentation: every run of 2 to `longest` sentences, short of the whole text."""
    sentences = text.sentences
    return [
        range(sentences[first].start, sentences[first + size - 1].stop)
        for size in range(2, min(longest, len(sentences) - 1) + 1)
        for first in range(len(sentences) - size + 1)
    ]


def link_in_segments(
    system: System, text: Analysis, size: int = SEGMENT, spread: Callable[..., Any] = map
) -> list[Link]:
    """Entities carry over through mentions in the overlap, and through equal names."""
    if len(text) <= size:
        return system(text) if text.mention_heads else []
    links: list[Link] = []
    by_head: dict[int, Extent] = {}
    by_name: dict[str, Extent] = {}
    done = 0
    segments = list(plan_segments(text, size, overlap=size // 8))
    answers = spread(lambda segment: link_in_segments(system, text.part(segment), size), segments)
    for segment, found in zip(segments, answers, strict=True):
        shifted = [_shift(link, segment.start, by_head) for link in found]
        # A predicate is answered by the first segment that holds it.
        subjects = [x for x in shifted if x.is_dropped_subject and x.mention[0] >= done]
        between_mentions = (link for link in shifted if not link.is_dropped_subject)
        new = [x for x in between_mentions if max(e[1] for e in x[:2] if e) >= done]
        extents = sorted({e for link in new for e in link[:2] if e})
        names = _names(text, new)
        links += new + _bridges(names, by_name) + subjects
        by_head.update((x.antecedent[1], x.antecedent) for x in subjects if x.antecedent)
        by_head.update((extent[1], extent) for extent in extents)
        by_name.update((name, extent) for extent, name in names.items())
        done = segment.stop
    return links


def _shift(link: Link, offset: int, known: dict[int, Extent]) -> Link:
    """A mention keeps the extent that an earlier segment gave its head. A predicate is none."""

    def moved(extent: Extent, is_mention: bool = True) -> Extent:
        first, head = extent[0] + offset, extent[1] + offset
        return known.get(head, (first, head)) if is_mention else (first, head)

    mention = moved(link.mention, not link.is_dropped_subject)
    return link._replace(mention=mention, antecedent=link.antecedent and moved(link.antecedent))


def _names(text: Analysis, links: list[Link]) -> dict[Extent, str]:
    """The names among the mentions, in order. Of two that overlap, the linked or longer one."""
    linked = {extent for link in links if link.antecedent for extent in link[:2] if extent}
    extents = linked | {link.mention for link in links}
    names: dict[Extent, str] = {}
    taken: set[int] = set()
    for first, head in sorted(extents, key=lambda e: (e not in linked, e[0] - e[1], e)):
        if attributes(text, head).kind == "name" and taken.isdisjoint(range(first, head + 1)):
            taken.update(range(first, head + 1))
            # 김민수 씨 is 김민수, but 김 대표 needs its title.
            bare = text.key(first, head - 1) if text.forms[head] in TITLES else ""
            names[first, head] = bare if len(bare) > 2 else text.key(first, head)
    return dict(sorted(names.items()))


def _bridges(names: dict[Extent, str], known: dict[str, Extent]) -> list[Link]:
    """Join each name's first mention in a segment to its last one before it."""
    firsts = {name: extent for extent, name in reversed(names.items())}
    return [
        Link(extent, known[name], reason=_SAME_NAME)
        for name, extent in firsts.items()
        if name in known
    ]

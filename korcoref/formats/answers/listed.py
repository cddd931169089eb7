"""An answer that lists each entity's mentions as strings: `[["민수", "그"], ["책", "그것"]]`."""

from __future__ import annotations

import json
import re
from collections import defaultdict
from difflib import get_close_matches
from functools import cached_property

from korcoref.analysis.structure import Structure, morphology
from korcoref.core.values import Span
from korcoref.document import Document
from korcoref.formats.letters import letter_spans, spell

# Not a JSON parser: lists come among prose, in Python's quotes, or cut short.
_STRING = r""""(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'"""
_LIST = re.compile(rf"\[\s*+((?:(?:{_STRING})\s*+,?\s*+)++)(?:\]|\Z|[\"'][^\]\n]*\Z)")
_CLOSE = 0.85


def read_listed(text: str, answer: str) -> list[list[Span | None]]:
    """Clusters in `text`, with None for a mention that is not there.

    A string stands for one occurrence: the next free one after its cluster's previous mention.
    """
    finder, taken = _Finder(text), set[Span]()
    clusters: list[list[Span | None]] = []
    for listed in _LIST.findall(answer):
        clusters.append([])
        previous = (-1, -1)
        for quoted in re.findall(_STRING, listed):
            free = (
                (rank, span < previous, span)
                for rank, span in finder.places(_unquote(quoted))
                if span not in taken
            )
            clusters[-1].append(best[2] if (best := min(free, default=None)) else None)
            if best:
                taken.add(previous := best[2])
    return clusters


def _unquote(quoted: str) -> str:
    try:
        return str(json.loads(quoted))
    except ValueError:
        return quoted[1:-1]


def _analyse(text: str) -> Structure:
    return Structure(text, *morphology(Document(text)))


class _Finder:
    """Where a string may stand in the text, whatever its spacing and letter case."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._found: dict[str, list[tuple[int, Span]]] = {}

    def places(self, string: str) -> list[tuple[int, Span]]:
        """Each ranked by its end: 0 at a noun or pronoun, 1 at another morpheme, else 2."""
        if string not in self._found:
            self._found[string] = (
                self._exact(string) or self._without_particle(string) or self._close(string)
            )
        return self._found[string]

    def _exact(self, string: str) -> list[tuple[int, Span]]:
        letters, spans, starts, ranks = self._layout
        if not (wanted := spell(string)):
            return []
        found = []
        for match in re.finditer(re.escape(wanted), letters, re.IGNORECASE):
            start, end = spans[match.start()][0], spans[match.end() - 1][1]
            is_whole = len(spell(self._text[start:end])) == len(wanted)
            # 그 is not in 그러나, but a longer name may be in a word that Kiwi cut wrongly.
            if is_whole and start in starts and (end in ranks or len(string) > 1):
                found.append((ranks.get(end, 2), (start, end)))
        return found

    def _without_particle(self, string: str) -> list[tuple[int, Span]]:
        written = _analyse(string.strip(" \"'“”‘’"))
        extent = written.extent(0, len(written.raw))
        found = self._exact(written.raw[slice(*written.span(*extent))]) if extent else []
        return [(rank, span) for rank, span in found if rank == 0]

    def _close(self, string: str) -> list[tuple[int, Span]]:
        matches = get_close_matches(spell(string), self._phrases, 1, _CLOSE)
        return [(0, span) for match in matches for span in self._phrases[match]]

    @cached_property
    def _structure(self) -> Structure:
        return _analyse(self._text)

    @cached_property
    def _layout(self) -> tuple[str, list[Span], set[int], dict[int, int]]:
        morphemes = self._structure.morphemes
        ranks = {m.end: 1 for m in morphemes} | {morphemes[h].end: 0 for h in self._structure.heads}
        return spell(self._text), letter_spans(self._text), {m.start for m in morphemes}, ranks

    @cached_property
    def _phrases(self) -> dict[str, list[Span]]:
        """Up to four words that end in a noun or pronoun."""
        text, phrases = self._structure, defaultdict(list)
        heads = set(text.heads)
        for number, word in enumerate(text.words):
            for first in text.words[max(number - 3, 0) : number + 1]:
                for span in (text.span(first.start, head) for head in word if head in heads):
                    phrases[spell(self._text[slice(*span)])].append(span)
        return phrases

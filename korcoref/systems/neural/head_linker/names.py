"""Names by rule. The network takes a phrase for a mention only if it can see a second one."""

from __future__ import annotations

from collections.abc import Iterator

from korcoref.analysis.analysis import Analysis
from korcoref.core.links import Extent
from korcoref.korean.lexicon import TITLES


def proper_names(text: Analysis) -> Iterator[Extent]:
    """With a title that follows (김민수 대표), and never a part of a word (미국인)."""
    tags, run_starts, starts_word = text.tags, text.run_starts, text.starts_word
    for head in (head for head in text.heads if tags[head] == "NNP"):
        first = last = head
        if head + 1 < len(text) and run_starts[head + 1] <= head:
            if text.forms[head + 1] in TITLES:
                last = head + 1
            elif tags[head + 1] == "NNP" or not starts_word[head + 1]:
                continue
        while first > run_starts[head] and (tags[first - 1] == "NNP" or not starts_word[first]):
            first -= 1
        if len(text.key(first, last)) > 1:
            yield first, last

"""Rules about names, for what the network cannot see by comparing two mentions."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import numpy as np

from korcoref.analysis.analysis import Analysis
from korcoref.analysis.attributes import PRONOUN_KINDS, attributes
from korcoref.core.links import Extent
from korcoref.korean.lexicon import TITLES
from korcoref.korean.tags import NAMES


class Namings:
    """What the kept mentions of a text call their entities."""

    def __init__(self, text: Analysis, extents: Sequence[Extent]) -> None:
        self._text, self._extents = text, extents
        self._names = [_name(text, *extent) for extent in extents]

    def misleading(self, row: int, members: np.ndarray) -> list[int]:
        """The pronouns among an entity's `members`, if it has names and `row` has another. One
        wrong 그 or 나 would else make two people one, for the rest of the text."""
        if not (name := self._names[row]):
            return []
        rows = members.tolist()
        theirs = {self._names[member] for member in rows} - {""}
        if not theirs or any(_are_alike(name, other) for other in theirs):
            return []
        kinds = (attributes(self._text, self._extents[member][1]).kind for member in rows)
        return [member for member, kind in zip(rows, kinds, strict=True) if kind in PRONOUN_KINDS]


def _name(text: Analysis, first: int, head: int) -> str:
    run = range(max(first, text.run_starts[head]), head + 1)
    return "".join(text.forms[position] for position in run if text.tags[position] in NAMES)


def _are_alike(one: str, other: str) -> bool:
    shorter, longer = sorted((one, other), key=len)
    return any(shorter[n : n + 2] in longer for n in range(max(len(shorter) - 1, 1)))


def proper_names(text: Analysis) -> Iterator[Extent]:
    """With a title that follows (김민수 대표), and never a part of a word (미국인). The network
    takes a phrase for a mention only if it can see a second one."""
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

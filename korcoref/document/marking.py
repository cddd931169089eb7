"""A text cut wherever a mention starts or ends, for showing clusters in it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from korcoref.core.document import PlainDocument

_COLOURS = (31, 32, 34, 35, 36, 33, 91, 92, 94, 95, 96)


class Stretch(NamedTuple):
    text: str
    inside: list[int]
    """The clusters whose mentions cover it, innermost last."""
    closing: list[int]


def stretches(document: PlainDocument) -> Iterator[Stretch]:
    opening: defaultdict[int, list[tuple[int, int]]] = defaultdict(list)
    for number, cluster in enumerate(document.clusters):
        for mention in cluster:
            opening[mention.start].append((mention.end, number))
    cuts = sorted({0, len(document.text), *(e for m in document.mentions for e in m.span)})
    active: list[tuple[int, int]] = []
    for start, end in pairwise(cuts):
        active = [item for item in active if item[0] > start] + sorted(opening[start], reverse=True)
        closing = [number for stop, number in reversed(active) if stop == end]
        yield Stretch(document.text[start:end], [number for _, number in active], closing)


def dump_coloured(document: PlainDocument, index: int = 0) -> str:
    """For a terminal. Control characters in the text are shown, so that they cannot drive it."""
    parts = []
    for text, inside, closing in stretches(document):
        shown = "".join(c if c.isprintable() or c.isspace() else ascii(c)[1:-1] for c in text)
        if inside:
            shown = f"\x1b[1;{_COLOURS[inside[-1] % len(_COLOURS)]}m{shown}\x1b[0m"
        parts += [shown, *(f"\x1b[2m[{number + 1}]\x1b[0m" for number in closing)]
    return "".join(parts).rstrip("\n") + "\n"

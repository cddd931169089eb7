"""A text cut wherever a mention starts or ends, for showing clusters in it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from korcoref.core.document import PlainDocument
from korcoref.document.kinds import pointer_kind

_COLOURS = (31, 32, 34, 35, 36, 33, 91, 92, 94, 95, 96)


class Stretch(NamedTuple):
    text: str
    inside: list[int]
    """The clusters whose mentions cover it, innermost last."""
    closing: list[int]
    subjects: list[tuple[str, int | None]]
    """The name and cluster of each subject that a predicate at its start has dropped."""


def stretches(document: PlainDocument) -> Iterator[Stretch]:
    opening: defaultdict[int, list[tuple[int, int]]] = defaultdict(list)
    for number, cluster in enumerate(document.clusters):
        for mention in cluster:
            opening[mention.start].append((mention.end, number))
    subjects = _dropped_subjects(document)
    edges = (edge for mention in document.mentions for edge in mention.span)
    cuts = sorted({0, len(document.text), *edges, *subjects})
    active: list[tuple[int, int]] = []
    for start, end in pairwise(cuts):
        active = [item for item in active if item[0] > start] + sorted(opening[start], reverse=True)
        closing = [number for stop, number in reversed(active) if stop == end]
        inside = [number for _, number in active]
        yield Stretch(document.text[start:end], inside, closing, subjects[start])


def _dropped_subjects(document: PlainDocument) -> defaultdict[int, list[tuple[str, int | None]]]:
    numbers = {m.span: n for n, cluster in enumerate(document.clusters) for m in cluster}
    found: defaultdict[int, list[tuple[str, int | None]]] = defaultdict(list)
    for subject in document.dropped_subjects:
        number = numbers.get(subject.antecedent.span)
        cluster = () if number is None else document.clusters[number]
        name = next((m for m in cluster if not pointer_kind(m.text)), subject.antecedent)
        found[subject.predicate.start].append((name.text, number))
    return found


def dump_coloured(document: PlainDocument, index: int = 0) -> str:
    """For a terminal. Control characters in the text are shown, so that they cannot drive it."""
    parts = []
    for text, inside, closing, subjects in stretches(document):
        parts += [_coloured(f"(∅ {name})", number, style=3) + " " for name, number in subjects]
        parts.append(_coloured(text, inside[-1], style=1) if inside else _printable(text))
        parts += [f"\x1b[2m[{number + 1}]\x1b[0m" for number in closing]
    return "".join(parts).rstrip("\n") + "\n"


def _coloured(text: str, cluster: int | None, style: int) -> str:
    colour = 39 if cluster is None else _COLOURS[cluster % len(_COLOURS)]
    return f"\x1b[{style};{colour}m{_printable(text)}\x1b[0m"


def _printable(text: str) -> str:
    return "".join(c if c.isprintable() or c.isspace() else ascii(c)[1:-1] for c in text)

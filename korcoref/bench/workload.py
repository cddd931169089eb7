"""The texts of a benchmark."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import cycle, islice

from korcoref.core.errors import InputError

WARM_UP = "김민수 대표가 회사에 왔다. 그는 웃었다."


def usual_texts(texts: Sequence[str], count: int) -> list[str]:
    """The `count` texts nearest to the median length."""
    ordered = sorted((text for text in texts if text.strip()), key=len)
    if not ordered:
        raise InputError("holds no text to measure on")
    median = len(ordered[len(ordered) // 2])
    return sorted(ordered, key=lambda text: abs(len(text) - median))[:count]


def workload(texts: Sequence[str], count: int, lengths: Sequence[int]) -> dict[int, list[str]]:
    """For the length 1, `count` texts. For a length n, one text that joins n of the usual ones."""
    usual = usual_texts(texts, max(count, *lengths))
    return {
        length: usual[:count] if length == 1 else ["\n".join(islice(cycle(usual), length))]
        for length in sorted({1, *lengths})
    }

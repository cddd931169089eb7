"""What scoring one long document costs, by how the two sides' clusters overlap."""

from __future__ import annotations

import random
import resource
import time
from itertools import accumulate

from korcoref import Document, score
from korcoref.core.values import Span

SHAPES = ("small", "huge", "chain", "random")


def documents(mentions: int, shape: str) -> list[list[Document]]:
    chance = random.Random(0)
    names = ("민수", "영희", "철수", "동생", "학생", "회사")
    phrases = [chance.choice(names) + ("와 ", "에게 갔다. ")[n % 2] for n in range(mentions)]
    spans = [(start, start + 2) for start in [0, *accumulate(map(len, phrases))][:-1]]
    shuffled = chance.sample(spans, mentions)

    def cut(items: list[Span], size: int) -> list[list[Span]]:
        return [items[first : first + size] for first in range(0, len(items), size)]

    sides = {
        "small": (cut(spans, 4), cut(spans, 5)),
        "huge": (cut(shuffled, mentions // 4), [spans]),
        "chain": (cut(spans, 2), cut(spans[1:], 2)),
        "random": (cut(spans, 4), cut(shuffled, 4)),
    }
    return [[Document("".join(phrases)).with_clusters(side)] for side in sides[shape]]


def seconds(mentions: int, shape: str) -> float:
    gold, system = documents(mentions, shape)
    started = time.process_time()
    score(gold, system)
    return time.process_time() - started


if __name__ == "__main__":
    seconds(100, "small")  # Loads Kiwi.
    for name in SHAPES:
        few, many = seconds(4_000, name), seconds(40_000, name)
        print(f"{name}: 40,000 mentions take {many:.1f} s, {many / few:.1f} times as long as 4,000")
    print(f"peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB")

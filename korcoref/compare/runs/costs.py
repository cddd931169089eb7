"""What a run costs in time and memory."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable, Sequence

import psutil

from korcoref.document import Document
from korcoref.predict.resolver import Resolver

Clock = Callable[[], float]


def clock_for(threads: int, may_wait: bool) -> Clock:
    """On one core, CPU time is the wall time that an idle machine would give, unless the run
    waits for a GPU or a server."""
    return time.process_time if threads == 1 and not may_wait else time.perf_counter


def timed(
    clock: Clock, resolver: Resolver, documents: Sequence[Document]
) -> tuple[list[Document], dict[str, float]]:
    """The predictions, and how fast they were made."""
    started = clock()
    predicted = list(resolver.stream(documents))
    seconds = max(clock() - started, 1e-6)
    return predicted, {
        "documents_per_second": round(len(documents) / seconds, 2),
        "characters_per_second": round(sum(len(d.text) for d in documents) / seconds),
    }


def peak_megabytes() -> int:
    if sys.platform == "win32":
        return round(psutil.Process().memory_info().peak_wset / 2**20)
    import resource

    unit = 1 if sys.platform == "darwin" else 1024
    return round(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 2**20)

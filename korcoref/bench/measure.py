"""The figures of subjects that take turns, each in a process of its own."""

from __future__ import annotations

import math
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from statistics import mean
from typing import Any, NamedTuple

import psutil

from korcoref.bench import meters
from korcoref.bench.meters import Stopwatch
from korcoref.bench.workload import WARM_UP
from korcoref.systems.neural import gpu

STAGES = ("analysis", "encoder", "network", "decoding")
Figures = dict[str, Any]
Subject = Callable[[Sequence[str]], object]
_PATIENCE = 45.0  # Seconds, where no other subject's time is set against this one's.


class Entry(NamedTuple):
    build: Callable[[Stopwatch], Subject]
    workload: Mapping[int, Sequence[str]]
    device: str = "cpu"


def measure(entries: Mapping[str, Entry]) -> dict[str, Figures]:
    with ExitStack() as stack:
        processes = {name: stack.enter_context(meters.new_process()) for name in entries}
        figures = {x: processes[x].submit(_load, entry).result() for x, entry in entries.items()}
        passes: dict[tuple[str, int], list[Figures]] = {
            (name, length): [] for name, entry in entries.items() for length in entry.workload
        }
        # A text that joins more than all the usual ones is too slow to take turns with them.
        slow = [(name, n) for name, n in passes if n > len(entries[name].workload[1])]
        quick = [turn for turn in passes if turn not in slow]
        for turns in [quick, *([turn] for turn in slow)]:
            is_alone = len({name for name, _ in turns}) == 1
            for name, length in meters.in_turns(turns, _PATIENCE if is_alone else math.inf):
                reading = processes[name].submit(_read, entries[name].workload[length])
                passes[name, length].append(reading.result())
    for (name, length), readings in passes.items():
        summary = _summary(readings, entries[name].workload[length])
        figures[name].setdefault("lengths", {})[str(length)] = summary
    return figures


_loaded: tuple[Subject, Stopwatch, float]
"""In a subject's process: it, its stopwatch, and the megabytes held once it was ready."""


def _load(entry: Entry) -> Figures:
    global _loaded
    watch = Stopwatch(entry.device)
    subject = entry.build(watch)
    subject([WARM_UP])
    start_up = time.time() - psutil.Process().create_time()
    meters.release_free_memory()
    _loaded = subject, watch, meters.megabytes()
    return {"start_up_seconds": round(start_up, 1), "loaded_megabytes": round(_loaded[2])}


def _read(texts: Sequence[str]) -> Figures:
    subject, watch, megabytes = _loaded
    watch.seconds.clear()
    with meters.sampled_memory() as samples:
        subject(texts)
    return {
        "seconds": {stage: watch.seconds[stage] for stage in STAGES},
        "memory": {
            "peak_megabytes": round(meters.peak_megabytes()),
            "megabytes_above_model": round(max(samples) - megabytes, 1),
            **gpu.usage(watch.device),
        },
    }


def _summary(passes: Sequence[Figures], texts: Sequence[str]) -> Figures:
    stages = {stage: mean(reading["seconds"][stage] for reading in passes) for stage in STAGES}
    seconds = sum(stages.values())
    return {
        "passes": len(passes),
        "characters_per_second": round(sum(map(len, texts)) / seconds, 1),
        "seconds_per_document": round(seconds / len(texts), 5),
        "shares": {stage: round(spent / seconds, 3) for stage, spent in stages.items()},
        **passes[0]["memory"],  # Later passes start with what a longer text has left allocated.
    }

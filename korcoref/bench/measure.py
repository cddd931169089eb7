"""The figures of subjects that take turns, each in a process of its own."""

from __future__ import annotations

import math
import time
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import ExitStack
from typing import Any, NamedTuple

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
    is_slow: bool = False
    """Whether it reads only one of the texts in a turn, the next each time."""

    def texts(self, length: int, turn: int) -> Sequence[str]:
        texts = self.workload[length]
        return [texts[turn % len(texts)]] if self.is_slow else texts


def measure(entries: Mapping[str, Entry]) -> dict[str, Figures]:
    with ExitStack() as stack:
        processes = {name: stack.enter_context(meters.new_process()) for name in entries}
        figures = {name: _start(processes[name], entry) for name, entry in entries.items()}
        passes: dict[tuple[str, int], list[Figures]] = {
            (name, length): [] for name, entry in entries.items() for length in entry.workload
        }
        # A text that joins more than all the usual ones is too slow to take turns with them.
        slow = [(name, n) for name, n in passes if n > len(entries[name].workload[1])]
        quick = [turn for turn in passes if turn not in slow]
        for turns in [quick, *([turn] for turn in slow)]:
            is_alone = len({name for name, _ in turns}) == 1
            for name, length in meters.in_turns(turns, _PATIENCE if is_alone else math.inf):
                texts = entries[name].texts(length, len(passes[name, length]))
                passes[name, length].append(processes[name].submit(_read, texts).result())
    for (name, length), readings in passes.items():
        figures[name].setdefault("lengths", {})[str(length)] = _summary(readings)
    return figures


def _start(process: Executor, entry: Entry) -> Figures:
    started = time.perf_counter()  # The process starts with its first task.
    megabytes = process.submit(_load, entry).result()
    seconds = time.perf_counter() - started
    return {"start_up_seconds": round(seconds, 1), "loaded_megabytes": round(megabytes)}


_loaded: tuple[Subject, Stopwatch, float]
"""In a subject's process: it, its stopwatch, and the megabytes held once it was ready."""


def _load(entry: Entry) -> float:
    global _loaded
    watch = Stopwatch(entry.device)
    subject = entry.build(watch)
    subject([WARM_UP])
    meters.release_free_memory()
    _loaded = subject, watch, meters.megabytes()
    return _loaded[2]


def _read(texts: Sequence[str]) -> Figures:
    subject, watch, megabytes = _loaded
    watch.seconds.clear()
    with meters.sampled_memory() as samples:
        started = time.perf_counter()
        subject(texts)
        seconds = time.perf_counter() - started
    return {
        "documents": len(texts),
        "characters": sum(map(len, texts)),
        "seconds": seconds,
        "stages": {stage: watch.seconds[stage] for stage in STAGES},
        "memory": {
            "peak_megabytes": round(meters.peak_megabytes()),
            "megabytes_above_model": round(max(samples) - megabytes, 1),
            **gpu.usage(watch.device),
        },
    }


def _summary(passes: Sequence[Figures]) -> Figures:
    documents, characters, seconds = (
        sum(reading[key] for reading in passes) for key in ("documents", "characters", "seconds")
    )
    stages = {stage: sum(reading["stages"][stage] for reading in passes) for stage in STAGES}
    return {
        "passes": len(passes),
        "characters_per_second": round(characters / seconds, 1),
        "seconds_per_document": round(seconds / documents, 5),
        "shares": {stage: round(x / sum(stages.values()), 3) for stage, x in stages.items()},
        **passes[0]["memory"],  # Later passes start with what a longer text has left allocated.
    }

"""Measuring time by stage, and memory."""

from __future__ import annotations

import ctypes
import math
import multiprocessing
import sys
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import contextmanager
from itertools import count
from typing import Any, TypeVar

import psutil

from korcoref.systems.neural import gpu

T = TypeVar("T")
_MEGABYTE = 2**20
_SAMPLING_SECONDS = 0.02
_LEAST_ROUNDS, _LEAST_SECONDS = 5, 4.0


class _Place(threading.local):
    def __init__(self) -> None:
        self.stages: list[str] = []
        self.since = 0.0


class Stopwatch:
    """Seconds by stage, over all threads. A stage inside another counts for the inner one alone."""

    def __init__(self, device: str = "cpu") -> None:
        self.device = device
        self.seconds: defaultdict[str, float] = defaultdict(float)
        self.clock: Callable[[], float] = time.perf_counter
        self._place, self._adding = _Place(), threading.Lock()

    def timed(self, stage: str, function: Callable[..., T]) -> Callable[..., T]:
        def run(*arguments: Any, **keywords: Any) -> T:
            self._charge()
            self._place.stages.append(stage)
            try:
                return function(*arguments, **keywords)
            finally:
                self._charge()
                self._place.stages.pop()

        return run

    def _charge(self) -> None:
        gpu.wait_for(self.device)
        place, now = self._place, self.clock()
        if place.stages:
            with self._adding:
                self.seconds[place.stages[-1]] += now - place.since
        place.since = now


def in_turns(items: Sequence[T], patience: float = math.inf) -> Iterator[T]:
    """Round after round, so that a machine whose speed drifts slows all of them alike. No round
    starts after `patience` seconds."""
    started = time.perf_counter()
    for rounds in count(1):
        yield from items
        seconds = time.perf_counter() - started
        if seconds >= (_LEAST_SECONDS if rounds >= _LEAST_ROUNDS else patience):
            return


def megabytes() -> float:
    return float(psutil.Process().memory_info().rss / _MEGABYTE)


def release_free_memory() -> None:
    """glibc keeps what loading has freed, and a text would seem to need nothing beyond that."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)


def peak_megabytes() -> float:
    """The most that this process has ever held."""
    if sys.platform == "win32":
        return float(psutil.Process().memory_info().peak_wset / _MEGABYTE)
    if sys.platform == "linux":  # There getrusage also counts what the parent held at the fork.
        with open("/proc/self/status", encoding="utf-8") as status:
            return next(int(x.split()[1]) for x in status if x.startswith("VmHWM")) / 1024
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / _MEGABYTE


@contextmanager
def sampled_memory() -> Iterator[list[float]]:
    """Megabytes throughout a block. The system's own peak may be from before it."""
    samples, stop = [megabytes()], threading.Event()

    def sample() -> None:
        while not stop.wait(_SAMPLING_SECONDS):
            samples.append(megabytes())

    thread = threading.Thread(target=sample)
    thread.start()
    try:
        yield samples
    finally:
        stop.set()
        thread.join()
        samples.append(megabytes())


def new_process() -> Executor:
    return ProcessPoolExecutor(1, multiprocessing.get_context("spawn"))

"""`korcoref predict` as people run it, with no setting for threads: its start, and two at once."""

from __future__ import annotations

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import cycle, islice
from pathlib import Path
from statistics import mean, median

from korcoref.bench.workload import WARM_UP
from korcoref.core.errors import InputError
from korcoref.document import Document
from korcoref.formats.writing import write

_STARTS = 3
_WORK_SECONDS = 10  # So that starting up is the smaller part.
_THREAD_SETTINGS = ("OMP_", "GOMP_", "KMP_", "MKL_")


def first_answers(models: Sequence[str]) -> dict[str, float]:
    """Seconds for one short text, from the command's start to its end. The models take turns."""
    with _file_of([WARM_UP]) as source:
        rounds = [{model: _seconds(model, source) for model in models} for _ in range(_STARTS)]
    return {model: median(each[model] for each in rounds) for model in models}


def side_by_side(model: str, texts: Sequence[str], characters_a_second: float) -> dict[str, float]:
    """Seconds alone, and for the slower of two."""
    count = max(1, round(_WORK_SECONDS * characters_a_second / mean(map(len, texts))))
    with _file_of(list(islice(cycle(texts), count))) as source, ThreadPoolExecutor(2) as pool:
        alone, two = _seconds(model, source), pool.map(_seconds, [model] * 2, [source] * 2)
        return {"documents": count, "alone": alone, "beside_another": max(two)}


@contextmanager
def _file_of(texts: Sequence[str]) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        write(map(Document, texts), source := Path(folder, "texts.jsonl"), "jsonl")
        yield source


def _seconds(model: str, source: Path) -> float:
    environment = {k: v for k, v in os.environ.items() if not k.startswith(_THREAD_SETTINGS)}
    command = [sys.executable, "-m", "korcoref", "predict", str(source), "--model", model]
    started = time.perf_counter()
    done = subprocess.run(command, env=environment, capture_output=True)
    if done.returncode:
        raise InputError(f"predicting failed: {done.stderr.decode(errors='replace')[-300:]}")
    return round(time.perf_counter() - started, 2)

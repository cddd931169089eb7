"""Two `korcoref predict` side by side, against one alone."""

from __future__ import annotations

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from korcoref.core.errors import InputError
from korcoref.document import Document
from korcoref.formats.writing import write

_CHARACTERS = 60_000  # So that starting up is the smaller part.
_THREAD_SETTINGS = ("OMP_", "GOMP_", "KMP_", "MKL_")


def side_by_side(model: str, texts: Sequence[str]) -> dict[str, float]:
    """Seconds with no flag or variable for threads: alone, and for the slower of two."""
    environment = {k: v for k, v in os.environ.items() if not k.startswith(_THREAD_SETTINGS)}
    repeats = max(1, _CHARACTERS // sum(map(len, texts)))

    def seconds(source: Path) -> float:
        command = [sys.executable, "-m", "korcoref", "predict", str(source), "--model", model]
        started = time.perf_counter()
        done = subprocess.run(command, env=environment, capture_output=True)
        if done.returncode:
            raise InputError(f"predicting failed: {done.stderr.decode(errors='replace')[-300:]}")
        return round(time.perf_counter() - started, 1)

    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(2) as pool:
        source = Path(folder, "texts.jsonl")
        write(map(Document, [*texts] * repeats), source, "jsonl")
        return {"alone": seconds(source), "beside_another": max(pool.map(seconds, [source] * 2))}

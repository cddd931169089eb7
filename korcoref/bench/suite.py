"""A whole benchmark: every subject on the same texts, and the ratios between them."""

from __future__ import annotations

import os
import platform
import sys
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from importlib.metadata import version

from korcoref import __version__
from korcoref.bench.hardware import processor
from korcoref.bench.measure import Entry, Figures, Subject, measure
from korcoref.bench.meters import Stopwatch, new_process
from korcoref.bench.sharing import side_by_side
from korcoref.bench.subjects import CONFIGS, build
from korcoref.bench.training import training_steps
from korcoref.bench.workload import workload
from korcoref.core.errors import located
from korcoref.corpora.sources import load_documents
from korcoref.predict import DEFAULT_MODEL

# Those whose speeds are compared take turns. All together would need too much memory.
_RULES, _MODELS = ("kiwi", "sieve"), ("encoder", "wiki", "wiki:float32", "wiki:bfloat16")
_GROWTH = {"time": "seconds_per_document", "memory above the model": "megabytes_above_model"}


def run_suite(
    data: str,
    subjects: Sequence[str],
    count: int,
    lengths: Sequence[int],
    device: str = "cpu",
    peers: Mapping[str, Callable[[Stopwatch], Subject]] | None = None,
) -> Figures:
    """`peers` take turns with `wiki`, at the usual length alone."""
    documents = list(load_documents(data))
    with located(data):
        texts = workload([document.text for document in documents], count, lengths)
    peers = peers or {}
    entries = {name: Entry(partial(build, name, device), texts, device) for name in subjects}
    entries |= {name: Entry(peer, {1: texts[1]}, device) for name, peer in peers.items()}
    groups: dict[tuple[str, ...], dict[str, Entry]] = {}
    for name, entry in entries.items():
        key = next(group for group in (_RULES, (*_MODELS, *peers), (name,)) if name in group)
        groups.setdefault(key, {})[name] = entry
    measured: Figures = {}
    for number, group in enumerate(groups.values(), 1):
        print(f"[{number}/{len(groups)}] {', '.join(group)}", file=sys.stderr)
        measured |= measure(group)
    systems = {name: measured[name] for name in entries}
    trained = [name for name in subjects if name in CONFIGS]
    labelled = [d for d in documents if d.annotated and d.text in texts[1]]
    with new_process() as process:
        steps = (
            process.submit(training_steps, trained, labelled, device).result() if trained else {}
        )
    shares_cores = DEFAULT_MODEL in subjects and device == "cpu"
    sharing = side_by_side(DEFAULT_MODEL, texts[1]) if shares_cores else {}
    return {
        "korcoref": __version__,
        "torch": version("torch"),
        "machine": platform.machine(),
        "processor": processor(),
        "cores": os.cpu_count(),
        "threads": os.environ.get("OMP_NUM_THREADS") or None,
        "device": device,
        "profile": os.environ.get("KORCOREF_PROFILE") or "cpu",
        "data": data,
        "documents": len(texts[1]),
        "characters": {str(length): sum(map(len, joined)) for length, joined in texts.items()},
        "systems": systems,
        "training_step_seconds": steps,
        "predict_seconds": sharing,
        "ratios": _ratios(systems, steps, sharing),
    }


def speed(figures: Figures) -> float:
    return float(figures["lengths"]["1"]["characters_per_second"])


def _ratios(systems: Figures, steps: Figures, sharing: Figures) -> dict[str, float]:
    ratios = {
        f"speed of {one} against {other}": speed(systems[one]) / speed(systems[other])
        for one, other in [("sieve", "kiwi"), ("wiki", "wiki:float32"), ("wiki:float32", "encoder")]
        if one in systems and other in systems
    }
    for name, system in systems.items():
        usual, long = system["lengths"]["1"], system["lengths"].get("10")
        if long and name.partition(":")[0] == DEFAULT_MODEL:
            for label, key in _GROWTH.items():
                if usual[key] > 0:
                    ratios[f"{label} of {name} at 10 times the length"] = long[key] / usual[key]
    for name in ("c2f", "c2f_wide"):
        if "headptr" in steps and name in steps:
            ratios[f"speed of a headptr training step against {name}"] = (
                steps[name] / steps["headptr"]
            )
    if sharing:
        name = f"time of {DEFAULT_MODEL} beside another process against alone"
        ratios[name] = sharing["beside_another"] / sharing["alone"]
    return {name: round(value, 2) for name, value in ratios.items()}

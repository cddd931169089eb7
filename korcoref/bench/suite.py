"""A whole benchmark: every subject on the same texts, and the ratios between them."""

from __future__ import annotations

import os
import platform
import sys
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from importlib.metadata import version

from korcoref import __version__
from korcoref.bench.commands import first_answers, side_by_side
from korcoref.bench.hardware import processor
from korcoref.bench.measure import Entry, Figures, Subject, measure
from korcoref.bench.meters import Stopwatch, new_process
from korcoref.bench.ratios import ratios
from korcoref.bench.subjects import CONFIGS, build
from korcoref.bench.training import training_steps
from korcoref.bench.workload import workload
from korcoref.core.errors import located
from korcoref.corpora.sources import load_documents
from korcoref.saved.package import locate

_RULES = ("kiwi", "sieve")


def run_suite(
    data: str,
    subjects: Sequence[str],
    count: int,
    lengths: Sequence[int],
    device: str = "cpu",
    peers: Mapping[str, Callable[[Stopwatch], Subject]] | None = None,
) -> Figures:
    """`peers` take turns with the models, at the usual length alone and on one text a turn."""
    documents = list(load_documents(data))
    with located(data):
        texts = workload([document.text for document in documents], count, lengths)
    peers = peers or {}
    entries = {name: Entry(partial(build, name, device), texts, device) for name in subjects}
    entries |= {x: Entry(peer, {1: texts[1]}, device, is_slow=True) for x, peer in peers.items()}
    models = [x for x in subjects if x.partition(":")[0] not in (*_RULES, "encoder", *CONFIGS)]
    systems = _in_groups(entries, [_RULES, ("encoder", *models, *peers)])
    trained = [name for name in subjects if name in CONFIGS]
    labelled = [d for d in documents if d.annotated and d.text in texts[1]]
    with new_process() as process:
        steps = (
            process.submit(training_steps, trained, labelled, device).result() if trained else {}
        )
    if saved := [name for name in models if locate(name).exists() and device == "cpu"]:
        print(f"korcoref predict: {', '.join(saved)}", file=sys.stderr)
    speeds = {name: systems[name]["lengths"]["1"]["characters_per_second"] for name in saved}
    figures = {
        "korcoref": __version__,
        "torch": version("torch"),
        "onnxruntime": version("onnxruntime"),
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
        "first_answer_seconds": first_answers(saved),
        "side_by_side_seconds": {x: side_by_side(x, texts[1], speeds[x]) for x in saved},
        "disk_megabytes": {name: _megabytes_on_disk(name) for name in saved},
    }
    return figures | {"ratios": ratios(figures, models, list(peers))}


def _in_groups(entries: Mapping[str, Entry], compared: Sequence[tuple[str, ...]]) -> Figures:
    """Those whose speeds are compared take turns. All together would need too much memory."""
    groups: dict[tuple[str, ...], dict[str, Entry]] = {}
    for name, entry in entries.items():
        key = next(group for group in (*compared, (name,)) if name in group)
        groups.setdefault(key, {})[name] = entry
    measured: Figures = {}
    for number, group in enumerate(groups.values(), 1):
        print(f"[{number}/{len(groups)}] {', '.join(group)}", file=sys.stderr)
        measured |= measure(group)
    return {name: measured[name] for name in entries}


def _megabytes_on_disk(model: str) -> float:
    """In millions of bytes, without an encoder that it downloads."""
    path = locate(model)
    return round(sum(x.stat().st_size for x in (path, *path.rglob("*")) if x.is_file()) / 1e6, 1)

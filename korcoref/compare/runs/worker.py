"""One run, in a process of its own: train, score, measure, and write the record."""

from __future__ import annotations

import copy
import logging
import multiprocessing
import os
import shutil
import sys
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import nullcontext
from typing import Any

import torch
from filelock import FileLock

from korcoref.compare.runs.plan import SCORED_SPLITS, Run
from korcoref.compare.runs.records import example_document, origin, write_record
from korcoref.core.storage import write_text
from korcoref.corpora.sources import load_labelled
from korcoref.formats.writing import write
from korcoref.plugin.training import gpu_usage, peak_megabytes, train
from korcoref.predict.resolver import Resolver
from korcoref.saved.archive import ARCHIVE_NAME, describe
from korcoref.scoring.evaluation import evaluate

_TIMED_DOCUMENTS = 3


def execute(run: Run, threads: int) -> None:
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    torch.set_num_threads(threads)
    # On one core, CPU time is the wall time that an idle machine would give.
    clock = (
        time.process_time if threads == 1 and not torch.cuda.is_available() else time.perf_counter
    )
    config = copy.deepcopy(run.config)
    if run.members:
        config["trainer"]["members"] = [str(m.folder / ARCHIVE_NAME) for m in run.members]
    stamp = run.folder.with_name(f"{run.name}.fingerprint")
    is_same = stamp.is_file() and stamp.read_text(encoding="utf-8") == run.fingerprint
    resumes = is_same and any(run.folder.glob("training_state_*.th"))
    if not is_same:
        shutil.rmtree(run.folder, ignore_errors=True)
    write_text(stamp, run.fingerprint)
    started = clock()
    model = train(config, run.folder, recover=resumes)
    cost = {
        "parameters": sum(p.numel() for p in model.parameters() if p.requires_grad),
        "training_seconds": None if resumes else round(clock() - started, 1),
        "peak_megabytes": peak_megabytes(),
        "threads": threads,
        **gpu_usage(model, run.folder),
    }
    resolver = Resolver(describe(run.config).analyser, model.link)
    network = getattr(model, "network", None)
    with network.caching() if network else nullcontext():
        scores = {split: _score(run, resolver, split) for split in SCORED_SPLITS}
    example = resolver(example_document())
    write_record(
        run.record_path,
        {
            **{
                key: getattr(run, key)
                for key in ("system", "setting", "seed", "fingerprint", "data_hash")
            },
            **origin(),
            "cost": cost | {"documents_per_second": _speed(run, resolver, clock)},
            "config": run.config,
            "example": [[mention.span for mention in cluster] for cluster in example.clusters],
            **scores,
        },
    )


def main(run: Run, threads: int) -> None:
    """Everything that the run prints goes to its log."""
    run.log_path.parent.mkdir(parents=True, exist_ok=True)
    with run.log_path.open("a", encoding="utf-8") as log:
        for stream in (1, 2):
            os.dup2(log.fileno(), stream)
    logging.basicConfig(level=logging.INFO, stream=sys.stderr)
    try:
        # Another sweep may want the same run. The second waits, and finds it done.
        with FileLock(run.folder.with_name(f"{run.name}.lock")):
            if not run.has_weights():
                execute(run, threads)
    except Exception as error:
        traceback.print_exc()
        print(
            f"{type(error).__name__}: {' '.join(str(error).split())}", file=sys.stderr, flush=True
        )
        raise SystemExit(1) from None


def _score(run: Run, resolver: Resolver, split: str) -> dict[str, Any]:
    gold = load_labelled(f"{run.corpus}:{split}")
    predicted = list(resolver.stream(gold))
    write(predicted, run.folder / f"{split}.jsonl")
    return evaluate(zip(gold, predicted, strict=True))


def _speed(run: Run, resolver: Resolver, clock: Callable[[], float]) -> float:
    """From text to clusters, with no cached encoder output, on documents of median length."""
    documents = sorted(load_labelled(f"{run.corpus}:test"), key=lambda d: len(d.text))
    middle = documents[max(0, (len(documents) - _TIMED_DOCUMENTS) // 2) :][:_TIMED_DOCUMENTS]
    resolver(documents[0])  # Loads the encoder.
    started = clock()
    list(resolver.stream(middle))
    return round(len(middle) / max(clock() - started, 1e-6), 2)


def _exit_with_parent() -> None:
    """A run left behind by a killed sweep would write into the folder of the resumed one."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)

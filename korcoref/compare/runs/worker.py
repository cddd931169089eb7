"""One run, in a process of its own: train or load, predict, score, and write the record."""

from __future__ import annotations

import logging
import multiprocessing
import os
import sys
import threading
import traceback
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from statistics import fmean
from typing import Any

from filelock import FileLock

from korcoref.compare.runs.costs import clock_for, peak_megabytes, timed
from korcoref.compare.runs.records import RunRecord, example_document, origin, write_record
from korcoref.compare.runs.run import Run
from korcoref.compare.runs.scores import score_both_ways
from korcoref.core.errors import InputError
from korcoref.document import Document
from korcoref.formats.reading import read
from korcoref.formats.writing import write
from korcoref.predict.loading import find_function, load_system
from korcoref.predict.resolver import Resolver
from korcoref.saved.archive import describe
from korcoref.systems.registry import include_packages
from korcoref.systems.sieve.sieve import Sieve

_IDENTITY = ("system", "setting", "seed", "profile", "fingerprint", "data_hash", "code_hash")


def main(run: Run, threads: int) -> None:
    """Everything that the run prints goes to its log."""
    run.log_path.parent.mkdir(parents=True, exist_ok=True)
    with run.log_path.open("a", encoding="utf-8") as log:
        for stream in (1, 2):
            os.dup2(log.fileno(), stream)
    logging.basicConfig(level=logging.INFO, stream=sys.stderr)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    try:
        # Another sweep may want the same run. The second waits, and finds it done.
        with FileLock(run.folder.with_name(f"{run.name}.lock")):
            if not run.has_output():
                execute(run, threads)
    except Exception as error:
        sys.stdout.flush()
        traceback.print_exc()
        cause = " ".join(str(error).split())
        print(f"{type(error).__name__}: {cause}", file=sys.stderr, flush=True)
        raise SystemExit(1) from None


def execute(run: Run, threads: int) -> None:
    if failed := [member.name for member in run.members if not member.has_output()]:
        raise InputError(f"it needs {', '.join(failed)}, which failed")
    os.environ["OMP_NUM_THREADS"] = str(threads)
    if torch := sys.modules.get("torch"):
        torch.set_num_threads(threads)
    include_packages(run.packages)
    results = _join_folds(run) if run.joins_folds else _train_or_load(run, threads)
    identity = {key: getattr(run, key) for key in _IDENTITY}
    write_record(run.record_path, identity | origin() | {"config": run.config} | results)


def _train_or_load(run: Run, threads: int) -> RunRecord:
    is_function = bool(run.model and find_function(run.model))
    clock = clock_for(threads, may_wait=is_function or run.wants_gpu)
    caching: AbstractContextManager[Any] = nullcontext()
    results: RunRecord = {"cost": {}}
    if run.trains:
        from korcoref.compare.runs.training import train_run

        resolver, caching, results = train_run(run, clock)
    elif run.model:
        analyser, system = load_system(run.model)
        resolver = Resolver(analyser, system)
        reads = {"setting": analyser.setting, "file_layers": analyser.file_layers}
        results |= {"is_function": is_function, "analyser": reads}
    else:
        description = describe(run.config)
        resolver = Resolver(description.analyser, Sieve.from_settings(description.settings))
    if not is_function:  # A function is shown the corpus and nothing else. This also warms up.
        results["example"] = [[m.span for m in c] for c in resolver(example_document()).clusters]
    # One prediction serves both ways of scoring, so that `--singletons` trains nothing again.
    resolver = replace(resolver, singletons=True)
    with caching:
        for split in run.corpus.scored_splits:
            predicted, speed = timed(clock, resolver, run.corpus.documents(split))
            results |= _scores(run, split, predicted)
    # A trained run has measured its own speed, without the cache.
    results["cost"] = speed | results["cost"] | {"peak_megabytes": peak_megabytes()}
    results["cost"]["threads"] = threads
    return results


def _join_folds(run: Run) -> RunRecord:
    """Scores all the folds' predictions together. Costs are the means."""
    records = [record for fold in run.members if (record := fold.record())]
    costs: dict[str, Any] = {}
    for key, first in records[0]["cost"].items():
        values = [record["cost"].get(key) for record in records]
        costs[key] = first if isinstance(first, str) else None if None in values else fmean(values)
    predicted = [document for fold in run.members for document in read(fold.predictions())]
    curves = [curve for record in records for curve in record["curves"]]
    results = {"cost": costs, "curves": curves, "example": records[0]["example"]}
    return results | _scores(run, "test", predicted)


def _scores(run: Run, split: str, predicted: list[Document]) -> RunRecord:
    write(predicted, run.predictions(split))
    return score_both_ways(split, list(zip(run.corpus.documents(split), predicted, strict=True)))


def _exit_with_parent() -> None:
    """A run left behind by a killed sweep would write into the folder of the resumed one."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)

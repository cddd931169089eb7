"""Doing the runs that are missing, several at a time. A failed run stops no other."""

from __future__ import annotations

import multiprocessing
import os
import sys
from collections.abc import Iterable
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess
from typing import Any

from tqdm import tqdm

from korcoref.runs.plan import Run


def missing_runs(runs: Iterable[Run]) -> list[Run]:
    """In order, each once. An ensemble comes after its members, and needs their weights too."""
    missing: dict[str, Run] = {}
    for run in runs:
        if run.record() is None:
            absent = (member for member in run.members if not member.has_weights())
            missing |= {each.name: each for each in (*absent, run)}
    return list(missing.values())


def run_all(runs: list[Run], jobs: int, threads: int | None = None) -> dict[str, str]:
    """Returns why each failed run failed, by its name."""
    threads = threads or max(1, (os.cpu_count() or 1) // jobs)
    context = _context()
    waiting, failures = list(runs), dict[str, str]()
    running: dict[Any, tuple[Run, BaseProcess]] = {}
    with tqdm(total=len(runs), unit="run", disable=None) as progress:
        while waiting or running:
            unfinished = {run.name for run in (*waiting, *(run for run, _ in running.values()))}
            ready = (run for run in waiting if unfinished.isdisjoint(m.name for m in run.members))
            if len(running) < jobs and (run := next(ready, None)):
                waiting.remove(run)
                process = context.Process(target=_work, args=(run, threads))
                process.start()
                running[process.sentinel] = run, process
                progress.set_postfix_str(", ".join(run.name for run, _ in running.values()))
                continue
            run, process = running.pop(wait(list(running))[0])
            process.join()
            if process.exitcode == 0 and (record := run.record()):
                outcome = f"dev CoNLL F1 {100 * record['dev']['head']['conll']:.1f}"
            else:
                failures[run.name] = _cause(run, process.exitcode)
                outcome = f"failed: {failures[run.name]} (see {run.log_path})"
            progress.update()
            done = len(runs) - len(waiting) - len(running)
            tqdm.write(f"[{done}/{len(runs)}] {run.name}: {outcome}", file=sys.stderr)
    return failures


def _context() -> Any:
    if "forkserver" not in multiprocessing.get_all_start_methods():
        return multiprocessing.get_context("spawn")
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["korcoref.runs.preload"])
    return context


def _work(run: Run, threads: int) -> None:
    from korcoref.runs.worker import main

    main(run, threads)


def _cause(run: Run, status: int | None) -> str:
    if status and status < 0:
        return f"killed by signal {-status}"
    lines = (
        run.log_path.read_text("utf-8", "replace").splitlines() if run.log_path.is_file() else []
    )
    return lines[-1] if lines else "it could not start; is AllenNLP installed (korcoref setup)?"

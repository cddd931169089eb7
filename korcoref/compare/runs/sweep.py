"""Doing the runs that are missing, several at a time. A failed run stops no other."""

from __future__ import annotations

import multiprocessing
import os
import sys
from collections.abc import Iterable, Iterator
from multiprocessing.connection import wait
from typing import Any, Protocol

from tqdm import tqdm

from korcoref.compare.runs.run import Run


def missing_runs(runs: Iterable[Run]) -> list[Run]:
    """In order, each once. A run comes after its members, and needs more than their records."""

    def with_members(run: Run) -> Iterator[Run]:
        for member in run.members:
            if not member.has_output():
                yield from with_members(member)
        yield run

    missing = (each for run in runs if run.record() is None for each in with_members(run))
    return list({run.name: run for run in missing}.values())


class Launcher(Protocol):
    slots: int
    """How many runs it does at a time."""

    def start(self, run: Run) -> Any:
        """Returns a handle."""

    def wait(self, handles: list[Any]) -> tuple[Any, str | None]:
        """One that has ended and, if its process died, of what."""


class ProcessLauncher:
    def __init__(self, jobs: int, threads: int | None, trains: bool) -> None:
        self.slots = jobs
        self._preload = ["korcoref.compare.runs.training"] * trains + [
            "korcoref.compare.runs.preload"
        ]
        self._threads = threads or max(1, (os.cpu_count() or 1) // jobs)

    def start(self, run: Run) -> Any:
        process = _context(run, self._preload).Process(target=_work, args=(run, self._threads))
        process.start()
        return process

    def wait(self, handles: list[Any]) -> tuple[Any, str | None]:
        by_sentinel = {process.sentinel: process for process in handles}
        process = by_sentinel[wait(list(by_sentinel))[0]]
        process.join()
        return process, f"killed by signal {-process.exitcode}" if process.exitcode < 0 else None


def run_all(runs: list[Run], launcher: Launcher) -> dict[str, str]:
    """Returns why each failed run failed, by its name."""
    waiting, failures = list(runs), dict[str, str]()
    running: dict[Any, Run] = {}
    with tqdm(total=len(runs), unit="run", disable=None) as progress:
        while waiting or running:
            unfinished = {run.name for run in (*waiting, *running.values())}
            ready = (run for run in waiting if unfinished.isdisjoint(m.name for m in run.members))
            if len(running) < launcher.slots and (run := next(ready, None)):
                waiting.remove(run)
                running[launcher.start(run)] = run
                progress.set_postfix_str(", ".join(run.name for run in running.values()))
                continue
            handle, death = launcher.wait(list(running))
            run = running.pop(handle)
            if not death and run.has_output() and (record := run.record()):
                dev = record.get("dev")  # Test scores wait for the report.
                outcome = f"dev CoNLL F1 {100 * dev['head']['conll']:.1f}" if dev else "done"
            else:
                failures[run.name] = death or _last_words(run)
                outcome = f"failed: {failures[run.name]} (see {run.log_path})"
            progress.update()
            done = len(runs) - len(waiting) - len(running)
            tqdm.write(f"[{done}/{len(runs)}] {run.name}: {outcome}", file=sys.stderr)
    return failures


def _context(run: Run, preload: list[str]) -> Any:
    # A library may start CUDA as it is imported, and a process forked after that cannot use it.
    if run.wants_gpu or "forkserver" not in multiprocessing.get_all_start_methods():
        return multiprocessing.get_context("spawn")
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(preload)
    return context


def _work(run: Run, threads: int) -> None:
    from korcoref.compare.runs.worker import main

    main(run, threads)


def _last_words(run: Run) -> str:
    lines = (
        run.log_path.read_text("utf-8", "replace").splitlines() if run.log_path.is_file() else []
    )
    return (
        lines[-1] if lines else "it could not start; check the installation with `korcoref setup`"
    )

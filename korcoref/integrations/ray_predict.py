"""`korcoref predict --ray`: parts of the input as Ray tasks, and their results in order."""

from __future__ import annotations

import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from korcoref.core.errors import InputError
from korcoref.core.grouping import groups
from korcoref.document import Document
from korcoref.integrations.journal import Journal, Part, from_part, to_part
from korcoref.integrations.ray_cluster import RETRIES, connected
from korcoref.predict.batches import Job, Outcome
from korcoref.predict.loading import SIEVES, find_function, model_names
from korcoref.predict.resolver import Resolver
from korcoref.saved.loading import open_saved
from korcoref.systems.registry import include_packages

_PART_CHARACTERS = 10_000
_PART_DOCUMENTS = 64


class RayPrediction:
    """A context in which `start` gives the transform. The journal goes when it ends normally."""

    def __init__(self, job: Job, address: str, output: str) -> None:
        self._job, self._address, self._output = job, address, output
        self._journal: Journal | None = None
        self._stack = ExitStack()
        self._reused = 0

    def __enter__(self) -> RayPrediction:
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        self._stack.close()
        if kind is None and self._journal:
            self._journal.remove()
        if self._reused:
            print(f"{self._reused} documents were done by an earlier run.", file=sys.stderr)

    def start(self) -> Callable[[Iterable[Document]], Iterator[Outcome]]:
        include_packages(self._job.include_package)
        if self._job.model not in SIEVES and not find_function(self._job.model):
            with open_saved(self._job.model):
                pass  # Its notice, or why it cannot be opened, comes before any cluster starts.
        if self._job.model not in model_names():
            self._job = replace(self._job, model=str(Path(self._job.model).resolve()))
        output = Path(self._output)
        if self._output != "-" and (output.is_file() or not output.exists()):
            self._journal = Journal(output, self._job)
        self._ray = self._stack.enter_context(connected(self._address))
        gpus = int(self._job.device.startswith("cuda"))
        if gpus > self._ray.cluster_resources().get("GPU", 0):
            raise InputError(f"the device is {self._job.device!r}, and the cluster has no GPU")
        options = {"num_cpus": 1, "num_gpus": gpus, "max_retries": RETRIES, "max_calls": 0}
        self._task = self._ray.remote(**options)(_predict)
        return self._run

    def _run(self, documents: Iterable[Document]) -> Iterator[Outcome]:
        waiting: deque[tuple[list[Document], str, Any]] = deque()
        for part in groups(documents, lambda d: len(d.text), _PART_CHARACTERS, _PART_DOCUMENTS):
            name = self._journal.name(part) if self._journal else ""
            done = self._journal.get(name) if self._journal else None
            waiting.append((part, name, done or self._task.remote(self._job, part)))
            # Enough to keep every core busy, and no more: the input may not fit in memory.
            while len(waiting) > 2 * self._ray.cluster_resources().get("CPU", 1):
                yield from self._finish(*waiting.popleft())
        while waiting:
            yield from self._finish(*waiting.popleft())

    def _finish(self, documents: list[Document], name: str, result: Any) -> list[Outcome]:
        if isinstance(result, list):
            self._reused += len(documents)
            return from_part(documents, result)
        try:
            result = self._ray.get(result)
        except self._ray.exceptions.RayError as error:
            cause = str(error).strip().splitlines()[-1]
            raise InputError(
                f"Ray failed from the document {documents[0].id!r} on: {cause}"
            ) from None
        if isinstance(result, InputError):
            raise result
        if self._journal:
            self._journal.put(name, result)
        return from_part(documents, result)


def _predict(job: Job, documents: list[Document]) -> Part | InputError:
    try:
        return to_part(list(job.run(_resolver(job), documents)))
    except InputError as error:
        return error


@lru_cache(maxsize=1)
def _resolver(job: Job) -> Resolver:
    """A worker keeps its model between tasks."""
    return job.load()

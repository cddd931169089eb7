"""`korcoref compare --ray`: each run as a Ray task, on a file system that all nodes share."""

from __future__ import annotations

import os
from contextlib import suppress
from typing import Any

from korcoref.compare.runs.run import Run
from korcoref.integrations.ray_cluster import RETRIES


class RayLauncher:
    """A `Launcher`. A run whose worker dies starts again, from its last checkpoint."""

    def __init__(self, ray: Any, threads: int) -> None:
        resources = ray.cluster_resources()
        self._ray, self._gpus = ray, int(resources.get("GPU", 0) >= 1)
        self._threads = min(threads, max(int(resources.get("CPU", 1)), 1))
        self.slots = max(int(resources.get("CPU", 1)) // self._threads, 1)
        # One call a process: a run takes over its process's output and seeds.
        self._task = ray.remote(num_cpus=self._threads, max_calls=1, max_retries=RETRIES)(_work)

    def start(self, run: Run) -> Any:
        variables = {k: v for k, v in os.environ.items() if k.startswith("KORCOREF_")}
        task = self._task.options(num_gpus=self._gpus * run.wants_gpu)
        return task.remote(run, self._threads, os.getcwd(), variables)

    def wait(self, handles: list[Any]) -> tuple[Any, str | None]:
        (handle,), _ = self._ray.wait(handles)
        try:
            self._ray.get(handle)
        except self._ray.exceptions.RayError as error:
            return handle, str(error).strip().splitlines()[-1]
        return handle, None


def _work(run: Run, threads: int, folder: str, variables: dict[str, str]) -> None:
    os.chdir(folder)
    os.environ.update(variables)
    from korcoref.compare.runs.worker import main

    with suppress(SystemExit):  # The run's log says why. Ray would take it for a crash.
        main(run, threads)

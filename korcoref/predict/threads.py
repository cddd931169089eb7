"""Threads on a machine that other processes use too."""

from __future__ import annotations

import os
import sys

# Between two operations OpenMP's threads spin, by default for milliseconds. Beside another process
# each then holds the core that its partner needs. The first is for GNU's, the second for LLVM's
# and Intel's.
_SHORT_WAITS = {"GOMP_SPINCOUNT": "1000", "KMP_BLOCKTIME": "0"}
_inherits_threads = False
_MOST_BY_DEFAULT = 4  # Python's lock, which a fifth of the work holds, lets no more gain much.


def default_threads() -> int:
    """For ONNX Runtime. Schedulers such as Ray give a process its share by OMP_NUM_THREADS."""
    if (share := os.environ.get("OMP_NUM_THREADS", "")).isdecimal() and int(share):
        return int(share)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, _MOST_BY_DEFAULT)


def prepare_threads(count: int | None) -> None:
    """Call this before torch is imported: OpenMP reads its settings only then."""
    if "torch" not in sys.modules and not {"OMP_WAIT_POLICY", *_SHORT_WAITS} & os.environ.keys():
        os.environ.update(_SHORT_WAITS)
    import torch

    if count and not _inherits_threads:
        torch.set_num_threads(count)


def _after_fork() -> None:
    """OpenMP's threads do not survive a fork, and the child would wait for them for ever."""
    global _inherits_threads
    if torch := sys.modules.get("torch"):
        _inherits_threads = True
        torch.set_num_threads(1)


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_after_fork)

"""Readings of a GPU that this process uses. Nothing here imports torch or starts CUDA."""

from __future__ import annotations

import sys
from typing import Any


def wait_for(device: str) -> None:
    """A GPU works on after a call has returned, so a clock is read only after this."""
    if cuda := _in_use(device):
        cuda.synchronize(device)


def usage(device: str) -> dict[str, Any]:
    """Its name, and the most that this process's tensors have held on it. Empty for a CPU."""
    if not (cuda := _in_use(device)):
        return {}
    return {
        "gpu": cuda.get_device_name(device),
        "gpu_peak_megabytes": round(cuda.max_memory_allocated(device) / 2**20),
    }


def _in_use(device: str) -> Any:
    torch = sys.modules.get("torch") if device.startswith("cuda") else None
    return torch.cuda if torch and torch.cuda.is_initialized() else None

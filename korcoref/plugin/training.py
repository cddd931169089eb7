"""Training from a config held in memory, for sweeps."""

import json
from pathlib import Path
from typing import Any

from allennlp.commands.train import train_model
from allennlp.common import Params

from korcoref.plugin.models import CorefModel
from korcoref.systems.neural import gpu


def train(config: dict[str, Any], folder: Path, recover: bool) -> CorefModel:
    """The model with its best epoch's weights. `folder` also gets its archive."""
    model: CorefModel = train_model(
        Params(config),
        folder,
        recover=recover,
        force=not recover,
        file_friendly_logging=True,
        return_model=True,
    )
    model.eval()
    return model


def gpu_usage(model: CorefModel, folder: Path) -> dict[str, Any]:
    """AllenNLP resets the GPU's peak as each epoch starts, and keeps the earlier ones itself."""
    if usage := gpu.usage(str(next(model.parameters()).device)):
        metrics = json.loads((folder / "metrics.json").read_bytes())
        earlier = round(metrics.get("peak_gpu_0_memory_MB", 0))
        usage["gpu_peak_megabytes"] = max(usage["gpu_peak_megabytes"], earlier)
    return usage

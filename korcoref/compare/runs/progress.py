"""How training went, counted in updates. AllenNLP counts only epochs."""

from __future__ import annotations

import json
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path
from statistics import median
from typing import Any

from torch.optim.optimizer import register_optimizer_step_post_hook

from korcoref.compare.runs.costs import Clock
from korcoref.core.storage import write_text

_EPOCHS = "metrics_epoch_*.json"
_PACE = "pace.json"


@contextmanager
def measuring_pace(folder: Path, clock: Clock) -> Iterator[None]:
    """The pace goes to a file, since a run that resumes after its last epoch makes no update."""

    def epochs() -> set[tuple[Path, int]]:
        return {(path, path.stat().st_mtime_ns) for path in folder.glob(_EPOCHS)}

    before, moments = epochs(), list[float]()
    with register_optimizer_step_post_hook(lambda *_: moments.append(clock())):
        yield
    if done := epochs() - before:
        gaps = [later - earlier for earlier, later in pairwise(moments)]
        seconds = round(median(gaps), 4) if gaps else None  # The median leaves out pauses for dev.
        measured = {"updates_per_epoch": len(moments) / len(done), "seconds_per_update": seconds}
        write_text(folder / _PACE, json.dumps(measured))


def pace(folder: Path) -> dict[str, float]:
    return json.loads((folder / _PACE).read_bytes()) if (folder / _PACE).is_file() else {}


def dev_curve(folder: Path, budget_in_epochs: int) -> dict[str, Any] | None:
    """CoNLL F1 on dev after each epoch, by the updates made until then."""
    epochs = [json.loads(path.read_bytes()) for path in folder.glob(_EPOCHS)]
    scores = {e["epoch"] + 1: e["validation_conll"] for e in epochs if "validation_conll" in e}
    if not scores or not (per_epoch := pace(folder).get("updates_per_epoch")):
        return None
    return {
        "updates": [round(epoch * per_epoch) for epoch in sorted(scores)],
        "conll": [round(scores[epoch], 4) for epoch in sorted(scores)],
        "stopped_early": len(epochs) < budget_in_epochs,
    }

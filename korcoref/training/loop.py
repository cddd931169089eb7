"""The training loop: a linear schedule, a progress bar, and a checkpoint to resume from."""

from __future__ import annotations

import math
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn
from tqdm import tqdm

from korcoref.core.errors import InputError, require_positive
from korcoref.core.storage import replacing

_WARM_UP = 0.06
_SECONDS_A_CHECKPOINT = 300
_REPORTS = 4


@dataclass(frozen=True)
class Recipe:
    updates: int
    batch_morphemes: int
    learning_rate: float
    encoder_learning_rate: float
    minutes: float | None = None
    """The schedule runs to its end in `updates` or in this time, whichever is less."""
    seed: int = 1

    def __post_init__(self) -> None:
        require_positive(
            **{
                name: value
                for name, value in vars(self).items()
                if name != "seed" and value is not None
            }
        )


def fit(
    network: nn.Module,
    batches: Iterator[Any],
    loss_of: Callable[[Any], Tensor],
    recipe: Recipe,
    checkpoint: Path,
    report: Callable[[int], None] = lambda updates: None,
) -> int:
    """Returns the number of updates. `report` is called a few times on the way."""
    optimizer = _optimizer(network, recipe)
    device, done = next(network.parameters()).device.type, {"updates": 0, "seconds": 0.0}
    if checkpoint.is_file():
        saved = torch.load(checkpoint, map_location="cpu", weights_only=True)
        network.load_state_dict(saved["network"])
        optimizer.load_state_dict(saved["optimizer"])
        done = saved["done"]
    updates, started, saved_at = int(done["updates"]), time.monotonic(), time.monotonic()
    reported = 0
    with tqdm(total=100, desc="training", bar_format="{l_bar}{bar}| {remaining}{postfix}") as bar:
        for batch in islice(batches, updates, None):
            seconds = done["seconds"] + time.monotonic() - started
            progress = max(
                (updates + 0.5) / recipe.updates, seconds / 60 / (recipe.minutes or math.inf)
            )
            if progress >= 1:
                break
            if reported < (reported := int(progress * _REPORTS)):
                report(updates)
            for group in optimizer.param_groups:
                group["lr"] = group["peak"] * min(progress / _WARM_UP, 1) * (1 - progress)
            with torch.autocast(device, torch.bfloat16, enabled=device == "cuda"):
                network.train()
                loss = loss_of(batch) * 100 / recipe.batch_morphemes
            loss.backward()
            nn.utils.clip_grad_norm_([w for g in optimizer.param_groups for w in g["params"]], 1.0)
            optimizer.step()
            optimizer.zero_grad()
            updates += 1
            if (percent := int(100 * progress)) > bar.n:
                if not loss.isfinite():
                    raise InputError("the loss is no longer finite; use a lower learning rate")
                bar.set_postfix_str(f"update {updates}, loss {loss.item():.2f}", refresh=False)
                bar.update(percent - bar.n)
            if time.monotonic() - saved_at > _SECONDS_A_CHECKPOINT:
                state = {"network": network.state_dict(), "optimizer": optimizer.state_dict()}
                with replacing(checkpoint) as scratch:
                    torch.save(state | {"done": {"updates": updates, "seconds": seconds}}, scratch)
                saved_at = time.monotonic()
        bar.update(100 - bar.n)
    network.eval()
    return updates


def _optimizer(network: nn.Module, recipe: Recipe) -> torch.optim.Optimizer:
    groups: dict[tuple[float, float], list[nn.Parameter]] = {}
    for name, weight in network.named_parameters():
        if weight.requires_grad:
            is_encoders = "encoder" in name.split(".")
            rate = recipe.encoder_learning_rate if is_encoders else recipe.learning_rate
            groups.setdefault((rate, 0.01 * (weight.dim() > 1)), []).append(weight)
    return torch.optim.AdamW(
        [{"params": w, "peak": rate, "weight_decay": decay} for (rate, decay), w in groups.items()],
        betas=(0.9, 0.98),
        fused=True,
    )

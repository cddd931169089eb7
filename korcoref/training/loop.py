"""The training loop: a linear schedule, a progress bar, and a checkpoint to resume from."""

from __future__ import annotations

import hashlib
import math
import time
from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass, field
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
        if self.seed < 0:
            raise InputError(f"seed is {self.seed}; use a whole number from 0 up")


@dataclass
class Done:
    """What a checkpoint holds besides the weights and the optimizer."""

    updates: int = 0
    seconds: float = 0.0
    reports: list[Any] = field(default_factory=list)


def digest(values: object) -> str:
    """Names a checkpoint after all that it depends on, so that no other run resumes from it."""
    return hashlib.sha256(ascii(values).encode()).hexdigest()[:16]


def fit(
    network: nn.Module,
    batches: Iterator[Any],
    loss_of: Callable[[Any], Tensor],
    recipe: Recipe,
    checkpoint: Path,
    report: Callable[[int], Any] = lambda updates: None,
) -> Done:
    """`report` is called with the number of updates after each quarter of the schedule."""
    checkpoint.parent.mkdir(parents=True, exist_ok=True)  # Fail now if it cannot be written.
    optimizer = _optimizer(network, recipe)
    device, done = next(network.parameters()).device.type, Done()
    if checkpoint.is_file():
        saved = torch.load(checkpoint, map_location="cpu", weights_only=True)
        network.load_state_dict(saved["network"])
        optimizer.load_state_dict(saved["optimizer"])
        torch.set_rng_state(saved["random"])
        done = Done(**saved["done"])
    started, saved_at = time.monotonic() - done.seconds, time.monotonic()
    with tqdm(total=100, desc="training", bar_format="{l_bar}{bar}| {remaining}{postfix}") as bar:
        for batch in islice(batches, done.updates, None):
            done.seconds = time.monotonic() - started
            by_time = done.seconds / 60 / (recipe.minutes or math.inf)
            progress = max((done.updates + 0.5) / recipe.updates, by_time)
            if progress >= 1:
                break
            if len(done.reports) < int(progress * _REPORTS):
                done.reports.append(report(done.updates))
            for group in optimizer.param_groups:
                group["lr"] = group["peak"] * min(progress / _WARM_UP, 1) * (1 - progress)
            with torch.autocast(device, torch.bfloat16, enabled=device == "cuda"):
                network.train()
                loss = loss_of(batch) * 100 / recipe.batch_morphemes
            loss.backward()
            nn.utils.clip_grad_norm_([w for g in optimizer.param_groups for w in g["params"]], 1.0)
            optimizer.step()
            optimizer.zero_grad()
            done.updates += 1
            if (percent := int(100 * progress)) > bar.n:
                if not loss.isfinite():
                    raise InputError("the loss is no longer finite; use a lower learning rate")
                bar.set_postfix_str(f"update {done.updates}, loss {loss.item():.2f}", refresh=False)
                bar.update(percent - bar.n)
            if time.monotonic() - saved_at > _SECONDS_A_CHECKPOINT:
                state = {
                    "network": network.state_dict(),
                    "optimizer": optimizer.state_dict(),
                    "random": torch.get_rng_state(),
                    "done": asdict(done),
                }
                with replacing(checkpoint) as scratch:
                    torch.save(state, scratch)
                saved_at = time.monotonic()
        bar.update(100 - bar.n)
    network.eval()
    done.reports.append(report(done.updates))
    return done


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

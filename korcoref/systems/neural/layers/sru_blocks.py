"""The SRU on a CPU: time is cut into blocks, and all blocks of both directions step together."""

from __future__ import annotations

import math
from typing import Any

import numpy as np
import torch
from torch import Tensor


class BlockedSru(torch.autograd.Function):
    """What `sru.scanned` computes, with its gradient written out."""

    @staticmethod
    def forward(ctx: Any, gates: Tensor, highway: Tensor) -> Tensor:
        layout = _Layout(len(gates))
        blocked, (passed,) = layout.enter(gates, 3), layout.enter(highway, 1)
        torch.from_numpy(blocked[1:]).sigmoid_()
        candidate, forget, reset = blocked
        state = candidate - forget * candidate
        _recur(forget, state, 1)
        squashed = np.tanh(state)
        change = squashed - passed
        change *= reset
        state -= candidate
        ctx.saved = layout, forget, reset, state, squashed, change
        passed += change
        return layout.leave(passed[None])

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor, Tensor]:
        layout, forget, reset, remembered, squashed, change = ctx.saved
        (by_highway,) = layout.enter(gradients[0], 1)
        by_highway[layout.padding] = 0
        by_candidate, by_forget, by_reset = by_gates = np.empty((3, *reset.shape), reset.dtype)
        by_state = by_highway * reset
        by_highway -= by_state
        np.multiply(by_highway, change, out=by_reset)
        by_state -= by_state * squashed * squashed
        next_forget = np.concatenate([forget[1:], np.roll(forget[:1], -1, axis=1)])
        _recur(next_forget, by_state, -1)
        np.subtract(by_state, by_state * forget, out=by_candidate)
        np.multiply(by_candidate, remembered, out=by_forget)
        return layout.leave(by_gates), layout.leave(by_highway[None])


class _Layout:
    """Between [time, kind * direction * unit] and [kind, step, block, direction, unit], in which
    the second direction's time runs backwards. The last block is filled up with copies."""

    def __init__(self, length: int) -> None:
        steps = math.ceil(math.sqrt(length / 2))  # The fewest calls in `_recur`.
        blocks = math.ceil(length / steps)
        times = np.arange(steps * blocks).reshape(blocks, steps).T
        self.padding = times >= length
        times = np.minimum(times, length - 1)
        self._times = np.stack([times, length - 1 - times], axis=2)
        block, step = np.divmod(np.arange(length), steps)
        places = 2 * (step * blocks + block)
        self._places = np.stack([places, places[::-1] + 1], axis=1)

    def enter(self, tensor: Tensor, kinds: int) -> np.ndarray:
        rows = tensor.detach().numpy().reshape(len(tensor) * kinds * 2, -1)
        columns = np.arange(kinds * 2).reshape(kinds, 1, 1, 2)
        return rows.take(self._times * kinds * 2 + columns, axis=0)

    def leave(self, array: np.ndarray) -> Tensor:
        starts = np.arange(len(array))[:, None] * self._times.size
        rows = array.reshape(-1, array.shape[-1]).take(self._places[:, None] + starts, axis=0)
        return torch.from_numpy(rows).flatten(1)


def _recur(decay: np.ndarray, state: np.ndarray, way: int) -> None:
    """In place, state[t] += decay[t] * state[t - way], over [step, block, ...]."""
    steps = list(zip(decay[::way], state[::way], strict=True))
    carried = np.zeros_like(state[0])
    for own_decay, drive in steps:  # Where each block would end if it started from zero.
        carried *= own_decay
        carried += drive
    ends, totals = list(carried[::way]), decay.prod(axis=0)[::way]
    for total, end, previous in zip(totals[1:], ends[1:], ends, strict=False):
        end += total * previous
    carried = np.roll(carried, way, axis=0)
    carried[::way][0] = 0
    for own_decay, drive in steps:
        drive += own_decay * carried
        carried = drive

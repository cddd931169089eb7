"""torch's GRU with a quicker CPU path: its own spends most of each step in autograd.

benchmarks/gru.py measures the gain.
"""

from __future__ import annotations

from typing import Any

import numpy as np
import torch
from scipy.special import expit
from torch import Tensor, nn


class Gru(nn.GRU):
    """One bidirectional layer over one sequence, with the weights and results of `nn.GRU`."""

    def __init__(self, input_size: int, size: int) -> None:
        super().__init__(input_size, size, bidirectional=True)

    def forward(self, sequence: Tensor) -> Tensor:  # type: ignore[override]
        if sequence.device.type != "cpu" or torch.is_autocast_enabled("cpu"):
            return super().forward(sequence)[0]
        input_weights, weights, input_biases, biases = (
            torch.stack([getattr(self, f"{name}_l0"), getattr(self, f"{name}_l0_reverse")])
            for name in ("weight_ih", "weight_hh", "bias_ih", "bias_hh")
        )
        drives = (
            torch.stack([sequence, sequence.flip(0)]) @ input_weights.mT + input_biases[:, None]
        )
        states = _Recurrence.apply(drives.transpose(0, 1), weights, biases)  # [length, 2, size]
        return torch.cat([states[:, 0], states[:, 1].flip(0)], dim=1)


class _Recurrence(torch.autograd.Function):
    """Both directions at once. Gates are in torch's order: reset, update, new."""

    @staticmethod
    def forward(ctx: Any, *tensors: Tensor) -> Tensor:
        drives, weights, biases = (tensor.detach().contiguous().numpy() for tensor in tensors)
        length, size = len(drives), weights.shape[2]
        drives, biases = drives.reshape(length, 2, 3, size), biases.reshape(2, 3, size)
        states = np.zeros((length + 1, 2, size), drives.dtype)
        fed_back, gates = np.empty_like(drives), np.empty_like(drives)
        for drive, back, gate, state, following in zip(
            drives, fed_back, gates, states, states[1:], strict=False
        ):
            np.add((weights @ state[:, :, None]).reshape(2, 3, size), biases, out=back)
            expit(drive[:, :2] + back[:, :2], out=gate[:, :2])
            new = np.tanh(drive[:, 2] + gate[:, 0] * back[:, 2], out=gate[:, 2])
            np.add(new, gate[:, 1] * (state - new), out=following)
        ctx.saved = weights, states[:-1], gates, fed_back[:, :, 2]
        return torch.from_numpy(states[1:].copy())

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor, ...]:
        weights, previous, gates, fed_to_new = ctx.saved
        reset, update, new = gates.transpose(2, 0, 1, 3)
        # How each step's state moves with what each gate is given.
        by_new = (1 - update) * (1 - new**2)
        by_update = (previous - new) * update * (1 - update)
        by_reset = by_new * fed_to_new * reset * (1 - reset)
        by_drive = np.stack([by_reset, by_update, by_new], axis=2)
        by_back = np.stack([by_reset, by_update, by_new * reset], axis=2)
        totals = gradients[0].numpy().copy()  # [length, 2, size]
        for step in range(len(totals) - 1, 0, -1):
            through_gates = (by_back[step] * totals[step][:, None]).reshape(2, 1, -1) @ weights
            totals[step - 1] += totals[step] * update[step] + through_gates[:, 0]
        drives, backs = (
            torch.from_numpy(x * totals[:, :, None]).flatten(2) for x in (by_drive, by_back)
        )
        return (
            drives,
            backs.permute(1, 2, 0) @ torch.from_numpy(previous).transpose(0, 1),
            backs.sum(0),
        )

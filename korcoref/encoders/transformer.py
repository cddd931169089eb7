"""Running a transformer over any number of subtokens."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import Any

import numpy as np
import torch
from torch import Tensor

from korcoref.core.grouping import groups
from korcoref.encoders.windows import Framer

Run = Callable[[Sequence[Tensor]], list[list[Tensor]]]
"""From windows to, for each, the states of some layers."""
_CPU_PIECES_A_CALL, _GPU_PIECES_A_CALL = 1, 8192


class WindowReader(Framer):
    """Joins what a transformer makes of a text's windows."""

    def read(self, run: Run, texts: Sequence[np.ndarray]) -> list[list[Tensor]]:
        """For the pieces of each text, one [pieces, width] tensor for each of `run`'s layers."""
        frames = [(number, frame) for number, ids in enumerate(texts) for frame in self.frames(ids)]
        kept: list[list[list[Tensor]]] = [[] for _ in texts]
        results = run([torch.from_numpy(frame.ids) for _, frame in frames])
        for (number, frame), states in zip(frames, results, strict=True):
            kept[number].append([state[frame.kept] for state in states])
        return [[torch.cat(layer) for layer in zip(*parts, strict=True)] for parts in kept]


def plain_run(transformer: Any, layers: Sequence[int]) -> Run:
    """Any model of transformers. A CPU gets one window a call. A GPU would then mostly wait for
    Python, so it gets a text's windows together: they are of one length, and need no padding."""

    def call(windows: list[Tensor]) -> list[list[Tensor]]:
        ids = torch.stack(windows).to(transformer.device, non_blocking=True)
        states = transformer(input_ids=ids, output_hidden_states=True).hidden_states
        return [list(layer) for layer in zip(*(states[n].float() for n in layers), strict=True)]

    def run(windows: Sequence[Tensor]) -> list[list[Tensor]]:
        enough = _CPU_PIECES_A_CALL if transformer.device.type == "cpu" else _GPU_PIECES_A_CALL
        calls = (same for _, equal in groupby(windows, len) for same in groups(equal, len, enough))
        return [states for same in calls for states in call(same)]

    return run

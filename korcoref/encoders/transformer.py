"""Running a transformer over any number of subtokens."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import Any

import torch
from tokenizers import Tokenizer
from torch import Tensor

from korcoref.core.grouping import groups
from korcoref.encoders.windows import plan_windows

Run = Callable[[Sequence[Tensor]], list[list[Tensor]]]
"""From windows to, for each, the states of some layers."""
_CPU_PIECES_A_CALL, _GPU_PIECES_A_CALL = 1, 8192


class WindowReader:
    """Cuts texts into overlapping windows, and joins what a transformer makes of them."""

    def __init__(self, tokenizer: Tokenizer, size: int, overlap: int) -> None:
        probe = tokenizer.encode("a")
        inside = [i for i, special in enumerate(probe.special_tokens_mask) if not special]
        self._opening = torch.tensor(probe.ids[: inside[0]], dtype=torch.long)
        self._closing = torch.tensor(probe.ids[inside[-1] + 1 :], dtype=torch.long)
        self._size = size - len(self._opening) - len(self._closing)
        self.overlap = min(overlap, self._size // 2)

    def __repr__(self) -> str:
        return f"WindowReader({self._size}, {self.overlap})"

    def framed(self, piece_ids: Tensor) -> Tensor:
        """The start of a text, as one window."""
        return torch.cat([self._opening, piece_ids[: self._size], self._closing])

    def read(self, run: Run, texts: Sequence[Tensor]) -> list[list[Tensor]]:
        """For the pieces of each text, one [pieces, width] tensor for each of `run`'s layers."""
        windows = [
            (number, window, self.framed(ids[window.start : window.end]))
            for number, ids in enumerate(texts)
            for window in plan_windows(len(ids), self._size, self.overlap)
        ]
        kept: list[list[list[Tensor]]] = [[] for _ in texts]
        results = run([ids for _, _, ids in windows])
        for (number, window, _), states in zip(windows, results, strict=True):
            shift = len(self._opening) - window.start
            rows = slice(window.keep_start + shift, window.keep_end + shift)
            kept[number].append([state[rows] for state in states])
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

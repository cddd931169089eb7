"""Running a transformer over any number of subtokens."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import torch
from tokenizers import Tokenizer
from torch import Tensor

from korcoref.grouping import groups
from korcoref.nn.windows import plan_windows

Run = Callable[[Sequence[Tensor]], list[list[Tensor]]]
"""From windows to, for each, the states of some layers."""
_PIECES_A_CALL = 384  # Enough to be worth loading the weights; much more leaves the CPU's cache.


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
        for call in groups(windows, lambda entry: len(entry[2]), _PIECES_A_CALL):
            results = run([ids for _, _, ids in call])
            for (number, window, _), states in zip(call, results, strict=True):
                shift = len(self._opening) - window.start
                rows = slice(window.keep_start + shift, window.keep_end + shift)
                kept[number].append([state[rows] for state in states])
        return [[torch.cat(layer) for layer in zip(*parts, strict=True)] for parts in kept]


def one_at_a_time(transformer: Any, layers: Sequence[int]) -> Run:
    """Any model of transformers, a window a call, so that no result depends on the others."""

    def run(ids: Tensor) -> list[Tensor]:
        output = transformer(input_ids=ids[None].to(transformer.device), output_hidden_states=True)
        return [output.hidden_states[layer][0].float() for layer in layers]

    return lambda windows: [run(ids) for ids in windows]

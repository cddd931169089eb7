"""Running a transformer over any number of subtokens."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import torch
from tokenizers import Tokenizer
from torch import Tensor

from korcoref.nn.windows import plan_windows


class WindowReader:
    """Feeds a transformer one window a call, so that no result depends on a batch's others."""

    def __init__(self, tokenizer: Tokenizer, size: int, overlap: int) -> None:
        probe = tokenizer.encode("a")
        inside = [i for i, special in enumerate(probe.special_tokens_mask) if not special]
        self._opening = torch.tensor(probe.ids[: inside[0]], dtype=torch.long)
        self._closing = torch.tensor(probe.ids[inside[-1] + 1 :], dtype=torch.long)
        self._size = size - len(self._opening) - len(self._closing)
        self._overlap = min(overlap, self._size // 2)

    def __repr__(self) -> str:
        return f"WindowReader({self._size}, {self._overlap})"

    def read(self, transformer: Any, piece_ids: Tensor, layers: Sequence[int]) -> list[Tensor]:
        """One [pieces, width] tensor for each of `layers`."""
        kept: list[list[Tensor]] = [[] for _ in layers]
        for window in plan_windows(len(piece_ids), self._size, self._overlap):
            ids = torch.cat([self._opening, piece_ids[window.start : window.end], self._closing])
            states = transformer(
                input_ids=ids[None].to(transformer.device), output_hidden_states=True
            ).hidden_states
            shift = len(self._opening) - window.start
            for parts, layer in zip(kept, layers, strict=True):
                parts.append(states[layer][0, window.keep_start + shift : window.keep_end + shift])
        return [torch.cat(parts) for parts in kept]

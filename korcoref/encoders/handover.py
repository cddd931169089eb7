"""Encoding the overlap of two segments once."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

import torch
from torch import Tensor

from korcoref.encoders.pieces import Pieces


class Encoded(NamedTuple):
    pieces: Pieces
    states: list[Tensor]
    """One [pieces, width] tensor for each layer."""


def continue_from(
    previous: Encoded,
    shared_morphemes: int,
    pieces: Pieces,
    context: int,
    encode: Callable[[Tensor], list[Tensor]],
) -> list[Tensor]:
    """The states of a segment that starts with the last morphemes of `previous`. Only `context`
    of their pieces are read again, as where two windows meet."""
    if not shared_morphemes:
        return encode(pieces.ids)
    offset = int(previous.pieces.first[-1] - pieces.first[shared_morphemes - 1])
    shared = previous.pieces.ids[max(offset, 0) :]
    # A segment that starts inside a word may be split into other pieces.
    if offset < 0 or len(shared) <= context or not torch.equal(shared, pieces.ids[: len(shared)]):
        return encode(pieces.ids)
    restart, margin = len(shared) - context, context // 2
    return [
        torch.cat([old[offset : offset + restart + margin], new[margin:]])
        for old, new in zip(previous.states, encode(pieces.ids[restart:]), strict=True)
    ]

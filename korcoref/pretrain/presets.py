"""The sizes that `korcoref pretrain` offers."""

from __future__ import annotations

from typing import NamedTuple


class Preset(NamedTuple):
    layers: int
    width: int
    heads: int
    vocabulary_size: int
    length: int
    """Subtokens in an example, and the most that the encoder will ever read at once."""
    batch_size: int
    steps: int
    learning_rate: float


PRESETS = {
    # The sizes are the paper's. It does not give its schedule, so that is BERT's.
    "paper": Preset(12, 768, 12, 30_349, 512, 256, 1_000_000, 1e-4),
    "small": Preset(3, 128, 4, 4_000, 48, 24, 3_000, 2e-3),
    "tiny": Preset(2, 64, 2, 400, 32, 8, 20, 2e-3),
}
FURTHER_LEARNING_RATE = 5e-5

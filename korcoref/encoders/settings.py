"""The keys of `model.network.encoder`."""

from __future__ import annotations

from typing import Annotated, Literal

from pydantic import Field

from korcoref.core.settings import Settings, Size

EMBEDDED_FOLDER = "encoder"


class EncoderSettings(Settings):
    name: str
    revision: str | None = None
    """A commit, branch or tag on the hub. By default the pinned commit, else the main branch."""
    layers: Annotated[tuple[int, ...], Field(min_length=1)] | None = None
    """Whose outputs are mixed; -1 is the top. By default, the one two thirds of the way up."""
    fine_tune: bool = False
    adapter_rank: Size | None = None
    """Tune it by LoRA of this rank. A trained model then holds the changes alone."""
    adapter_layers: Size | None = None
    """How many layers LoRA tunes, from the top. By default all."""
    embed: bool | None = None
    """Whether a trained model holds the encoder. By default, if fine-tuned or from a folder."""
    cache: bool = True
    input: Literal["surface", "morph_pos"] | None = None
    """By default, what the encoder records, else `surface`."""
    window: Annotated[int, Field(ge=8)] = 512
    overlap: Size = 64
    gradient_checkpointing: bool = False

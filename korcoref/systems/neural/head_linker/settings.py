"""The keys of `model.network` for a head linker."""

from __future__ import annotations

from typing import Annotated

from pydantic import Field

from korcoref.core.settings import Share, Size
from korcoref.systems.neural.head_linker.decoding import Decoding
from korcoref.systems.neural.network import NetworkSettings

ATTENTION_HEADS = 8


class HeadLinkerSettings(NetworkSettings):
    size: Annotated[int, Field(gt=0, multiple_of=ATTENTION_HEADS)]
    """Of the vector of a morpheme, a mention and a predicate."""
    pair_size: Annotated[int, Field(ge=2)]
    layers: Size
    """Of attention among the mentions and predicates."""
    heads_per_morpheme: Share = 0.25
    least_mention: Share = 0.003
    """A head that is less likely than this to be a mention is dropped."""
    decoding: Decoding = Decoding()

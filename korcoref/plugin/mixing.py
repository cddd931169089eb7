"""Which training documents are read, and how often: a share of a corpus, and corpora by weight."""

import hashlib
import math
from collections.abc import Sequence
from typing import Annotated, TypeVar

from pydantic import Field

from korcoref.core.settings import Settings
from korcoref.document import Document

T = TypeVar("T")


class Source(Settings):
    weight: Annotated[float, Field(ge=0.01, le=100)] = 1.0
    """How often each of its documents is drawn, relative to those of the other sources."""
    marker: str | None = None
    """Tells the network whose conventions the labels follow."""


def take_share(documents: Sequence[Document], share: float) -> list[Document]:
    """Chosen by their texts alone, so that a smaller share is part of a larger one in every run."""

    def lot(number: int) -> bytes:
        return hashlib.sha256(documents[number].text.encode("utf-8", "surrogatepass")).digest()

    chosen = sorted(range(len(documents)), key=lot)[: max(1, round(share * len(documents)))]
    return [documents[number] for number in sorted(chosen)]


def repeat(items: Sequence[T], times: float) -> list[T]:
    """With 1.5, every item once and every second one twice."""
    return [items[math.floor(n / times)] for n in range(round(times * len(items)))]

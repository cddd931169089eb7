"""What the LangChain and LlamaIndex components share."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from korcoref.document.chunks import Chunk, check_sizes
from korcoref.document.rewriting import Options
from korcoref.predict.resolver import Resolver, load


@dataclass(frozen=True)
class Chunker:
    model: str | Resolver
    size: int
    overlap: int
    threshold: float | None

    def __post_init__(self) -> None:
        check_sizes(self.size, self.overlap)
        Options(threshold=self.threshold)

    @cached_property
    def _resolver(self) -> Resolver:
        return self.model if isinstance(self.model, Resolver) else load(self.model)

    def __call__(self, texts: Sequence[str]) -> Iterator[list[Chunk]]:
        for document in self._resolver.stream(texts):
            yield document.chunks(self.size, self.overlap, threshold=self.threshold)


def entities_as_text(chunk: Chunk) -> str:
    """Many vector stores refuse a list as metadata."""
    return "; ".join(chunk.entities)

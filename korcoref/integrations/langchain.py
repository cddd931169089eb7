"""Chunks that stand alone, for LangChain. Needs the extra `langchain`."""

from __future__ import annotations

from collections.abc import Sequence
from copy import deepcopy
from typing import Any

from langchain_core.documents import BaseDocumentTransformer, Document

from korcoref.integrations.chunking import Chunker, entities_as_text
from korcoref.predict.loading import DEFAULT_MODEL
from korcoref.predict.resolver import Resolver


class CoreferenceSplitter(BaseDocumentTransformer):
    """Splits as `Document.chunks` does. `model` is a name, a path or a loaded resolver."""

    def __init__(
        self,
        model: str | Resolver = DEFAULT_MODEL,
        *,
        size: int = 500,
        overlap: int = 0,
        threshold: float | None = None,
    ) -> None:
        self._chunker = Chunker(model, size, overlap, threshold)

    def transform_documents(self, documents: Sequence[Document], **kwargs: Any) -> list[Document]:
        """Chunks with their source's metadata, and `start_index`, `end_index` and `entities`."""
        sources = list(documents)
        found = self._chunker([source.page_content for source in sources])
        return [
            Document(
                page_content=chunk.text,
                metadata={
                    **deepcopy(source.metadata),
                    "start_index": chunk.start,
                    "end_index": chunk.end,
                    "entities": entities_as_text(chunk),
                },
            )
            for source, chunks in zip(sources, found, strict=True)
            for chunk in chunks
        ]

    split_documents = transform_documents  # As LangChain's own splitters call it.

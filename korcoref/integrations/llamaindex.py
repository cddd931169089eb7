"""Chunks that stand alone, for LlamaIndex. Needs the extra `llamaindex`."""

from __future__ import annotations

from collections.abc import Sequence
from copy import deepcopy
from functools import lru_cache
from itertools import pairwise
from typing import Any

from llama_index.core.node_parser.node_utils import build_nodes_from_splits
from llama_index.core.schema import BaseNode, MetadataMode, NodeRelationship, TransformComponent

from korcoref.document.chunks import Chunk
from korcoref.integrations.chunking import Chunker, entities_as_text
from korcoref.predict.loading import DEFAULT_MODEL

# LlamaIndex hashes and pickles a component, so the loaded model is kept outside it.
_chunker = lru_cache(maxsize=2)(Chunker)


class CoreferenceSplitter(TransformComponent):
    """Splits as `Document.chunks` does. `model` is a name or a path."""

    model: str = DEFAULT_MODEL
    size: int = 500
    overlap: int = 0
    threshold: float | None = None

    @classmethod
    def class_name(cls) -> str:
        return "CoreferenceSplitter"

    def __call__(self, nodes: Sequence[BaseNode], **kwargs: Any) -> list[BaseNode]:
        """Chunks with their source's metadata and `entities`, and their place in the source."""
        chunker = _chunker(self.model, self.size, self.overlap, self.threshold)
        found = chunker([node.get_content(MetadataMode.NONE) for node in nodes])
        return [part for pair in zip(nodes, found, strict=True) for part in _as_nodes(*pair)]


def _as_nodes(source: BaseNode, chunks: Sequence[Chunk]) -> list[BaseNode]:
    nodes = build_nodes_from_splits([chunk.text for chunk in chunks], source)
    for node, chunk in zip(nodes, chunks, strict=True):
        node.metadata = {**deepcopy(source.metadata), "entities": entities_as_text(chunk)}
        node.start_char_idx, node.end_char_idx = chunk.start, chunk.end
        node.embedding = None  # The source's is that of another text.
        if source.source_node:  # The source is itself a part of a document.
            node.relationships[NodeRelationship.SOURCE] = source.source_node
    for earlier, later in pairwise(nodes):
        earlier.relationships[NodeRelationship.NEXT] = later.as_related_node_info()
        later.relationships[NodeRelationship.PREVIOUS] = earlier.as_related_node_info()
    return list(nodes)

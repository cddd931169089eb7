"""A document as plain JSON values: what a line of `jsonl` holds."""

from __future__ import annotations

from typing import Any

from korcoref.core.document import PlainDocument
from korcoref.core.values import Mention

Record = dict[str, Any]

# One key for all further annotation leaves every plain name free for the user's own keys.
LAYERS_KEY = "korcoref_layers"
_LAYERS = ("sentences", "tokens", "morphemes", "dependencies", "entities", "speakers")


def to_record(document: PlainDocument) -> Record:
    record: Record = {"id": document.id, "text": document.text}
    if document.annotated:
        record["clusters"] = [[_mention_record(m) for m in c] for c in document.clusters]
    for key, value in document.extra.items():
        if key not in record or (key == "id" and str(value) == document.id):
            record[key] = value
    layers = {name: [list(item) for item in getattr(document, name)] for name in _LAYERS}
    if any(layers.values()):
        record[LAYERS_KEY] = {name: items for name, items in layers.items() if items}
    return record


def _mention_record(mention: Mention) -> Record:
    keys = ("start", "end", "text", "head", "antecedent", "confidence", "reason")
    values = ((key, getattr(mention, key)) for key in keys)
    return {k: list(v) if isinstance(v, tuple) else v for k, v in values if v is not None}

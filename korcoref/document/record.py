"""A document as plain JSON values: what a line of `jsonl` holds."""

from __future__ import annotations

from typing import Any

from korcoref.core.document import PlainDocument
from korcoref.core.values import DroppedSubject, Mention

Record = dict[str, Any]

# One key for all further annotation leaves every plain name free for the user's own keys.
LAYERS_KEY = "korcoref_layers"
MENTION_KEYS = ("start", "end", "text", "head", "antecedent", "confidence", "reason")
_LAYERS = ("sentences", "tokens", "morphemes", "dependencies", "entities", "speakers")


def to_record(document: PlainDocument) -> Record:
    record: Record = {"id": document.id, "text": document.text}
    if document.annotated:
        record["clusters"] = [[_mention_record(m) for m in c] for c in document.clusters]
    if document.subjects_annotated:
        record["dropped_subjects"] = [_subject_record(s) for s in document.dropped_subjects]
    for key, value in document.extra.items():
        if key not in record or (key == "id" and str(value) == document.id):
            record[key] = value
    layers = {name: [list(item) for item in getattr(document, name)] for name in _LAYERS}
    if any(layers.values()):
        record[LAYERS_KEY] = {name: items for name, items in layers.items() if items}
    return record


def _mention_record(mention: Mention) -> Record:
    values = ((key, getattr(mention, key)) for key in MENTION_KEYS)
    return {k: list(v) if isinstance(v, tuple) else v for k, v in values if v is not None}


def _subject_record(subject: DroppedSubject) -> Record:
    record: Record = {
        "predicate": _mention_record(subject.predicate),
        "antecedent": _mention_record(subject.antecedent),
    }
    return record if subject.confidence is None else record | {"confidence": subject.confidence}

"""korcoref's own format: a JSON object a line, with character offsets."""

from __future__ import annotations

from itertools import pairwise
from typing import Any

from korcoref.core.errors import InputError
from korcoref.core.values import (
    Dependency,
    DroppedSubject,
    Labelled,
    Mention,
    Morpheme,
    Span,
    Token,
)
from korcoref.document import Document
from korcoref.document.record import LAYERS_KEY, to_record
from korcoref.formats.offsets import refit
from korcoref.formats.records import Record, dump_record, expect, get, row

_LAYERS: dict[str, tuple[Any, tuple[type, ...]]] = {
    "sentences": (lambda start, end: (start, end), ()),
    "tokens": (Token, (str,)),
    "morphemes": (Morpheme, (str, str)),
    "dependencies": (Dependency, (int, str)),
    "entities": (Labelled, (str,)),
    "speakers": (Labelled, (str,)),
}
_RESERVED = ("id", "text", "clusters", "dropped_subjects", LAYERS_KEY)
_UNORDERED = ("entities", "speakers")


def parse(record: Record, default_id: str) -> Document:
    text = get(record, "text", str)
    extra = {k: v for k, v in record.items() if k not in _RESERVED}
    given_id = record.get("id")
    if not isinstance(given_id, str | None):
        extra["id"] = given_id  # Written back with its JSON type.
    layers = get(record, LAYERS_KEY, dict, {})
    parsed: dict[str, Any] = {n: _parse_layer(n, get(layers, n, list, []), text) for n in _LAYERS}
    document = Document(
        text, default_id if given_id is None else str(given_id), extra=extra, **parsed
    )
    if any(not -1 <= word.head < len(document.dependencies) for word in document.dependencies):
        raise InputError("the head of a dependency is not the index of a word")
    if record.get("dropped_subjects") is not None:
        subjects = get(record, "dropped_subjects", list)
        document = document.with_dropped_subjects(_parse_subject(s, text) for s in subjects)
    if record.get("clusters") is None:
        return document
    clusters = [
        [_parse_mention(mention) for mention in expect(cluster, list, "a cluster")]
        for cluster in get(record, "clusters", list)
    ]
    return document.with_clusters(refit(text, clusters))


def dump(document: Document, index: int = 0) -> str:
    return dump_record(to_record(document))


def _parse_layer(name: str, rows: list[Any], text: str) -> tuple[Any, ...]:
    build, kinds = _LAYERS[name]
    items = tuple(build(*row(item, f"an entry of {name!r}", int, int, *kinds)) for item in rows)
    if any(not 0 <= item[0] <= item[1] <= len(text) for item in items):
        raise InputError(f"an entry of {name!r} lies outside the text")
    if name not in _UNORDERED and any(b[1] < a[0] for a, b in pairwise(items)):
        raise InputError(f"{name!r} are not in the order of the text")
    return items


def _parse_subject(value: Any, text: str) -> DroppedSubject:
    entry = expect(value, dict, "a dropped subject")
    spans = [_parse_mention(entry.get(key)) for key in ("predicate", "antecedent")]
    ((predicate, antecedent),) = refit(text, [spans])
    return DroppedSubject(predicate, antecedent, _confidence(entry))


def _confidence(record: Record) -> float | None:
    confidence = record.get("confidence")
    if not isinstance(confidence, int | float | None):
        raise InputError(f"'confidence' must be a number, not {repr(confidence)[:40]}")
    return confidence


def _parse_mention(value: Any) -> Mention:
    if isinstance(value, list):
        start, end = row(value, "a mention", int, int)
        return Mention(start, end, "")
    start, end = get(expect(value, dict, "a mention"), "start", int), get(value, "end", int)
    return Mention(
        start,
        end,
        get(value, "text", str, ""),
        head=_optional_span(value, "head"),
        antecedent=_optional_span(value, "antecedent"),
        confidence=_confidence(value),
        reason=get(value, "reason", str, "") or None,
    )


def _optional_span(record: Record, key: str) -> Span | None:
    if record.get(key) is None:
        return None
    start, end = row(record[key], repr(key), int, int)
    return start, end

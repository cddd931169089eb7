"""korcoref's own format: a JSON object a line, with character offsets."""

from __future__ import annotations

from collections.abc import Container
from itertools import chain, count, pairwise
from typing import Any

from korcoref.core.errors import InputError
from korcoref.core.values import (
    Dependency,
    DroppedSubject,
    Labelled,
    Mention,
    Morpheme,
    Source,
    Span,
    Token,
)
from korcoref.document import Document
from korcoref.document.record import LAYERS_KEY, MENTION_KEYS, to_record
from korcoref.formats.losses import Losses, count_unread
from korcoref.formats.offsets import refit, refuse_token_offsets
from korcoref.formats.records import Record, dump_record, expect, get, row

_LAYERS: dict[str, tuple[Any, tuple[type, ...]]] = {
    "sentences": (lambda start, end: (start, end), ()),
    "tokens": (Token, (str,)),
    "morphemes": (Morpheme, (str, str)),
    "dependencies": (Dependency, (int, str)),
    "entities": (Labelled, (str,)),
    "speakers": (Labelled, (str,)),
}
_RESERVED = ("id", "text", "clusters", LAYERS_KEY)
_SUBJECTS = "dropped_subjects"
_UNORDERED = ("entities", "speakers")


def parse(
    record: Record, default_id: str, text_key: str | None = None, losses: Losses | None = None
) -> Document:
    extra = {k: v for k, v in record.items() if k not in _RESERVED}
    if text_key in (None, "text"):
        text = get(record, "text", str)
    else:
        text = "" if record.get(text_key, 0) is None else get(record, text_key, str)
        if record.get("text", text) != text:
            extra[free_name("text", record)] = record["text"]
    given_id = record.get("id")
    if not isinstance(given_id, str | None):
        extra["id"] = given_id  # Written back with its JSON type.
    layers = get(record, LAYERS_KEY, dict, {})
    if losses is not None:
        count_unread(layers, (*_LAYERS, "conllu", _SUBJECTS), losses)
    parsed: dict[str, Any] = {n: _parse_layer(n, get(layers, n, list, []), text) for n in _LAYERS}
    if lines := get(layers, "conllu", list, []):
        parsed["source"] = Source("conllu", tuple(expect(x, str, "a CoNLL-U line") for x in lines))
    subjects = _parse_subjects((layers if _SUBJECTS in layers else record).get(_SUBJECTS), text)
    if subjects is not None and _SUBJECTS not in layers:
        del extra[_SUBJECTS]
    elif subjects is None and record.get(_SUBJECTS) and losses is not None:
        losses[f"line(s) whose {_SUBJECTS!r} are not spans of the text, passed through unread"] += 1
    document = Document(
        text, default_id if given_id is None else str(given_id), extra=extra, **parsed
    )
    if any(not -1 <= word.head < len(document.dependencies) for word in document.dependencies):
        raise InputError("the head of a dependency is not the index of a word")
    if subjects is not None:
        document = document.with_dropped_subjects(subjects)
    if record.get("clusters") is None:
        return document
    clusters = [
        [_parse_mention(mention) for mention in expect(cluster, list, "a cluster")]
        for cluster in get(record, "clusters", list)
    ]
    if losses is not None:
        _count_details(record["clusters"], losses)
    refuse_token_offsets(text, [mention for cluster in clusters for mention in cluster], extra)
    return document.with_clusters(refit(text, clusters))


def dump(document: Document, index: int = 0) -> str:
    record, layers = to_record(document), Record()
    if document.subjects_annotated and _SUBJECTS in document.extra:  # The user's key stays theirs.
        layers[_SUBJECTS], record[_SUBJECTS] = record[_SUBJECTS], document.extra[_SUBJECTS]
    if document.source and document.source.format == "conllu":
        layers["conllu"] = document.source.lines  # Its ids are what CorefUD's scorer aligns by.
    if layers:
        record[LAYERS_KEY] = record.get(LAYERS_KEY, {}) | layers
    return dump_record(record)


def free_name(name: str, taken: Container[str]) -> str:
    """`name`, or else the first of `name_2`, `name_3`, ... that is not taken."""
    return next(x for n in count(1) if (x := f"{name}_{n}" if n > 1 else name) not in taken)


def rename_taken(extra: Record, also: tuple[str, ...] = ()) -> Record:
    """The user's keys, with a number on those that would be lost under one of ours."""
    ours = (*_RESERVED, _SUBJECTS, *also)
    return {free_name(k, {*ours, *extra}) if k in ours else k: v for k, v in extra.items()}


def _parse_layer(name: str, rows: list[Any], text: str) -> tuple[Any, ...]:
    build, kinds = _LAYERS[name]
    items = tuple(build(*row(item, f"an entry of {name!r}", int, int, *kinds)) for item in rows)
    if any(not 0 <= item[0] <= item[1] <= len(text) for item in items):
        raise InputError(f"an entry of {name!r} lies outside the text")
    if name not in _UNORDERED and any(b[1] < a[0] for a, b in pairwise(items)):
        raise InputError(f"{name!r} are not in the order of the text")
    return items


def _parse_subjects(value: Any, text: str) -> list[DroppedSubject] | None:
    """None for anything else: in older files the key is the user's own."""
    try:
        return [_parse_subject(entry, text) for entry in expect(value, list, _SUBJECTS)]
    except InputError:
        return None


def _parse_subject(value: Any, text: str) -> DroppedSubject:
    entry = expect(value, dict, "a dropped subject")
    spans = [_parse_mention(entry.get(key)) for key in ("predicate", "antecedent")]
    ((predicate, antecedent),) = refit(text, [spans])
    if entry.keys() - {"predicate", "antecedent", "confidence"}:
        raise InputError("further keys would be lost")
    Document(text).with_clusters([[predicate, antecedent]])  # Checks both against the text.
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


def _count_details(clusters: list[list[Any]], losses: Losses) -> None:
    for mention in chain.from_iterable(clusters):
        if isinstance(mention, list):
            losses["mention(s) lost the items after their start and end"] += len(mention) > 2
        else:
            unread = (key for key in mention if key not in MENTION_KEYS)
            losses.update(f"mention(s) lost their key {key[:40]!r}" for key in unread)


def _optional_span(record: Record, key: str) -> Span | None:
    if record.get(key) is None:
        return None
    start, end = row(record[key], repr(key), int, int)
    return start, end

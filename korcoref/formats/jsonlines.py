"""The e2e-coref format: sentences of tokens, and inclusive token spans over the document."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from korcoref.core.errors import InputError
from korcoref.core.values import Labelled, Source
from korcoref.document import Document
from korcoref.formats.decoding import Line
from korcoref.formats.records import Located, Record, dump_record, expect, get, read_records, row
from korcoref.formats.tokens import (
    Tokenised,
    document_from_tokens,
    span_of_tokens,
    speakers_of_tokens,
)

LOG_HEADING = re.compile(r"document : (\S.*)")
_ECMT_ENTITY_TYPES = ("PER", "LOC", "ORG", "EVT", "TIME", "OTHER")
_READ_KEYS = {"doc_key", "sentences", "clusters", "speakers", "ner", "spacing"}
# Token-indexed, so only written back. ECMT's `entities` holds the answer and is never read.
_CARRIED_KEYS = {"entities", "constituents", "start_times", "end_times", "video_npy_files"}


def parse(record: Record, default_id: str) -> Document:
    sentences = _token_lists(get(record, "sentences", list), "sentences")
    count = sum(map(len, sentences))
    if any(not token for sentence in sentences for token in sentence):
        raise InputError("a token is empty")
    spacing = [expect(gap, str, "a gap") for gap in get(record, "spacing", list, [])] or None
    speakers = [n for s in _token_lists(get(record, "speakers", list, []), "speakers") for n in s]
    if (spacing and len(spacing) != count + 1) or (speakers and len(speakers) != count):
        raise InputError(f"'spacing' or 'speakers' does not fit the {count} tokens")
    key = record.get("doc_key")
    document = document_from_tokens(default_id if key is None else str(key), sentences, spacing)
    document = replace(
        document,
        speakers=speakers_of_tokens(document, speakers) if speakers else (),
        entities=tuple(_entity(document, span) for span in get(record, "ner", list, [])),
        extra={k: v for k, v in record.items() if k not in _READ_KEYS | _CARRIED_KEYS},
        source=Source("jsonlines", (json.dumps(record),)),
    )
    if record.get("clusters") is None:
        return document
    return document.with_clusters(
        [
            span_of_tokens(document, *row(m, "a mention", int, int))
            for m in expect(c, list, "a cluster")
        ]
        for c in get(record, "clusters", list)
    )


def read_log(lines: Iterator[Line]) -> Iterator[Located]:
    """ECMT's `dev_conll.log`: a `document : KEY` line before each indented object."""
    blocks: list[tuple[str, list[Line]]] = []
    for line in lines:
        if heading := LOG_HEADING.fullmatch(line.content()):
            blocks.append((heading[1].strip(), []))
        elif blocks:
            blocks[-1][1].append(line)
    for key, block in blocks:
        for number, record in read_records(iter(block)):
            yield number, record if isinstance(record, InputError) else {**record, "doc_key": key}


def dump(document: Document, index: int = 0) -> str:
    view = Tokenised.of(document)
    if document.source and document.source.format == "jsonlines":
        record = json.loads(document.source.lines[0])
    else:
        record = _new_record(view)
    record["doc_key"] = document.id
    if document.annotated:
        record["clusters"] = [[list(span) for span in cluster] for cluster in view.clusters()]
    return dump_record(record)


def carried_keys(source: Source) -> list[str]:
    record = json.loads(source.lines[0])
    return [f"the token-indexed key {key!r}" for key in sorted(_CARRIED_KEYS) if record.get(key)]


def _new_record(view: Tokenised) -> Record:
    document, speakers = view.document, view.speakers()
    record: Record = {
        "doc_key": document.id,
        "sentences": [[view.tokens[i].form for i in sentence] for sentence in view.sentences],
        "speakers": [[speakers[i] for i in sentence] for sentence in view.sentences],
    }
    if document.entities:
        record["ner"] = [list(entity) for entity in view.labels(document.entities)]
    if spacing := view.unusual_spacing():
        record["spacing"] = spacing
    return record | {k: v for k, v in document.extra.items() if k not in _READ_KEYS}


def _token_lists(value: list[Any], name: str) -> list[list[str]]:
    return [
        [
            expect(token, str, f"a token of {name!r}")
            for token in expect(s, list, f"each of {name!r}")
        ]
        for s in value
    ]


def _entity(document: Document, value: Any) -> Labelled:
    first, last = row(value, "a 'ner' span", int, int)
    kind = value[2] if len(value) > 2 else "OTHER"
    if type(kind) is int and 0 <= kind < len(_ECMT_ENTITY_TYPES):
        kind = _ECMT_ENTITY_TYPES[kind]
    return Labelled(*span_of_tokens(document, first, last), str(kind))

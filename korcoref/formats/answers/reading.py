"""A file of answers: a JSON object a line, with the document's `id` and the model's `answer`."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from korcoref.core.errors import InputError, located
from korcoref.document import Document
from korcoref.formats.answers.aligning import COUNTS, align_answer
from korcoref.formats.decoding import read_lines
from korcoref.formats.records import Record, read_records

_ANSWER_KEYS = ("answer", "response", "output", "completion")


def is_answers_file(path: str | Path, encoding: str | None = None) -> bool:
    """By its first record that tells. Standard input and folders never are."""
    if not Path(path).is_file() or not {".json", ".jsonl"} & set(Path(str(path).lower()).suffixes):
        return False
    try:
        records = (record for _, record in _records(Path(path), encoding))
        record = next((r for r in records if r.get("clusters") != []), {})
    except InputError:
        return False
    return _answer_key(record) is not None


def read_answers(
    path: str | Path, gold: Iterable[Document], encoding: str | None = None
) -> tuple[list[Document], dict[str, int]]:
    """The answers as clusters in the gold's texts, and the sums of their `COUNTS`.

    Of the gold, only ids and texts are read. Answers without ids are in the gold's order.
    """
    sources = list(gold)
    by_id = {source.id: source for source in sources}
    documents, counts = [], Counter[str]()
    with located(str(path)):
        records = list(_records(Path(path), encoding))
        for position, (line, record) in enumerate(records):
            with located(line=line):
                if (key := _answer_key(record)) is None:
                    raise InputError(f"no 'answer' key (found: {', '.join(record)[:100]})")
                if (name := record.get("id")) not in (None, ""):
                    source = by_id.get(str(name))
                elif len(records) == len(sources):
                    source = sources[position]
                else:
                    raise InputError(
                        f"answers without ids pair by position, but the gold has {len(sources)} "
                        f"documents and this file has {len(records)}"
                    )
                if source is None:  # Scoring says what becomes of an unknown id.
                    documents.append(Document("", str(name)))
                    continue
                if not isinstance(answer := record[key], str):
                    answer = json.dumps(answer, ensure_ascii=False)
                clusters, found = align_answer(source.text, answer)
                documents.append(Document(source.text, source.id).with_clusters(clusters))
                counts.update(found)
    return documents, {name: counts[name] for name in COUNTS}


def _records(path: Path, encoding: str | None) -> Iterator[tuple[int, Record]]:
    with path.open("rb") as stream:
        for line, record in read_records(read_lines(stream, encoding)):
            if isinstance(record, InputError):
                raise record.at(line=line)
            yield line, record


def _answer_key(record: Record) -> str | None:
    """Clusters with offsets make it a document, whose other keys are the user's."""
    clusters = record.get("clusters")
    if not isinstance(clusters, list):
        return next((key for key in record if key.lower() in _ANSWER_KEYS), None)
    mentions = [m for cluster in clusters if isinstance(cluster, list) for m in cluster]
    return "clusters" if all(isinstance(m, str) for m in mentions) else None

"""The finished parts of a prediction, kept beside its output so that a killed job resumes."""

from __future__ import annotations

import hashlib
import inspect
import json
import shutil
from collections.abc import Sequence
from pathlib import Path

from korcoref import __version__
from korcoref.core.errors import UnusableDocumentError
from korcoref.core.storage import write_text
from korcoref.document import Document
from korcoref.formats import jsonl
from korcoref.predict.batches import Job, Outcome
from korcoref.predict.loading import model_stamp
from korcoref.systems.registry import find_registered

Part = list[dict[str, object] | str]
"""For each document, its text and clusters as a `jsonl` record, or why it has none."""


class Journal:
    """A part is found by its documents, model and options, so a stale one is never used."""

    def __init__(self, output: Path, job: Job) -> None:
        self._folder = output.with_name(f"{output.name}.parts")
        self._job = repr([__version__, job, model_stamp(job.model), _code_stamp(job.model)])

    def name(self, documents: Sequence[Document]) -> str:
        content = json.dumps([self._job, *map(Document.to_dict, documents)])
        return hashlib.sha256(content.encode()).hexdigest()[:32]

    def get(self, name: str) -> Part | None:
        try:
            part: Part = json.loads((self._folder / f"{name}.json").read_bytes())
        except (OSError, ValueError):
            return None
        return part

    def put(self, name: str, part: Part) -> None:
        write_text(self._folder / f"{name}.json", json.dumps(part))

    def remove(self) -> None:
        shutil.rmtree(self._folder, ignore_errors=True)


def to_part(outcomes: Sequence[Outcome]) -> Part:
    return [_answer(o).to_dict() if isinstance(o, Document) else o.cause for o in outcomes]


def from_part(documents: Sequence[Document], part: Part) -> list[Outcome]:
    return [
        UnusableDocumentError(entry)
        if isinstance(entry, str)
        else _answered(document, jsonl.parse(entry, ""))
        for document, entry in zip(documents, part, strict=True)
    ]


def _answer(result: Document) -> Document:
    return _answered(Document(result.text), result)


def _answered(document: Document, answer: Document) -> Document:
    return document.with_clusters(answer.clusters).with_dropped_subjects(answer.dropped_subjects)


def _code_stamp(model: str) -> object:
    """Of the file that defines a registered function."""
    path = getattr(inspect.getmodule(find_registered(model)), "__file__", None)
    return path and model_stamp(path)

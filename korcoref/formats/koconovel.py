"""KoCoNovel: a folder for each novel, whose `text.jsonl` and `coref.jsonl` pair by line."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest
from pathlib import Path
from typing import Any

from korcoref.core.errors import InputError, located
from korcoref.core.values import Labelled, Mention, Span
from korcoref.document import Document
from korcoref.formats.decoding import read_lines
from korcoref.formats.offsets import refit
from korcoref.formats.records import Located, Record, expect, get, read_records, row

# The corpus spells "omniscent" so.
VERSIONS = ("reader_separate", "reader_overlapped", "omniscent_separate", "omniscent_overlapped")
_CHARACTERS = "characters"


def is_part(path: Path) -> bool:
    return _plain_name(path) in ("text.jsonl", "coref.jsonl")


def find_pair(folder: Path) -> tuple[Path, Path] | None:
    files = {_plain_name(path): path for path in folder.iterdir() if is_part(path)}
    return (files["text.jsonl"], files["coref.jsonl"]) if len(files) == 2 else None


def read(
    folder: Path, version: str = VERSIONS[0], encoding: str | None = None
) -> Iterator[Document | InputError]:
    """Scenes, named by novel and line from 0, because `doc_id` repeats."""
    if not (pair := find_pair(folder)):
        raise InputError("a KoCoNovel novel needs text.jsonl and coref.jsonl in one folder")
    texts, layers = (_records(path, encoding) for path in pair)
    for scene, (text, layer) in enumerate(zip_longest(texts, layers)):
        if text is None or layer is None:
            raise InputError(
                f"text.jsonl has {len(texts)} scenes and coref.jsonl has {len(layers)}; they pair "
                "by line"
            )
        try:
            with located(str(pair[0]), text[0]):
                document = Document(
                    get(_valid(text[1]), "text", str), f"{folder.resolve().name}/{scene}"
                )
            with located(str(pair[1]), layer[0]):
                document = _annotate(document, _valid(layer[1]), version)
        except InputError as error:
            yield error
        else:
            yield document


def join_scenes(name: str, scenes: Sequence[Document]) -> Document:
    """A whole novel, with each character's mentions in one cluster."""
    clusters: defaultdict[str, list[Span]] = defaultdict(list)
    offset = 0
    for scene in scenes:
        for start, end, character in scene.extra[_CHARACTERS]:
            clusters[character].append((offset + start, offset + end))
        offset += len(scene.text) + 1
    return Document("\n".join(s.text for s in scenes), name).with_clusters(clusters.values())


def _plain_name(path: Path) -> str:
    return path.name.lower().removesuffix(".gz")


def _records(path: Path, encoding: str | None) -> list[Located]:
    with located(str(path)), path.open("rb") as stream:
        return list(read_records(read_lines(stream, encoding)))


def _valid(record: Record | InputError) -> Record:
    if isinstance(record, InputError):
        raise record
    return record


def _annotate(document: Document, record: Record, version: str) -> Document:
    listed = (expect(cluster, list, "a cluster") for cluster in get(record, version, list))
    rows = [
        [row(m, "a mention", int, int, str, str) for m in cluster] for cluster in listed if cluster
    ]
    clusters = refit(document.text, [[Mention(*m[:3]) for m in each] for each in rows])
    characters = [
        [*mention.span, "+".join(sorted(given[0][3].split("+")))]
        for cluster, given in zip(clusters, rows, strict=True)
        for mention in cluster
    ]
    document = document.with_clusters(clusters)
    turns = (
        t for group in get(record, "speakers", list, []) for t in expect(group, list, "a turn")
    )
    return replace(
        document,
        speakers=tuple(sorted(_speaker(turn, document.text) for turn in turns)),
        extra={_CHARACTERS: characters},
    )


def _speaker(turn: Any, text: str) -> Labelled:
    start, end, name = row(turn, "a speaker", int, int, str)
    if not 0 <= start <= end <= len(text):
        raise InputError(f"the quotation {start}..{end} lies outside the text")
    return Labelled(start, end, name)

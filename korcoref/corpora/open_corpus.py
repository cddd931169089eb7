"""The `open` corpus: our labels, joined to the outside texts that they were made for."""

from __future__ import annotations

import csv
import hashlib
import re
from collections import defaultdict
from contextlib import suppress
from pathlib import Path

from korcoref.core.errors import InputError, located, require_choice
from korcoref.corpora.download import Manifest, local_copy
from korcoref.document import Document
from korcoref.formats import jsonl
from korcoref.formats.decoding import read_lines
from korcoref.formats.records import Record, read_records

FILES = {
    "train": "train.jsonl",
    "train_extra": "train_extra.jsonl",
    "dev": "dev.jsonl",
    "test": "test.jsonl",
    "unlabelled": "unlabelled.jsonl.gz",
    "unlabelled_extra": "unlabelled_extra.jsonl",
}
REAL = ("wiki", "news", "review", "blog", "tale")
WRITTEN = ("business", "chat", "handbook", "legal", "post", "report", "short", "story", "talk")
_PARTS = {"real": REAL, "written": WRITTEN} | {genre: (genre,) for genre in REAL + WRITTEN}
CHECKOUT = Path(__file__).parents[2] / "corpus" / "open"

_GITHUB = "https://raw.githubusercontent.com"
_WIKIPEDIA = Manifest(
    "open",
    f"{_GITHUB}/97danielj/WordEmbedding/2e427337521cd4747d20efef073b8a885c97fd04",
    "the authors of Korean Wikipedia",
    "CC BY-SA",
)
_BODDARI = Manifest(
    "open",
    f"{_GITHUB}/yiunsr/boddari/9d21b9ef7e70afdd843acb4212ea8250b4c59745",
    "Korean Wikinews, the National Assembly Library, Acorn Publishing and the tales' authors",
    "CC BY, donated or public domain",
)
_PAGE = re.compile(r'^<doc id="(\d+)"[^\n]*\n[^\n]*\n\n(.*?)^</doc>', re.DOTALL | re.MULTILINE)


def load_open(split: str, variant: str = "") -> list[Document]:
    """`variant` is a genre, `real` or `written`."""
    require_choice("the split of open", split, FILES)
    if variant:
        require_choice("the part of open", variant, _PARTS)
    path = _labels(FILES[split])
    records: dict[int, Record] = {}
    with located(str(path)), path.open("rb") as stream:
        for line, record in read_records(read_lines(stream)):
            if isinstance(record, InputError):
                raise record.at(line=line)
            if not variant or record.get("genre") in _PARTS[variant]:
                records[line] = record
    _add_texts([record for record in records.values() if "checksum" in record])
    documents = []
    for line, record in records.items():
        with located(str(path), line):
            documents.append(jsonl.parse(record, str(line)))
    return documents


def checksum(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def _labels(name: str) -> Path:
    path = (local_copy("open", [name]) or CHECKOUT) / name
    if not path.is_file():
        raise InputError(
            "the open corpus is not installed with korcoref. Get korcoref's source, and set "
            f"KORCOREF_DATA to its `corpus` folder, which holds open/{name}"
        )
    return path


def _add_texts(records: list[Record]) -> None:
    by_file: defaultdict[str, list[Record]] = defaultdict(list)
    for record in records:
        by_file[record["origin"]["path"]].append(record)
    for source, place, read in ((_WIKIPEDIA, "page", _pages), (_BODDARI, "row", _rows)):
        paths = [path for path, users in by_file.items() if place in users[0]["origin"]]
        folder = source.locate(paths)
        for path in paths:
            bodies = read(folder / path)
            with located(str(folder / path)):
                for record in by_file[path]:
                    record["text"] = _cut(record, bodies.get(str(record["origin"][place]), ""))


def _cut(record: Record, body: str) -> str:
    start = record["origin"]["start"]
    text = body[start : start + record.pop("length")]
    if checksum(text) != record.pop("checksum"):
        raise InputError(
            f"does not hold the text that {record['id']} was made from. Delete the file, and it "
            "is downloaded again"
        )
    return text


def _pages(path: Path) -> dict[str, str]:
    return dict(_PAGE.findall(path.read_text("utf-8", "replace")))


def _rows(path: Path) -> dict[str, str]:
    with path.open(encoding="utf-8", errors="replace") as file, suppress(csv.Error):
        cells = (row.get("내용") or row.get("body") or "" for row in csv.DictReader(file))
        return {str(number): cell.lstrip() for number, cell in enumerate(cells)}
    return {}

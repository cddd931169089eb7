"""Documents from a file, a folder or a stream, in any format."""

from __future__ import annotations

import io
import sys
import unicodedata
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import cast

from korcoref.core.errors import InputError, require_choice
from korcoref.document import Document
from korcoref.formats import conll, conllu, etri, jsonl, jsonlines, koconovel, nikl, text
from korcoref.formats.decoding import Line, read_lines
from korcoref.formats.detection import detect_family, detect_record
from korcoref.formats.records import Record, read_records

OnError = Callable[[InputError], None]
Results = Iterator[Document | InputError]

_JSON_FORMATS = ("jsonl", "jsonlines", "nikl", "etri")
READABLE = (
    *("text", "conll", "conllu", *_JSON_FORMATS, "koconovel"),
    *(f"koconovel:{version}" for version in koconovel.VERSIONS),
)
_NOT_DATA = (".", "readme", "license", "licence", "__macosx", "thumbs.db", "desktop.ini")


def read(
    path: str | Path, format: str | None = None, on_error: OnError | None = None
) -> Iterator[Document]:
    """`-` is standard input. With `on_error`, a bad document goes to it and reading goes on."""
    if format is not None:
        require_choice("the input format", format, READABLE)
    for result in _read_path(Path(path), format):
        if isinstance(result, Document):
            yield result
        elif on_error:
            on_error(result)
        else:
            raise result


def read_stream(stream: io.BufferedReader, file_name: str, format: str | None = None) -> Results:
    name = unicodedata.normalize(
        "NFC", Path(file_name.removesuffix(".gz").removesuffix(".GZ")).stem
    )
    lines = read_lines(stream)
    family = format
    if family is None:
        family, lines = detect_family(lines, file_name)
    if family in ("text", "conll", "conllu"):
        readers = {"text": text.read, "conll": conll.read, "conllu": conllu.read}
        yield from readers[family](lines, name)
    else:
        yield from _read_json(lines, name, format, is_log=family == "log")


def data_files(folder: Path) -> list[Path]:
    return sorted(p for p in folder.iterdir() if not p.name.lower().startswith(_NOT_DATA))


def _read_path(path: Path, format: str | None) -> Results:
    place = "standard input" if str(path) == "-" else str(path)
    try:
        for result in _open(path, format):
            yield result.at(place) if isinstance(result, InputError) else result
    except InputError as error:
        yield error.at(place)
    except OSError as error:
        yield InputError(f"cannot be read: {error.strerror or error}", place)


def _open(path: Path, format: str | None) -> Results:
    if str(path) == "-":
        if format and format.startswith("koconovel"):
            raise InputError("KoCoNovel is two files; name the novel's folder")
        yield from read_stream(cast(io.BufferedReader, sys.stdin.buffer), "stdin", format)
        return
    wants_novel = format is not None and format.startswith("koconovel")
    folder = path if path.is_dir() else path.parent
    pair = koconovel.find_pair(folder) if format is None or wants_novel else None
    if pair and (path in pair or path == folder):
        yield from koconovel.read(folder, (format or "").partition(":")[2] or koconovel.VERSIONS[0])
    elif path.is_dir():
        for child in data_files(path):
            yield from _read_path(child, format)
    else:
        with path.open("rb") as stream:
            yield from read_stream(stream, path.name, "koconovel" if wants_novel else format)


def _read_json(lines: Iterator[Line], name: str, format: str | None, is_log: bool) -> Results:
    records = jsonlines.read_log(lines) if is_log else read_records(lines)
    for number, (line, record) in enumerate(records, 1):
        try:
            if isinstance(record, InputError):
                raise record
            results = list(_parse(record, format or detect_record(record), name, number))
        except InputError as error:
            results = [error]
        yield from (r.at(line=line) if isinstance(r, InputError) else r for r in results)


def _parse(record: Record, format: str, name: str, number: int) -> Results:
    if format == "jsonl":
        yield jsonl.parse(record, str(number))
    elif format == "jsonlines":
        yield jsonlines.parse(record, str(number))
    elif format == "nikl":
        yield from nikl.parse(record, name)
    elif format == "etri":
        yield etri.parse(record, name if number == 1 else f"{name}-{number}")
    else:
        raise InputError("a KoCoNovel novel needs text.jsonl and coref.jsonl in one folder")

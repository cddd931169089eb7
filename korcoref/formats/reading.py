"""Documents from a file, a folder or a stream, in any format."""

from __future__ import annotations

import io
import sys
import unicodedata
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple, cast

from korcoref.core.errors import InputError, require_choice
from korcoref.document import Document
from korcoref.formats import etri, jsonl, jsonlines, koconovel, label_studio, nikl, text
from korcoref.formats.columns import conll, conllu
from korcoref.formats.decoding import read_lines, require_encoding
from korcoref.formats.detection import detect_family, detect_record
from korcoref.formats.folders import data_files, name_skipped
from korcoref.formats.losses import Losses, counting_losses
from korcoref.formats.records import Record, read_records
from korcoref.formats.tables import delimited, rows, workbook

OnError = Callable[[InputError], None]
Results = Iterator[Document | InputError]

READABLE = (
    *("text", "conll", "conllu", "jsonl", "jsonlines", "nikl", "etri", "label-studio"),
    *(*rows.FORMATS, "koconovel"),
    *(f"koconovel:{version}" for version in koconovel.VERSIONS),
)


class Options(NamedTuple):
    format: str | None = None
    encoding: str | None = None
    text_column: str | None = None


def read(
    path: str | Path,
    format: str | None = None,
    on_error: OnError | None = None,
    *,
    encoding: str | None = None,
    text_column: str | None = None,
) -> Iterator[Document]:
    """The documents of a file, of a folder, or of standard input (`-`).

    Args:
        path: What to read.
        format: By default it is known from the file's opening, or else from its extension.
        on_error: Gets the `InputError` of each bad document, and reading goes on.
        encoding: By default UTF-8, CP949 and UTF-16 are told apart.
        text_column: The column of a table, or the key in `jsonl`, that holds the text.
    """
    if format is not None:
        require_choice("the input format", format, READABLE)
    require_encoding(encoding)
    for result in _read_path(Path(path), Options(format, encoding, text_column)):
        if isinstance(result, Document):
            yield result
        elif on_error:
            on_error(result)
        else:
            raise result


def read_stream(stream: io.BufferedReader, file_name: str, options: Options) -> Results:
    stem = Path(file_name.removesuffix(".gz").removesuffix(".GZ")).stem
    name, family, column = unicodedata.normalize("NFC", stem), options.format, options.text_column
    with counting_losses(file_name) as losses:
        if family == "xlsx" or (not family and workbook.is_workbook(stream, file_name, column)):
            yield from rows.to_documents(workbook.read(stream, column, losses), column, losses)
            return
        lines = read_lines(stream, options.encoding)
        if family is None:
            family, lines = detect_family(lines, file_name, column)
        if family == "text":
            yield from text.read(lines, name)
        elif family == "conll":
            yield from conll.read(lines, name, losses)
        elif family == "conllu":
            yield from conllu.read(lines, name, losses)
        elif family in rows.FORMATS:
            table = delimited.read(lines, family, column, losses)
            yield from rows.to_documents(table, column, losses)
        else:
            records = jsonlines.read_log(lines) if family == "log" else read_records(lines)
            for number, (line, record) in enumerate(records, 1):
                for result in parse_record(record, name, number, options, losses):
                    yield result.at(line=line) if isinstance(result, InputError) else result


def parse_record(
    record: Record | InputError, name: str, number: int, options: Options, losses: Losses
) -> list[Document | InputError]:
    """The documents of a file's `number`th JSON object."""
    if isinstance(record, InputError):
        return [record]
    column = options.text_column
    try:
        match options.format or detect_record(record, column or "text") or "jsonl":
            case "jsonl":
                return [jsonl.parse(record, str(number), column, losses)]
            case "jsonlines":
                return [jsonlines.parse(record, str(number))]
            case "nikl":
                return list(nikl.parse(record, name, losses))
            case "etri":
                return [etri.parse(record, name if number == 1 else f"{name}-{number}", losses)]
            case "label-studio":
                return [label_studio.parse(record, str(number), column or "text", losses)]
    except InputError as error:
        return [error]
    return [InputError("a KoCoNovel novel needs text.jsonl and coref.jsonl in one folder")]


def _read_path(path: Path, options: Options) -> Results:
    place = "standard input" if str(path) == "-" else str(path)
    try:
        for result in _open(path, options):
            yield result.at(place) if isinstance(result, InputError) else result
    except InputError as error:
        yield error.at(place)
    except OSError as error:
        yield InputError(f"cannot be read: {error.strerror or error}", place)


def _open(path: Path, options: Options) -> Results:
    format, _, version = (options.format or "").partition(":")
    if str(path) == "-":
        if format == "koconovel":
            raise InputError("KoCoNovel is two files; name the novel's folder")
        yield from read_stream(cast(io.BufferedReader, sys.stdin.buffer), "stdin", options)
        return
    folder = path if path.is_dir() else path.parent
    # Listing the folder for each of its files would take quadratic time.
    may_be_novel = path == folder or koconovel.is_part(path)
    pair = koconovel.find_pair(folder) if may_be_novel and format in ("", "koconovel") else None
    if path == folder:
        name_skipped(folder, pair or data_files(folder))
    if pair and (path in pair or path == folder):
        yield from koconovel.read(folder, version or koconovel.VERSIONS[0], options.encoding)
    elif path == folder:
        for child in data_files(path):
            yield from _read_path(child, options)
    else:
        with path.open("rb") as stream:
            yield from read_stream(stream, path.name, options)

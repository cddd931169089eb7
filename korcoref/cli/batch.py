"""What `predict` and `convert` share: documents in, documents out, and bad ones reported."""

from __future__ import annotations

import argparse
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

from korcoref.cli import rewriting
from korcoref.cli.output import report_error
from korcoref.core.errors import InputError, require_choice
from korcoref.document import Document

Transform = Callable[[Iterable[Document]], Iterable[Document | InputError]]

_INPUTS = (
    "jsonl, text, csv, tsv, xlsx, jsonlines, conll, conllu, koconovel[:VERSION], nikl, etri or "
    "label-studio"
)
_OUTPUTS = "jsonl, text, csv, tsv, xlsx, jsonlines, conll, conllu, label-studio, html or color"


def add_format_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--from",
        dest="source_format",
        metavar="FORMAT",
        help=f"{_INPUTS} (default: by the file's opening, else by its extension)",
    )


def add_reading_arguments(parser: argparse.ArgumentParser) -> None:
    """`reading_options` gives their values as keywords of `read`."""
    parser.add_argument(
        "--encoding", metavar="NAME", help="the input's, such as cp949 (default: detected)"
    )
    parser.add_argument(
        "--text-column",
        metavar="NAME",
        help="the column of a table, or the key in jsonl, that holds the text (default: text)",
    )


def reading_options(arguments: argparse.Namespace) -> dict[str, Any]:
    return {"encoding": arguments.encoding, "text_column": arguments.text_column}


def add_arguments(parser: argparse.ArgumentParser, needs_target: bool) -> None:
    parser.add_argument(
        "files",
        nargs="*",
        metavar="FILE",
        help="files, folders, CORPUS:SPLIT, or - for standard input (the default)",
    )
    add_format_argument(parser)
    add_reading_arguments(parser)
    default = "" if needs_target else ", else jsonl; color in a terminal"
    parser.add_argument(
        "--to", metavar="FORMAT", help=f"{_OUTPUTS} (default: a table's extension in -o{default})"
    )
    parser.set_defaults(needs_target=needs_target)
    rewriting.add_arguments(parser)
    parser.add_argument(
        "-o", "--output", default="-", metavar="FILE", help="default: standard output"
    )
    parser.add_argument(
        "--answer-errors",
        action="store_true",
        help="in jsonl, answer a bad line with its id and the error, so each line gets one answer",
    )


def process(arguments: argparse.Namespace, prepare: Callable[[], Transform]) -> int:
    """`prepare` is slow, so it is called once the arguments are known to be good."""
    from korcoref.cli.line_by_line import answer, write_answers
    from korcoref.corpora.sources import load_documents
    from korcoref.formats.reading import Options
    from korcoref.formats.writing import config_path, write

    target, rewrites = _checked_target(arguments), rewriting.is_asked_for(arguments)
    if not arguments.files and sys.stdin.isatty():
        print("Reading standard input; end it with Ctrl-D.", file=sys.stderr)
    transform, options, failures = prepare(), reading_options(arguments), 0

    def fail(error: InputError) -> None:
        nonlocal failures
        failures += 1
        report_error(error)

    def finished(document: Document) -> Document:
        return rewriting.rewritten(document, arguments, target) if rewrites else document

    def results() -> Iterator[Document]:
        written = 0
        for source in arguments.files or ["-"]:
            documents = load_documents(source, arguments.source_format, fail, **options)
            for result in transform(documents):
                if isinstance(result, InputError):
                    fail(result.at(source))
                    continue
                yield finished(result)
                written += 1
        if failures and (not written or _overwrites_input(arguments)):
            raise _Abandoned

    try:
        if arguments.answer_errors:
            reading = Options(arguments.source_format, **options)
            requests = (r for s in arguments.files or ["-"] for r in answer(s, reading, transform))
            write_answers(requests, arguments.output, finished, fail)
        else:
            write(results(), arguments.output, target)
        if target == "label-studio" and Path(arguments.output).is_file():
            print(f"The labelling config is in {config_path(arguments.output)}.", file=sys.stderr)
    except _Abandoned:
        if arguments.output != "-":
            print(f"{arguments.output} is left as it was.", file=sys.stderr)
    return 2 if failures else 0


def _checked_target(arguments: argparse.Namespace) -> str:
    from korcoref.formats.decoding import require_encoding
    from korcoref.formats.reading import READABLE
    from korcoref.formats.tables.rows import FORMATS as TABLES
    from korcoref.formats.writing import WRITABLE, table_format

    target = arguments.to or table_format(arguments.output)
    if arguments.needs_target and not target:
        raise InputError(f"--to is needed; use one of: {', '.join(WRITABLE)}")
    target = target or _default_target(arguments)
    require_choice("--to", target, WRITABLE)
    require_choice("--from", arguments.source_format or "text", READABLE)
    require_encoding(arguments.encoding)
    if rewriting.is_asked_for(arguments) and target not in ("jsonl", "text", *TABLES):
        raise InputError("--resolve needs --to jsonl, --to text or a table")
    if arguments.answer_errors and {target, arguments.source_format or "jsonl"} != {"jsonl"}:
        raise InputError("--answer-errors reads and writes jsonl alone")
    if (target == "xlsx" or arguments.answer_errors) and _overwrites_input(arguments):
        raise InputError(
            "is the input, of which parts would be lost; name another", arguments.output
        )
    if target == "xlsx" and arguments.output == "-" and sys.stdout.isatty():
        raise InputError("xlsx is not text; name a file with -o")
    return target


class _Abandoned(Exception):
    """Replacing the output file would lose what it holds, for nothing or for less."""


def _overwrites_input(arguments: argparse.Namespace) -> bool:
    return Path(arguments.output).resolve() in {
        Path(f).resolve() for f in arguments.files if f != "-"
    }


def _default_target(arguments: argparse.Namespace) -> str:
    if arguments.answer_errors or arguments.output != "-" or not sys.stdout.isatty():
        return "jsonl"
    if rewriting.is_asked_for(arguments):
        return "text"
    return "jsonl" if os.environ.get("NO_COLOR") else "color"

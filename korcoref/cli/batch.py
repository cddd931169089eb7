"""What `predict` and `convert` share: documents in, documents out, and bad ones reported."""

from __future__ import annotations

import argparse
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from korcoref.cli import rewriting
from korcoref.cli.output import report_error
from korcoref.core.errors import InputError, require_choice
from korcoref.document import Document

Transform = Callable[[Iterable[Document]], Iterable[Document | InputError]]

_INPUTS = "jsonl, text, jsonlines, conll, conllu, koconovel[:VERSION], nikl or etri"
_OUTPUTS = "jsonl, text, jsonlines, conll, conllu, html or color"


def add_format_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--from", dest="source_format", metavar="FORMAT", help=f"{_INPUTS} (default: by content)"
    )


def add_arguments(parser: argparse.ArgumentParser, needs_target: bool) -> None:
    parser.add_argument(
        "files",
        nargs="*",
        metavar="FILE",
        help="files, folders, CORPUS:SPLIT, or - for standard input (the default)",
    )
    add_format_argument(parser)
    default = "" if needs_target else " (default: jsonl; color in a terminal)"
    parser.add_argument("--to", metavar="FORMAT", required=needs_target, help=_OUTPUTS + default)
    rewriting.add_arguments(parser)
    parser.add_argument(
        "-o", "--output", default="-", metavar="FILE", help="default: standard output"
    )


def process(arguments: argparse.Namespace, prepare: Callable[[], Transform]) -> int:
    """`prepare` is slow, so it is called once the arguments are known to be good."""
    from korcoref.corpora.sources import load_documents
    from korcoref.formats.reading import READABLE
    from korcoref.formats.writing import WRITERS, write

    target = arguments.to or _default_target(arguments)
    require_choice("--to", target, WRITERS)
    require_choice("--from", arguments.source_format or "text", READABLE)
    rewrites = rewriting.is_asked_for(arguments)
    if rewrites and target not in ("jsonl", "text"):
        raise InputError("--resolve needs --to jsonl or --to text")
    if not arguments.files and sys.stdin.isatty():
        print("Reading standard input; end it with Ctrl-D.", file=sys.stderr)
    transform, failures = prepare(), 0

    def fail(error: InputError) -> None:
        nonlocal failures
        failures += 1
        report_error(error)

    def results() -> Iterator[Document]:
        written = 0
        for source in arguments.files or ["-"]:
            for result in transform(load_documents(source, arguments.source_format, fail)):
                if isinstance(result, InputError):
                    fail(result.at(source))
                    continue
                yield rewriting.rewritten(result, arguments, target) if rewrites else result
                written += 1
        if failures and (not written or _overwrites_input(arguments)):
            raise _Abandoned

    try:
        write(results(), arguments.output, target)
    except _Abandoned:
        if arguments.output != "-":
            print(f"{arguments.output} is left as it was.", file=sys.stderr)
    return 2 if failures else 0


class _Abandoned(Exception):
    """Replacing the output file would lose what it holds, for nothing or for less."""


def _overwrites_input(arguments: argparse.Namespace) -> bool:
    return Path(arguments.output).resolve() in {
        Path(f).resolve() for f in arguments.files if f != "-"
    }


def _default_target(arguments: argparse.Namespace) -> str:
    if arguments.output != "-" or not sys.stdout.isatty():
        return "jsonl"
    if rewriting.is_asked_for(arguments):
        return "text"
    return "jsonl" if os.environ.get("NO_COLOR") else "color"

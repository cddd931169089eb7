"""`--answer-errors`: one line out for each line in, for a program that waits for its answer."""

from __future__ import annotations

import io
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext
from itertools import groupby
from typing import NamedTuple, cast

from korcoref.cli.batch import Transform
from korcoref.core.errors import InputError
from korcoref.document import Document
from korcoref.formats import jsonl
from korcoref.formats.decoding import read_lines
from korcoref.formats.losses import counting_losses
from korcoref.formats.reading import OnError, Options, parse_record
from korcoref.formats.records import as_record, dump_record, parse_line
from korcoref.formats.writing import open_output


class Request(NamedTuple):
    file: str
    line: int
    id: object
    outcome: Document | InputError


def answer(source: str, options: Options, transform: Transform) -> Iterator[Request]:
    """In the order of the lines: a bad one ends the batch before it."""
    waiting: deque[Request] = deque()

    def documents(requests: Iterable[Request]) -> Iterator[Document]:
        for request in requests:
            waiting.append(request)
            yield cast(Document, request.outcome)

    for is_bad, run in groupby(_read(source, options), lambda r: isinstance(r.outcome, InputError)):
        if is_bad:
            yield from run
        else:
            for outcome in transform(documents(run)):
                yield waiting.popleft()._replace(outcome=outcome)


def write_answers(
    requests: Iterable[Request],
    output: str,
    finished: Callable[[Document], Document],
    fail: OnError,
) -> None:
    with open_output(output) as stream:
        for file, line, name, outcome in requests:
            if isinstance(outcome, Document):
                stream.write(jsonl.dump(finished(outcome)).encode())
            else:
                fail(outcome.at(file, line))
                stream.write(dump_record({"id": name, "error": outcome.cause}).encode())
            stream.flush()


def _read(source: str, options: Options) -> Iterator[Request]:
    file = "standard input" if source == "-" else source
    opened = nullcontext(sys.stdin.buffer) if source == "-" else open(source, "rb")  # noqa: SIM115
    with opened as stream, counting_losses(file) as losses:
        # A first line of bad bytes must not decide the encoding of the others.
        for line in read_lines(cast(io.BufferedReader, stream), options.encoding or "utf-8"):
            record = as_record(parse_line(line))
            given = record.get("id") if isinstance(record, dict) else None
            name = str(line.number) if given is None else given
            for outcome in parse_record(record, "", line.number, options, losses):
                yield Request(file, line.number, name, outcome)

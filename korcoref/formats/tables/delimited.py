"""CSV and TSV."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterator, Sequence
from itertools import islice

from korcoref.core.document import MAX_CHARACTERS
from korcoref.core.errors import InputError
from korcoref.formats.decoding import Line
from korcoref.formats.losses import Losses
from korcoref.formats.tables.rows import HEADER_WITHIN, Cell, Row, filled, find_header

_SEPARATORS = {"csv": ",\t;|", "tsv": "\t,;|"}
_SWALLOWED = "quoted cell(s) hold tabs and line breaks; has an open quote taken in further rows?"
_FORMULA = re.compile(r"\s*[-=+@＝＋－＠]")
_HARMLESS = re.compile(r"\s*(-+|[-+]?[0-9][0-9,]*(\.[0-9]*)?([eE][-+]?[0-9]+)?%?|-\.[0-9]+)\s*")


def read(
    stream: Iterator[Line], format: str, column: str | None, losses: Losses
) -> Iterator[Row | InputError]:
    """The separator is the one that shows the text's column, or else the most columns."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_CHARACTERS))
    lines = list(stream)
    tops = {
        separator: list(islice(filter(_is_not_blank, _rows(lines, separator, True)), HEADER_WITHIN))
        for separator in _SEPARATORS[format]
    }
    headers = {separator: find_header(top, column) for separator, top in tops.items()}

    def fit(separator: str) -> tuple[int, int]:
        header = headers[separator]
        return (
            (len(header.cells), 0) if header else (0, sum(filled(r) > 1 for r in tops[separator]))
        )

    separator = max(tops, key=fit)
    header = headers[separator] or Row(len(lines), [])
    width = len(header.cells)
    is_spaced = width > 1 and lines[header.number - 1].raw.count(f"{separator} ") >= width - 1
    for row in _rows(lines, separator, is_spaced):
        if isinstance(row, InputError) or row.number <= header.number or not filled(row):
            yield row
        elif width == 1 and len(row.cells) > 1:  # Nobody quotes the commas of a list of texts.
            joined = separator.join(cell.text for cell in row.cells)
            is_one_line = not re.search("[\r\n]", joined)  # Then its quotation marks are text too.
            yield Row(
                row.number, [Cell(lines[row.number - 1].content() if is_one_line else joined)]
            )
        elif filled(Row(0, row.cells[width:])):
            yield InputError(
                f"{len(row.cells)} cells under a header of {width}; put a cell that holds "
                f"{separator!r} in double quotes",
                line=row.number,
            )
        else:
            if separator == "\t":
                losses[_SWALLOWED] += sum({"\t", "\n"} <= set(cell.text) for cell in row.cells)
            yield row


def dump(table: Sequence[Sequence[Cell]], format: str, losses: Losses) -> bytes:
    """With a byte order mark, without which Excel garbles Hangul."""
    output = io.StringIO()
    writer = csv.writer(output, delimiter=_SEPARATORS[format][0])
    writer.writerows([_as_text(cell.text, losses) for cell in row] for row in table)
    return output.getvalue().encode("utf-8-sig", "replace")


def _is_not_blank(row: Row | InputError) -> bool:
    return isinstance(row, InputError) or filled(row) > 0


def _rows(lines: list[Line], separator: str, is_spaced: bool) -> Iterator[Row | InputError]:
    """A bad row costs its first line alone."""
    position = reread = 0
    while position < len(lines):
        first = lines[position]
        rest = (lines[n].checked().removeprefix("\ufeff") for n in range(position, len(lines)))
        reader = csv.reader(rest, delimiter=separator, skipinitialspace=is_spaced, strict=True)
        try:
            cells, used = next(reader), reader.line_num
        except InputError as error:
            yield error
            position += reader.line_num + 1
            continue
        except csv.Error as error:
            if (reread := reread + reader.line_num) > 2 * HEADER_WITHIN * len(lines):
                raise InputError(
                    "quotes are not closed, row after row", line=first.number
                ) from None
            # A text that opens with a quotation, from a program that does not quote its cells.
            cells, used = first.content().split(separator), 1
            if any(cell.count('"') % 2 for cell in cells):
                cause = "a cell is too long" if "limit" in str(error) else "a quote is not closed"
                yield InputError(cause, line=first.number)
                position += 1
                continue
        yield Row(first.number, [Cell(cell) for cell in cells])
        position += used


def _as_text(text: str, losses: Losses) -> str:
    if _FORMULA.match(text) and not _HARMLESS.fullmatch(text):
        losses["cell(s) got a leading ' so as not to be run as formulas; xlsx needs none"] += 1
        return f"'{text}"
    return text

"""Excel's xlsx. openpyxl is slow to import, so it is imported when needed."""

from __future__ import annotations

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from korcoref.core.errors import InputError
from korcoref.formats.losses import Losses
from korcoref.formats.tables.rows import HEADER_WITHIN, Cell, Row, filled, find_header

MAX_UNPACKED, MAX_CELLS = 500_000_000, 20_000_000
MAX_ROWS, MAX_CELL = 1_048_576, 32_767  # Excel's own limits.
# What XML cannot hold, or would change, is spelt _x000D_; so is a text that looks like that.
_TO_ESCAPE = re.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
_EMPTY = Cell()


def is_workbook(stream: io.BufferedReader, file_name: str, column: str | None) -> bool:
    is_meant = bool(column) or file_name.lower().endswith((".xlsx", ".xlsm"))
    return is_meant and stream.peek(4).startswith(b"PK\x03\x04")


def read(stream: io.BufferedReader, column: str | None, losses: Losses) -> list[Row]:
    """The first sheet that has the column, with the values that Excel last worked out."""
    try:
        with warnings.catch_warnings(action="ignore"):  # About styles, which are not read.
            sheets = dict(_sheets(file := io.BytesIO(stream.read())))
            _count_attachments(zipfile.ZipFile(file), losses)
    except InputError:
        raise
    except Exception as error:  # openpyxl lets through whatever its zip and XML readers raise.
        raise InputError(f"not a readable xlsx workbook ({str(error)[:80]})") from None
    found = (
        name for name, (rows, _) in sheets.items() if find_header(rows[:HEADER_WITHIN], column)
    )
    if not sheets:
        return []
    rows, formulas = sheets.pop(next(found, next(iter(sheets))))
    losses["formula(s) read as their values"] += formulas
    for name, (others, _) in sheets.items():
        losses[f"row(s) of the sheet {name!r} left out"] += len(others)
    return rows


def dump(table: Sequence[Sequence[Cell]]) -> bytes:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.utils.datetime import from_ISO8601

    if len(table) > MAX_ROWS:
        raise InputError(f"xlsx holds {MAX_ROWS:,} rows at most; write CSV")
    for number, row in enumerate(table, 1):
        if any(len(_escape(cell.text)) > MAX_CELL for cell in row):
            raise InputError(f"row {number} has a cell of over {MAX_CELL:,} characters; write CSV")
    book = Workbook(write_only=True)
    sheet = book.create_sheet()

    def typed(cell: Cell) -> Any:
        written = WriteOnlyCell(sheet, _escape(cell.text) or None)
        if cell.stored:
            value, number_format, is_date = cell.stored
            written.value = from_ISO8601(value) if is_date else value
            written.number_format = number_format
        elif cell.text:
            written.data_type = "s"  # Or a leading = would make it a formula.
        return written

    for row in table:
        sheet.append([typed(cell) for cell in row])
    book.save(output := io.BytesIO())
    return output.getvalue()


def _escape(text: str) -> str:
    return _TO_ESCAPE.sub(lambda match: f"_x{ord(match[0]):04X}_", text)


def _sheets(file: io.BytesIO) -> Iterator[tuple[str, tuple[list[Row], int]]]:
    """Each filled sheet's name, rows and number of formulas; the hidden ones come last."""
    from openpyxl import load_workbook

    if sum(member.file_size for member in zipfile.ZipFile(file).infolist()) > MAX_UNPACKED:
        raise InputError(f"the workbook unpacks to over {MAX_UNPACKED:,} bytes; save it as CSV")
    values, sources = (load_workbook(file, read_only=True, data_only=d) for d in (True, False))
    size = 0
    for sheet in sorted(values.worksheets, key=lambda each: each.sheet_state != "visible"):
        rows, formulas, twins = [], 0, (sheet, sources[sheet.title])
        for twin in twins:
            twin.reset_dimensions()  # Some programs state a wrong size.
        for number, pair in enumerate(islice(zip(*twins, strict=True), MAX_ROWS), 1):
            if (size := size + len(pair[0])) > MAX_CELLS:
                raise InputError(f"the workbook has over {MAX_CELLS:,} cells; save it as CSV")
            formulas += sum(cell.data_type == "f" for cell in pair[1])
            # A formula that was never worked out has only its text.
            both = zip(*pair, strict=True)
            cells = [_cell(b if a.value is None and a.data_type == "n" else a) for a, b in both]
            while cells and not cells[-1].text:
                cells.pop()
            if filled(row := Row(number, cells)):
                rows.append(row)
        if rows:
            yield sheet.title, (rows, formulas)


def _count_attachments(archive: zipfile.ZipFile, losses: Losses) -> None:
    """openpyxl's read-only mode shows neither, so they are counted in the sheets' relationships."""
    for name in archive.namelist():
        if name.startswith("xl/worksheets/_rels/"):
            listed = archive.read(name)
            losses["link(s) read as their text, without the address"] += listed.count(
                b'/hyperlink"'
            )
            losses["sheet(s) whose comments are left out"] += listed.count(b'/comments"')


def _cell(cell: Any) -> Cell:
    if cell.value is None:
        return _EMPTY
    from openpyxl.utils.escape import unescape

    value, number_format = getattr(cell.value, "text", cell.value), cell.number_format
    if isinstance(value, datetime.timedelta):
        return Cell(str(value), (value / datetime.timedelta(days=1), number_format, False))
    if isinstance(value, datetime.date | datetime.time):
        return Cell(str(value).removesuffix(" 00:00:00"), (value.isoformat(), number_format, True))
    if not isinstance(value, int | float):
        return Cell(unescape(value) if isinstance(value, str) else "")
    text = str(value).upper().removesuffix(".0")
    if text.isdecimal() and re.fullmatch(r"0[-0\\]*", number_format):  # 00000 or 000-0000-0000
        digits = list(text.zfill(number_format.count("0")))
        shown = [digits.pop() if mark == "0" else mark for mark in number_format[::-1]]
        text = "".join(digits + shown[::-1]).replace("\\", "")
    return Cell(text, (value, number_format, False))

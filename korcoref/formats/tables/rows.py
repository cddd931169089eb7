"""A table's rows as documents, and documents as rows."""

from __future__ import annotations

import datetime
import json
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, count, islice
from statistics import median_low
from typing import Any, NamedTuple

from korcoref.core.errors import InputError
from korcoref.core.values import Source
from korcoref.document import Document
from korcoref.formats.jsonl import free_name, rename_taken
from korcoref.formats.losses import Losses

FORMATS = ("csv", "tsv", "xlsx")
HEADER_WITHIN = 50


class Cell(NamedTuple):
    text: str = ""
    stored: tuple[Any, str, bool] | None = None
    """For a workbook's number or date: the value, its number format, and whether it is a date."""


class Row(NamedTuple):
    number: int
    cells: Sequence[Cell]


def find_column(cells: Sequence[Cell], name: str | None) -> list[int]:
    """Letter case and spaces round a name matter only where two columns differ by them."""
    name = name or "text"
    alike = [n for n, cell in enumerate(cells) if _plain(cell.text) == _plain(name)]
    return [n for n in alike if cells[n].text == name] or alike


def find_header(rows: Sequence[Row | InputError], column: str | None) -> Row | None:
    """A title may be the column's name too, but stands alone in its row."""
    found = [row for row in rows if isinstance(row, Row) and find_column(row.cells, column)]
    return min(found, key=lambda row: filled(row) < 2, default=None)


def filled(row: Row | InputError) -> int:
    return sum(bool(cell.text.strip()) for cell in row.cells) if isinstance(row, Row) else 0


def to_documents(
    rows: Iterable[Row | InputError], column: str | None, losses: Losses
) -> Iterator[Document | InputError]:
    rows = (row for row in rows if isinstance(row, InputError) or filled(row))
    if not (top := list(islice(rows, HEADER_WITHIN))):
        return
    if (header := find_header(top, column)) is None:
        raise _no_column(top, column)
    if len(found := find_column(header.cells, column)) > 1:
        raise InputError(f"two columns are named {column or 'text'!r}", line=header.number)
    losses["row(s) above the header left out"] += (above := top.index(header))
    names = [cell.text for cell in header.cells]
    numbers = count(1)
    for row in chain(top[above + 1 :], rows):
        if isinstance(row, InputError):
            next(numbers)
            yield row
        elif row.cells == header.cells:
            losses["repeated header(s) left out"] += 1
        else:
            try:
                yield _document(row, names, found[0], next(numbers))
            except InputError as error:
                yield error.at(line=row.number)


def from_documents(documents: Iterable[Document]) -> list[list[Cell]]:
    """The header, then the rows. It is known last, as any document may bring a further column."""
    columns: dict[tuple[str, int], None] = {}
    rows = []
    for document in documents:
        copies: defaultdict[str, Iterator[int]] = defaultdict(count)  # Names may repeat.
        row = {(name, next(copies[name])): cell for name, cell in _cells(document)}
        columns |= dict.fromkeys(row)
        rows.append(row)
    body = [[row.get(column, Cell()) for column in columns] for row in rows]
    return [[Cell(name) for name, _ in columns], *body] if body else []


def _plain(name: str) -> str:
    return "".join(unicodedata.normalize("NFKC", name).casefold().split())


def _no_column(top: Sequence[Row | InputError], column: str | None) -> InputError:
    widest = max(top, key=filled)
    if isinstance(widest, InputError) or (isinstance(top[0], InputError) and column):
        return next(row for row in top if isinstance(row, InputError))
    # A header may have an empty cell or two, where a title has little else.
    full = [row for row in top if isinstance(row, Row) and 2 * filled(row) > filled(widest)]
    header = next(row for row in full if len(row.cells) >= median_low(len(r.cells) for r in full))
    names = ", ".join(repr(c.text.strip()[:30]) for c in header.cells[:40] if c.text.strip())
    cause = f"no column {column!r}" if column else "name the text's column with --text-column"
    return InputError(f"{cause}; the columns are {names}")


def _document(row: Row, header: list[str], position: int, number: int) -> Document:
    width = max(len(header), *(n + 1 for n, cell in enumerate(row.cells) if cell.text.strip()))
    names = header + [""] * (width - len(header))
    cells = [*row.cells, *[Cell()] * width][:width]
    extra: dict[str, Any] = {}
    for n, (name, cell) in enumerate(zip(names, cells, strict=True)):
        key = name.strip() or f"column_{n + 1}"
        if (name.strip() or cell.text) and (n, key) != (position, "text"):
            extra[free_name(key, extra)] = cell.text
    # `ID` is the id too, but stays a key of its own.
    given_id = (extra.pop("id", "") or extra.get("ID") or extra.get("Id", "")).strip()
    extra = rename_taken(extra, also=("resolved", "replacements"))
    source = Source("table", (json.dumps([names, cells, list(extra)]),))
    return Document(cells[position].text, given_id or str(number), extra=extra, source=source)


def _cells(document: Document) -> list[tuple[str, Cell]]:
    added = {key: value for key, value in document.extra.items() if key != "id"}
    if document.source and document.source.format == "table":
        names, stored, keys = json.loads(document.source.lines[0])
        cells = [(name, Cell(*cell)) for name, cell in zip(names, stored, strict=True)]
        added = {key: value for key, value in added.items() if key not in keys}
    else:
        cells = [("id", Cell(str(document.id))), ("text", Cell(document.text))]
    if "resolved" in added:
        added.pop("replacements", None)
    items = list(added.items())
    if document.annotated:
        items.append(("clusters", [[m.text for m in cluster] for cluster in document.clusters]))
    if document.subjects_annotated:
        pairs = [[s.antecedent.text, s.predicate.text] for s in document.dropped_subjects]
        items.append(("dropped_subjects", pairs))
    taken = {name for name, _ in cells}
    for key, value in items:
        taken.add(name := free_name(key, taken))
        cells.append((name, _cell(value)))
    return cells


def _cell(value: Any) -> Cell:
    value = value.tolist() if hasattr(value, "tolist") else value  # NumPy's.
    if isinstance(value, str | None):
        return Cell(value or "")
    if isinstance(value, datetime.date):
        return Cell(str(value))
    is_number = isinstance(value, int | float) and abs(value) < 1e15
    text = json.dumps(value, ensure_ascii=False, default=str)
    return Cell(text, (value, "General", False) if is_number else None)

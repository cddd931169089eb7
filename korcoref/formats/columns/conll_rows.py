"""The columns of a CoNLL document, whose layout differs from corpus to corpus."""

from __future__ import annotations

import re
from collections.abc import Sequence

from korcoref.core.errors import InputError

WORD, SPEAKER = 3, 9
_BRACKETS = re.compile(r"[-_*]|[\w|]*[()][\w|()]*")
_AFTER_ID = re.compile(r"\s[0-9]+\s+[0-9]+\s+\S+\s+\S")


def split_row(text: str, name: str) -> list[str]:
    """An id may hold spaces, and so may any cell between tabs. `name` is the heading's id."""
    cells = [cell.strip(" ") or cell for cell in text.split("\t")]
    if is_numbered(cells) and cells[WORD] and len(cells[-1].split()) == 1:
        return cells
    if name and text.startswith(name) and is_numbered(row := [name, *text[len(name) :].split()]):
        return row
    if (match := _AFTER_ID.search(text)) and not is_numbered(text.split()):
        return [text[: match.start()].strip(), *text[match.start() :].split()]
    is_tabbed = len(cells) > 1 and len(cells[-1].split()) == 1 and not match
    return [cell for cell in cells if cell] if is_tabbed else text.split()


def is_numbered(row: Sequence[str]) -> bool:
    """The layout of CoNLL-2012: id, part, number, word, anything, brackets."""
    return len(row) > WORD + 1 and row[1].isdecimal() and row[2].isdecimal()


def is_word(row: Sequence[str], plain: Sequence[str] | None) -> bool:
    """A line that starts with # is a comment, unless it is shaped like `plain`, a sure row."""
    if not row or not row[0].startswith("#"):
        return bool(row)
    if len(row) < 2 or not _BRACKETS.fullmatch(row[-1]):
        return False
    if plain is None:
        return len(row) == 2 or is_numbered(row) or (row[0] != "#" and len(row) <= WORD + 1)
    return len(row) == len(plain) and not is_numbered(plain)


def check_width(row: Sequence[str], first: Sequence[str]) -> None:
    """A short form, such as word and brackets alone, must hold for the whole document."""
    if len(row) < 2:
        raise InputError(f"{len(row)} column(s), but it needs a word and brackets")
    if min(len(row), len(first)) <= WORD + 1 and len(row) != len(first):
        raise InputError(f"{len(row)} column(s), but the first line has {len(first)}")


def word_column(rows: Sequence[Sequence[str]]) -> int:
    """In a layout of another kind, it is the first column whose Hangul changes from row to row."""
    width = min(map(len, rows), default=2)
    if not all(map(is_numbered, rows)):
        for column in range(width - 1):
            cells = {row[column] for row in rows}
            if len(cells) > 1 and re.search("[가-힣ᄀ-ᇿ]", "".join(cells)):
                return column
    return min(WORD, width - 2)

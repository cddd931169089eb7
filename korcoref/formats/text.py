"""Plain text: a file is one document."""

from __future__ import annotations

from collections.abc import Iterator

from korcoref.core.document import MAX_CHARACTERS
from korcoref.core.errors import InputError
from korcoref.document import Document
from korcoref.formats.decoding import Line


def read(lines: Iterator[Line], name: str) -> Iterator[Document]:
    parts, size = [], 0
    for line in lines:
        parts.append(line.checked())
        if (size := size + len(line.raw)) > MAX_CHARACTERS:
            raise InputError(
                f"the text passes the limit of {MAX_CHARACTERS:,} characters a document; split it",
                line=line.number,
            )
    yield Document("".join(parts), name)


def dump(document: Document, index: int = 0) -> str:
    return document.text if document.text.endswith("\n") else document.text + "\n"

"""Writing CoNLL-2012. Of a file that was read, only the last column changes."""

from __future__ import annotations

import re
from dataclasses import replace

from korcoref.document import Document
from korcoref.formats.columns import brackets
from korcoref.formats.columns.conll_rows import (
    SPEAKER,
)
from korcoref.formats.tokens import (
    Tokenised,
)


def dump(document: Document, index: int = 0) -> str:
    view = Tokenised.of(document)
    if document.source and document.source.format == "conll":
        lines = list(document.source.lines)
    else:
        if any(len(token.form.split()) != 1 for token in view.tokens):
            view = Tokenised.of(replace(document, tokens=()))  # Most tools split at spaces.
        lines = _new_lines(view)
    cells = brackets.write_brackets(
        view, view.clusters(), lambda number, *_: (str(number), str(number))
    )
    rows = [position for position, line in enumerate(lines) if line.endswith("\t")]
    for token, position in enumerate(rows):
        lines[position] += "|".join(cells[token]) or "-"
    return "\n".join([*lines, "#end document\n"])


def _name_and_part(document_id: str) -> tuple[str, int]:
    match = re.fullmatch(r"(.+)_([1-9][0-9]{0,2})", name := brackets.one_line(document_id))
    return (match[1], int(match[2])) if match else (name, 0)


def heading_of(document_id: str) -> str:
    return "#begin document ({}); part {:03}".format(*_name_and_part(document_id))


def _new_lines(view: Tokenised) -> list[str]:
    name, part = _name_and_part(view.document.id)
    spacing, speakers = view.unusual_spacing(), view.speakers()
    lines = [heading_of(view.document.id)]
    for sentence in view.sentences:
        for number, token in enumerate(sentence):
            columns = [_cell(name.lstrip("#")), str(part), str(number), view.tokens[token].form]
            columns += ["-"] * (SPEAKER - len(columns)) + [_cell(speakers[token]), "*"]
            if spacing:
                gaps = ("" if token else spacing[0], spacing[token + 1])
                columns.append("Spaces=" + ",".join(map(brackets.escape_spaces, gaps)))
            lines.append("\t".join([*columns, ""]))
        lines.append("")
    return lines


def _cell(value: str) -> str:
    return "_".join(value.split()) or "-"

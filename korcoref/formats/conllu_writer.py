"""Writing CorefUD's CoNLL-U. Of a file that was read, only the coreference layer changes."""

from __future__ import annotations

import re

from korcoref.core.spans import SpanIndex
from korcoref.document import Document
from korcoref.formats import conllu
from korcoref.formats.brackets import escape_spaces, one_line
from korcoref.formats.conllu_entities import ATTRIBUTES, FIELDS, write_cells
from korcoref.formats.decoding import Line
from korcoref.formats.tokens import Tokenised

_HEADER = f"# global.Entity = {FIELDS}"


def dump(document: Document, index: int = 0) -> str:
    if document.source and document.source.format == "conllu":
        view, lines = Tokenised.of(document), list(document.source.lines)
        is_written = not document.annotated or _says_the_same(lines, document)
    else:
        view = Tokenised.of(document, surface_only=True)
        lines, is_written = _new_lines(view, index), not document.annotated
    if not is_written:
        lines = _with_entities(lines, view, index)
    return "\n".join(lines).strip("\n") + "\n\n"


def _says_the_same(lines: list[str], document: Document) -> bool:
    """If so the lines stay, with the empty nodes and entity types that a Document lacks."""
    block = [Line(number, line) for number, line in enumerate(lines)]
    declared = next((m[1] for m in map(conllu.ENTITY_FIELDS.match, lines) if m), None)
    original = conllu.parse(block, document.id, declared)[0]
    return declared is not None and original.clusters == document.clusters


def _with_entities(lines: list[str], view: Tokenised, index: int) -> list[str]:
    lines = [line for line in lines if not conllu.ENTITY_FIELDS.match(line)]
    rows = {
        n: conllu.split_row(line) for n, line in enumerate(lines) if line.strip() and line[0] != "#"
    }
    nodes = [n for n, columns in rows.items() if "-" not in columns[0]]
    words = [(node, n) for node, n in enumerate(nodes) if "." not in rows[n][0]]
    cells = write_cells(view, index, [node for node, _ in words])
    entities = {
        n: [f"Entity={cells[token]}"] for token, (_, n) in enumerate(words) if token in cells
    }
    for n in nodes:
        others = [i for i in rows[n][9].split("|") if i != "_" and not i.startswith(ATTRIBUTES)]
        lines[n] = "\t".join([*rows[n][:9], "|".join(entities.get(n, []) + others) or "_"])
    heading = next((n for n, line in enumerate(lines) if conllu.NEW_DOCUMENT.match(line)), None)
    if heading is None:  # CorefUD's tools need a document to hold the entities.
        return [f"# newdoc id = {one_line(view.document.id)}", _HEADER, *lines]
    return [*lines[: heading + 1], _HEADER, *lines[heading + 1 :]]


def _new_lines(view: Tokenised, index: int) -> list[str]:
    document, spacing = view.document, view.spacing() or []
    morphemes = SpanIndex(document.morphemes)
    is_parsed = [w[:2] for w in document.dependencies] == [t[:2] for t in view.tokens]
    lines = [f"# newdoc id = {one_line(document.id)}"]
    for number, sentence in enumerate(view.sentences, 1):
        start, end = view.tokens[sentence[0]].start, view.tokens[sentence[-1]].end
        lines.append(f"# sent_id = {index + 1}-{number}")
        lines.append("# text = " + re.sub(r"\s+", " ", document.text[start:end]))
        for position in sentence:
            token = view.tokens[position]
            parts = [document.morphemes[i] for i in morphemes.overlapping(token.start, token.end)]
            lemma, tags = ("+".join(one_line(str(m[n])) for m in parts) or "_" for n in (2, 3))
            head, label = "_", "_"
            if is_parsed:
                word = document.dependencies[position]
                head = str(word.head - sentence.start + 1 if word.head in sentence else 0)
                label = one_line(word.label) or "_"
            columns = [str(position - sentence.start + 1), token.form, lemma, "_", tags, "_"]
            lines.append("\t".join([*columns, head, label, "_", _spaces(spacing, position)]))
        lines.append("")
    return lines


def _spaces(spacing: list[str], position: int) -> str:
    after, is_last = spacing[position + 1], position + 2 == len(spacing)
    items = [] if after else ["SpaceAfter=No"]
    if after and (after != " " or is_last):
        items.append(f"SpacesAfter={escape_spaces(after)}")
    if position == 0 and spacing[0]:
        items.append(f"SpacesBefore={escape_spaces(spacing[0])}")
    return "|".join(items) or "_"

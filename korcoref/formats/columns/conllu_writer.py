"""Writing CorefUD's CoNLL-U. Of a file that was read, only the coreference layer changes."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain

from korcoref.core.errors import InputError
from korcoref.document import Document
from korcoref.formats.columns import conllu, conllu_words
from korcoref.formats.columns.brackets import one_line
from korcoref.formats.columns.conllu_entities import FIELDS
from korcoref.formats.columns.conllu_layer import Row, is_node, with_entities
from korcoref.formats.decoding import Line
from korcoref.formats.tokens import Tokenised

_HEADER = f"# global.Entity = {FIELDS}"
_MOST_HELD_BACK = 1000


def dump_all(documents: Iterable[Document], may_wait: bool) -> Iterator[str]:
    """UD wants DEPS in every sentence of a file with an empty node, and in none of any other.

    So documents are held back until the first dropped subject shows which kind of file it is.
    """
    documents, held = iter(documents), []
    for document in documents:
        held.append(document)
        is_open = may_wait or document.subjects_annotated
        if document.dropped_subjects or not is_open or len(held) >= _MOST_HELD_BACK:
            break
    has_graph = any(document.dropped_subjects for document in held)
    for index, document in enumerate(chain(held, documents)):
        yield dump(document, index, has_graph)


def dump(document: Document, index: int = 0, has_graph: bool = False) -> str:
    original = _original(document)
    if original and original.source:
        view, lines = Tokenised.of(document), list(original.source.lines)
    else:
        view = conllu_words.tokenise(document)
        lines = conllu_words.new_lines(view, index)
    if not view.tokens and not original:
        return ""  # UD has no document without a sentence.
    rows = [conllu.split_row(x) if x.strip() and x[0] != "#" else [x] for x in lines]
    is_labelled = document.annotated or document.subjects_annotated
    # Lines that say the same stay, with the entity types and bridging that a Document lacks.
    is_same = original and conllu.declared_fields(lines) and _layer(original) == _layer(document)
    if is_labelled and not is_same:
        rows = _with_header(with_entities(rows, view, index), document.id)
    needs_graph = not is_same if document.dropped_subjects else has_graph
    if needs_graph:
        for row in filter(is_node, rows):
            if row[8] == "_" and row[6] != "_":
                row[8] = f"{row[6]}:{row[7]}"
    return "\n".join(map("\t".join, rows)).strip("\n") + "\n\n"


def _original(document: Document) -> Document | None:
    """What the document's own lines say, unless its id or text has been changed since."""
    if not document.source or document.source.format != "conllu":
        return None
    lines = document.source.lines
    block = [Line(number, line) for number, line in enumerate(lines)]
    try:
        original = conllu.parse(block, document.id, conllu.declared_fields(lines), Counter())
    except InputError:
        return None
    kept = [(d.id, d.text, d.tokens) for d in (original, document)]
    return original if kept[0] == kept[1] else None


def _layer(document: Document) -> object:
    subjects = [(s.predicate.span, s.antecedent.span) for s in document.dropped_subjects]
    return document.clusters, subjects


def _with_header(rows: list[Row], name: str) -> list[Row]:
    rows = [row for row in rows if not conllu.ENTITY_FIELDS.match(row[0])]
    heading = next((n for n, row in enumerate(rows) if conllu.NEW_DOCUMENT.match(row[0])), None)
    if heading is None:  # CorefUD's tools need a document to hold the entities.
        return [[f"# newdoc id = {one_line(name)}"], [_HEADER], *rows]
    return [*rows[: heading + 1], [_HEADER], *rows[heading + 1 :]]

"""Reading CoNLL-U, with or without CorefUD's coreference layer."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from unicodedata import normalize
from urllib.parse import unquote

from korcoref.core.errors import InputError, located
from korcoref.core.values import Source
from korcoref.document import Document
from korcoref.formats.columns.conllu_builder import ID, Builder
from korcoref.formats.columns.conllu_entities import (
    FIELDS,
    SUBJECTS_MARK,
    read_entities,
)
from korcoref.formats.decoding import Line
from korcoref.formats.losses import Losses

NEW_DOCUMENT = re.compile(r"#\s*newdoc\b(?:\s+id\s*=\s*(.*))?")
ENTITY_FIELDS = re.compile(r"#\s*global\.Entity\s*=\s*(\S+)")
RAW_ID = "# raw_id = "
"""Keeps a document's id that UD does not allow, such as one in decomposed Hangul."""
_SENTENCE_COMMENT = re.compile(r"#\s*(sent_id|text)\s*=")


def read(lines: Iterator[Line], name: str, losses: Losses) -> Iterator[Document | InputError]:
    fields = None
    for number, block in enumerate(_blocks(lines)):
        fields = declared_fields(line.raw for line in block) or fields
        try:
            document = parse(block, f"{name}-{number + 1}" if number else name, fields, losses)
        except InputError as error:
            yield error.at(line=block[0].number)
        else:
            losses["document(s) that stop inside a sentence; is the file cut short?"] += _is_cut(
                block, document
            )
            yield document


def declared_fields(lines: Iterable[str]) -> str | None:
    found = (ENTITY_FIELDS.match(line.lstrip("\ufeff")) for line in lines)
    return next((match[1] for match in found if match), None)


def parse(block: list[Line], name: str, fields: str | None, losses: Losses) -> Document:
    builder = Builder()
    texts = tuple(line.content() for line in block)
    for line, text in zip(block, texts, strict=True):
        with located(line=line.number):
            if not text.strip():
                builder.end_sentence()
            elif not text.startswith("#"):
                builder.add(split_row(text), line.number)
            elif heading := NEW_DOCUMENT.match(text):
                name = (heading[1] or name).strip()
            elif text.startswith(RAW_ID):
                name = unquote(text.removeprefix(RAW_ID).strip())
    builder.end_sentence()
    document = builder.document(name, Source("conllu", texts))
    if SUBJECTS_MARK in texts:
        document = document.with_dropped_subjects(())
    if not (brackets := builder.brackets.finish()) and fields is None:
        return document
    return read_entities(document, builder.nodes, builder.zeros, brackets, fields or FIELDS, losses)


def _is_cut(block: list[Line], document: Document) -> bool:
    """No blank line ends the last sentence, and its `# text` does not end as its words do."""
    if not block[-1].raw.strip() or not document.tokens:
        return False
    if block[-1].raw.startswith("#"):
        return bool(_SENTENCE_COMMENT.match(block[-1].raw))
    stated = [line.raw.strip() for line in block if re.match(r"#\s*text\s*=", line.raw)]
    ending = normalize("NFC", document.tokens[-1].form)
    return not (stated and normalize("NFC", stated[-1]).endswith(ending))


def split_row(text: str) -> list[str]:
    columns = text.rstrip().split("\t") if "\t" in text else text.split()
    if len(columns) != 10:
        raise InputError(f"{len(columns)} column(s), but a CoNLL-U line has 10, between tabs")
    if not ID.fullmatch(columns[0]) or not columns[1]:
        raise InputError(
            f"a word needs an id and a form, not {columns[0][:20]!r} and {columns[1][:20]!r}"
        )
    return columns


def _blocks(lines: Iterator[Line]) -> Iterator[list[Line]]:
    block: list[Line] = []
    comments: list[Line] = []  # They belong to the next sentence, which may start a document.
    is_open = False
    for line in lines:
        text = line.raw.lstrip("\ufeff")
        if NEW_DOCUMENT.match(text):
            if is_open:
                yield block
                block = []
            block, comments, is_open = [*block, *comments, line], [], True
        elif text.startswith("#"):
            comments.append(line)
        elif is_open or text.strip():
            block += [*comments, line]
            comments, is_open = [], True
    if is_open:
        yield block + comments

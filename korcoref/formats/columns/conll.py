"""Reading CoNLL-2012: a token a line, with coreference brackets in the last column."""

from __future__ import annotations

import logging
import re
from collections.abc import Iterator
from dataclasses import replace

from korcoref.core.errors import InputError, located
from korcoref.core.values import Mention, Source
from korcoref.document import Document
from korcoref.formats.columns import brackets
from korcoref.formats.columns.brackets import Bracket, BracketReader
from korcoref.formats.columns.conll_rows import (
    SPEAKER,
    check_width,
    is_numbered,
    is_word,
    split_row,
    word_column,
)
from korcoref.formats.columns.conll_writer import heading_of
from korcoref.formats.decoding import Line
from korcoref.formats.losses import Losses
from korcoref.formats.tokens import (
    default_spacing,
    document_from_tokens,
    span_of_tokens,
    speakers_of_tokens,
)

logger = logging.getLogger(__name__)

BEGIN = re.compile(r"#\s*begin document\b\s*(.*)", re.IGNORECASE)
_END = re.compile(r"#\s*end document\b", re.IGNORECASE)
_NAME = re.compile(r"\((.*)\)(?:\s*;)?(?:\s*part\s+([0-9]{1,9}))?")
_BRACKET = re.compile(r"\|?(?:\((\w+)(\))?|(\w+)\))")
_SPACES = re.compile(r"Spaces=(\S*),(\S*)")


def read(lines: Iterator[Line], name: str, losses: Losses) -> Iterator[Document | InputError]:
    for block, is_ended in _blocks(lines):
        try:
            document = _parse(block, name, losses)
        except InputError as error:
            yield error.at(line=block[0].number)
            continue
        if not is_ended and block[-1].raw.strip() and document.tokens:
            logger.warning(
                "%s, line %d: the document %r stops inside a sentence, with no #end document; "
                "is the file cut short?",
                *(name, block[-1].number, document.id),
            )
        if document.tokens or BEGIN.match(block[0].content().strip()):
            yield document


def has_further_columns(source: Source) -> bool:
    """Whether the file had tags, a parse or the like, which only CoNLL writes back."""
    rows = [line.split("\t") for line in source.lines if line.endswith("\t")]
    word = word_column(rows)
    return any(
        cell not in ("-", "_", "*", "") and not _SPACES.fullmatch(cell)
        for row in rows
        for cell in row[word + 1 : SPEAKER] + row[SPEAKER + 1 :]
    )


def _blocks(lines: Iterator[Line]) -> Iterator[tuple[list[Line], bool]]:
    """Each document's lines, and whether `#end document` follows them."""
    block: list[Line] = []
    is_document = False  # Until then the block has only lines with #: comments, or hashtags.
    for line in lines:
        text = line.raw.lstrip("\ufeff").strip()
        is_begin, is_end = bool(BEGIN.match(text)), bool(_END.match(text))
        if is_begin or is_end:
            if is_document or (block and is_end):
                yield block, is_end
            block, is_document = [], is_begin
        if not is_end and (block or text):
            block.append(line)
            is_document = is_document or _is_sure(split_row(text, ""))
    if block:
        yield block, False


def _is_sure(row: list[str]) -> bool:
    return bool(row) and (not row[0].startswith("#") or (is_numbered(row) and is_word(row, None)))


def _parse(block: list[Line], name: str, losses: Losses) -> Document:
    texts = [line.content().strip() for line in block]
    heading = BEGIN.match(texts[0])
    named = heading and _NAME.fullmatch(heading[1])
    split = [split_row(text, named[1] if named else "") for text in texts]
    plain = next((row for row in split if row and not row[0].startswith("#")), None)
    rows: list[list[str]] = []
    grouped: list[list[list[str]]] = [[]]
    reader = BracketReader()
    for position, (line, row) in enumerate(zip(block, split, strict=True)):
        if not row:
            grouped.append([])
        elif not (heading and position == 0) and is_word(row, plain):
            with located(line=line.number):
                check_width(row, rows[0] if rows else row)
                _read_cell(reader, row[-1], len(rows), line.number)
            grouped[-1].append(row)
            rows.append(row)
            texts[position] = "\t".join([*row[:-1], ""])  # The writer fills the last column.
    ragged = sum(len(set(map(len, sentence))) > 1 for sentence in grouped)
    losses["sentence(s) whose rows differ in width; is a word empty, or split by a space?"] += (
        ragged
    )
    column = word_column(rows)
    sentences = [[row[column] for row in sentence] for sentence in grouped]
    if heading:
        name = _document_id(heading[1])
    else:
        texts.insert(0, heading_of(name))
    document = document_from_tokens(name, sentences, _read_spacing(rows, sentences))
    speakers = [row[SPEAKER] if len(row) > SPEAKER + 2 else "-" for row in rows]
    document = replace(
        document,
        speakers=speakers_of_tokens(document, speakers),
        source=Source("conll", tuple(texts)),
    )

    def mention(bracket: Bracket, repeat: int) -> Mention:
        span = span_of_tokens(document, bracket.first, bracket.last)
        return document.mention(*span, repeat=repeat)

    return document.with_clusters(brackets.group_mentions(reader.finish(), mention))


def _read_cell(reader: BracketReader, cell: str, token: int, line: int) -> None:
    position = len(cell) if cell in ("-", "_", "*") else 0
    while position < len(cell):
        if not (match := _BRACKET.match(cell, position)):
            raise InputError(f"the last column is {cell[:40]!r}, not brackets such as (0), (0 or -")
        if match[1]:
            reader.open(Bracket(match[1], token, line))
        if match[2] or match[3]:
            reader.close(match[1] or match[3], token)
        position = match.end()


def _read_spacing(rows: list[list[str]], sentences: list[list[str]]) -> list[str] | None:
    """From the `Spaces=BEFORE,AFTER` column that the writer adds to keep a raw text whole."""
    marks = [_SPACES.fullmatch(row[-2]) if len(row) > SPEAKER + 3 else None for row in rows]
    if not any(marks):
        return None
    spacing = default_spacing([len(sentence) for sentence in sentences])
    for token, mark in enumerate(marks):
        if mark:
            spacing[token + 1] = brackets.unescape_spaces(mark[2])
            spacing[0] += brackets.unescape_spaces(mark[1])
    return spacing


def _document_id(heading: str) -> str:
    if not (match := _NAME.fullmatch(heading)):
        return heading
    return f"{match[1]}_{int(match[2])}" if int(match[2] or 0) else match[1]

"""The `Entity` attribute of CorefUD's CoNLL-U."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from korcoref.analysis.heads import last_content
from korcoref.analysis.structure import Structure, morphology
from korcoref.core.errors import InputError
from korcoref.core.parses import Parse
from korcoref.core.spans import SpanIndex
from korcoref.core.values import Mention, Span
from korcoref.document import Document
from korcoref.formats.brackets import Bracket, BracketReader, group_mentions, write_brackets
from korcoref.formats.tokens import Tokenised

FIELDS = "eid-etype-head-other"
ATTRIBUTES = ("Entity=", "Bridge=", "SplitAnte=")
_BRACKET = re.compile(r"\(([^()]+)(\))?|([^()]+)\)")
_PART = re.compile(r"(.*)\[([0-9]{1,4})/[0-9]+\]")


def read_brackets(reader: BracketReader, value: str, node: int, line: int) -> None:
    position = 0
    while position < len(value):
        if not (match := _BRACKET.match(value, position)):
            raise InputError(f"Entity={value[:40]} is not a series of brackets such as (e1--1)")
        entity, *attributes = (match[1] or match[3]).split("-")
        if match[1]:
            reader.open(Bracket(entity, node, line, (entity, *attributes)))
        if match[2] or match[3]:
            reader.close(entity, node)
        position = match.end()


def read_clusters(
    document: Document, nodes: Sequence[Span | None], brackets: list[Bracket], fields: str
) -> tuple[list[list[Mention]], Counter[str]]:
    """`nodes` has each word's span and None for each empty node. Also counts what is lost."""
    losses: Counter[str] = Counter()
    joined: list[Bracket] = []
    members: dict[int, list[int]] = {}
    unfinished: dict[str, Bracket] = {}
    for bracket in brackets:
        part = _PART.fullmatch(bracket.entity)
        whole = unfinished.get(part[1]) if part and int(part[2]) > 1 else None
        if whole is None:
            joined.append(whole := replace(bracket, entity=part[1] if part else bracket.entity))
            if part:
                unfinished[whole.entity] = whole
                losses["discontinuous mention(s) read as their whole extent"] += 1
        whole.last = max(whole.last, bracket.last)
        members.setdefault(id(whole), []).extend(range(bracket.first, bracket.last + 1))
    overt = [bracket for bracket in joined if any(nodes[n] for n in members[id(bracket)])]
    losses["mention(s) of empty nodes left out"] = len(joined) - len(overt)

    def mention(bracket: Bracket, repeat: int) -> Mention:
        own = [nodes[n] for n in members[id(bracket)]]
        marked = dict(zip(fields.split("-"), bracket.attributes, strict=False)).get("head", "")
        if marked and not (re.fullmatch("[0-9]{1,9}", marked) and 1 <= int(marked) <= len(own)):
            raise InputError(
                f"the head of ({bracket.entity} is {marked[:20]!r}, but the mention has "
                f"{len(own)} word(s)",
                line=bracket.line,
            )
        words = sorted(span for span in own if span)
        head = own[int(marked) - 1] if marked else None
        return document.mention(words[0][0], words[-1][1], head=head, repeat=repeat)

    return group_mentions(overt, mention), +losses


def write_cells(view: Tokenised, index: int, node_of: Sequence[int]) -> dict[int, str]:
    """Each token's `Entity` value. `node_of` numbers the tokens among words and empty nodes."""
    document, tokens = view.document, SpanIndex(view.tokens)
    parse = Parse(document.dependencies)
    text: list[Structure] = []

    def head_of(mention: Mention, span: Span) -> Span | None:
        if mention.head or document.dependencies:
            return mention.head or parse.head(*span)
        text[:] = text or [Structure(document.text, *morphology(document))]
        inside = text[0].index.overlapping(*span)
        return text[0].morphemes[last_content(text[0].morphemes, inside)][:2] if inside else None

    def label(number: int, extent: Span, mention: Mention) -> tuple[str, str]:
        first, last = extent
        head = head_of(mention, (view.tokens[first].start, view.tokens[last].end))
        cover = head and tokens.cover(*head)
        position = min(max(cover[1], first), last) if cover else last
        # CorefUD wants ids that are unique in the whole file.
        entity = f"d{index + 1}.e{number + 1}"
        return f"{entity}--{node_of[position] - node_of[first] + 1}", entity

    return {token: "".join(cell) for token, cell in write_brackets(view, label).items()}

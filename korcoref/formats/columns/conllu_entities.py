"""Reading CorefUD's `Entity` attribute: mentions, and dropped subjects as empty nodes."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from korcoref.core.errors import InputError
from korcoref.core.values import DroppedSubject, Mention, Span, Token
from korcoref.document import Document
from korcoref.formats.columns.brackets import Bracket, BracketReader, group_mentions
from korcoref.formats.losses import MISPLACED, NOT_A_SUBJECT, NOT_IN_TEXT, Losses

FIELDS = "eid-etype-head-other"
SUBJECTS_MARK = "# dropped_subjects = annotated"
"""Says that a document without empty nodes has no dropped subject, and is not just unlabelled."""
_BRACKET = re.compile(r"\(([^()]+)(\))?|([^()]+)\)")
_PART = re.compile(r"(.*)\[([0-9]{1,4})/[0-9]+\]")
# What we call an entity that is in no cluster, and is written only to be an antecedent.
_ANTECEDENT_ALONE = re.compile(r"d[0-9]+\.s[0-9]+")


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


def read_predicates(columns: Sequence[str], words: Sequence[Token]) -> list[Span | None]:
    """The words of which an empty node is the subject; None for one that is empty itself."""
    by_id = {str(number): word for number, word in enumerate(words, 1)}
    stated = re.search(r"PredicateEnd=([0-9]+)", columns[9])
    spans: list[Span | None] = []
    for head in re.findall(r"([0-9.]+):nsubj", columns[8]):
        first, last = by_id.get(head), by_id.get(stated[1] if stated else head)
        spans.append((first.start, max(first.end, last.end)) if first and last else None)
    return spans


def read_entities(
    document: Document,
    nodes: Sequence[Span | None],
    zeros: dict[int, list[Span | None]],
    brackets: list[Bracket],
    fields: str,
    losses: Losses,
) -> Document:
    """`nodes` has each word's span and None for each empty node; `zeros` has their predicates."""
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
    entities: defaultdict[str, list[Mention]] = defaultdict(list)

    def mention(bracket: Bracket, repeat: int) -> Mention:
        spans = [nodes[n] for n in members[id(bracket)]]
        marked = dict(zip(fields.split("-"), bracket.attributes, strict=False)).get("head", "")
        if marked and not (re.fullmatch("[0-9]{1,9}", marked) and 1 <= int(marked) <= len(spans)):
            raise InputError(
                f"the head of ({bracket.entity} is {marked[:20]!r}, but the mention has "
                f"{len(spans)} word(s)",
                line=bracket.line,
            )
        words = sorted(span for span in spans if span)
        head = spans[int(marked) - 1] if marked else None
        found = document.mention(words[0][0], words[-1][1], head=head, repeat=repeat)
        entities[bracket.entity].append(found)
        return found

    clusters = zip(group_mentions(overt, mention), entities, strict=True)
    document = document.with_clusters(c for c, e in clusters if not _ANTECEDENT_ALONE.fullmatch(e))
    subjects = []
    for bracket in joined:
        if any(nodes[n] for n in members[id(bracket)]):
            continue
        predicates = [span for n in members[id(bracket)] for span in zeros[n]]
        losses[NOT_A_SUBJECT] += not predicates
        for span in predicates:
            if span and (mentions := entities[bracket.entity]):
                earlier = bisect_left(mentions, span[0], key=lambda each: each.start)
                subjects.append(
                    DroppedSubject(document.mention(*span), mentions[max(earlier - 1, 0)])
                )
            else:
                losses[NOT_IN_TEXT if span else MISPLACED] += 1
    return document.with_dropped_subjects(subjects) if subjects else document

"""Putting a document's clusters and dropped subjects on the rows of CoNLL-U."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cached_property

from korcoref.analysis.heads import last_content
from korcoref.analysis.structure import morphology
from korcoref.core.parses import Parse
from korcoref.core.spans import SpanIndex
from korcoref.core.values import Mention, Morpheme, Span
from korcoref.formats.columns.brackets import write_brackets
from korcoref.formats.tokens import Tokenised

Row = list[str]
"""A word's or an empty node's ten columns; any other line is one column."""

_OURS = ("Entity=", "Bridge=", "SplitAnte=", "PredicateEnd=")


def is_node(row: Row) -> bool:
    return len(row) > 1 and "-" not in row[0]


def with_entities(rows: list[Row], view: Tokenised, index: int) -> list[Row]:
    for row in filter(is_node, rows):
        row[9] = "|".join(item for item in row[9].split("|") if not item.startswith(_OURS)) or "_"
    words = [row for row in rows if is_node(row) and "." not in row[0]]
    tokens, clusters = SpanIndex(view.tokens), view.clusters()
    # CorefUD wants ids that are unique in the whole file.
    names = [f"d{index + 1}.e{number + 1}" for number in range(len(clusters))]
    owners = {extent: names[n] for n, cluster in enumerate(clusters) for extent in cluster}
    zeros: dict[int, list[str]] = {}
    for subject in view.document.dropped_subjects:
        predicate, extent = (tokens.cover(*m.span) for m in (subject.predicate, subject.antecedent))
        if predicate and extent:
            if extent not in owners:
                clusters.append({extent: subject.antecedent})
                names.append(owners.setdefault(extent, f"d{index + 1}.s{len(clusters)}"))
            end = f"|PredicateEnd={words[predicate[1]][0]}" * (predicate[0] < predicate[1])
            zeros.setdefault(id(words[predicate[0]]), []).append(
                f"Entity=({owners[extent]}--1){end}"
            )
    rows = [row for sentence in _sentences(rows) for row in _with_zeros(sentence, zeros)]
    node_of = [n for n, row in enumerate(filter(is_node, rows)) if "." not in row[0]]
    heads = _Heads(view)

    def label(number: int, extent: Span, mention: Mention) -> tuple[str, str]:
        first, last = extent
        head = heads.of(mention, (view.tokens[first].start, view.tokens[last].end))
        cover = head and tokens.cover(*head)
        position = min(max(cover[1], first), last) if cover else last
        return f"{names[number]}--{node_of[position] - node_of[first] + 1}", names[number]

    for token, brackets in write_brackets(view, clusters, label).items():
        if all(bracket.endswith(")") for bracket in brackets):  # A lone word's come first then.
            brackets.sort(key=lambda bracket: not bracket.startswith("("))
        _add(words[token], "Entity=" + "".join(brackets))
    return rows


def _add(row: Row, attribute: str) -> None:
    row[9] = attribute if row[9] == "_" else f"{attribute}|{row[9]}"


def _sentences(rows: list[Row]) -> list[list[Row]]:
    sentences: list[list[Row]] = [[]]
    for row in rows:
        sentences[-1].append(row)
        if not row[0].strip():
            sentences.append([])
    return sentences


def _with_zeros(sentence: list[Row], zeros: dict[int, list[str]]) -> list[Row]:
    """Each subject on the file's own empty node if it has one, else on a new one."""
    rows = list(sentence)
    for word in sentence:
        for attribute in zeros.get(id(word), ()):
            empty = [row for row in rows if is_node(row) and "." in row[0]]
            free = (row for row in empty if "Entity=" not in row[9])
            node = next((row for row in free if re.match(f"{word[0]}:nsubj[^|]*$", row[8])), None)
            if node is None:
                before = f"{int(word[0]) - 1}."
                number = sum(row[0].startswith(before) for row in empty) + 1
                node = [f"{before}{number}", "_", "_", "PRON", *"____", f"{word[0]}:nsubj", "_"]
                # It goes before the line of a multiword token that starts with the word.
                place = next(n for n, r in enumerate(rows) if r[0].split("-")[0] == word[0])
                rows.insert(place, node)
            _add(node, attribute)
    return rows


class _Heads:
    def __init__(self, view: Tokenised) -> None:
        self._document, self._parse = view.document, Parse(view.document.dependencies)

    @cached_property
    def _analysis(self) -> tuple[Sequence[Morpheme], SpanIndex]:
        morphemes = morphology(self._document)[0]
        return morphemes, SpanIndex(morphemes)

    def of(self, mention: Mention, span: Span) -> Span | None:
        if mention.head or self._document.dependencies:
            return mention.head or self._parse.head(*span)
        morphemes, index = self._analysis
        inside = index.overlapping(*span)
        return morphemes[last_content(morphemes, inside)][:2] if inside else None

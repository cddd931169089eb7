"""The lines of CoNLL-U for a document that came from another format."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from unicodedata import normalize
from urllib.parse import quote

from korcoref.analysis.structure import morphology
from korcoref.core.spans import SpanIndex
from korcoref.core.values import Morpheme
from korcoref.document import Document
from korcoref.formats.columns.brackets import escape_spaces, one_line
from korcoref.formats.columns.conllu import RAW_ID
from korcoref.formats.columns.conllu_entities import SUBJECTS_MARK
from korcoref.formats.tokens import Tokenised

# None is AUX, which UD allows for listed lemmas alone.
_UPOS = {
    tag: upos
    for upos, tags in {
        **{"NOUN": "NNG NNB XR", "PROPN": "NNP", "PRON": "NP", "NUM": "NR SN", "DET": "MM"},
        **{"VERB": "VV VX XSV", "ADJ": "VA VCN XSA", "ADV": "MAG", "CCONJ": "MAJ JC", "INTJ": "IC"},
        **{"ADP": "JKS JKC JKG JKO JKB JKV JKQ JX", "PART": "VCP EP EF EC ETN ETM XPN XSN"},
        **{"PUNCT": "SF SP SS SE SO", "SYM": "SW"},
    }.items()
    for tag in tags.split()
}


def tokenise(document: Document) -> Tokenised:
    """CorefUD lets no mention cross sentences, so those that one crosses become one."""
    view = Tokenised.of(document, surface_only=True)
    index = SpanIndex(view.tokens)
    parts = (m for s in document.dropped_subjects for m in (s.predicate, s.antecedent))
    covers = filter(None, (index.cover(*m.span) for m in (*document.mentions, *parts)))
    inside = {token for first, last in covers for token in range(first + 1, last + 1)}
    starts = [sentence.start for sentence in view.sentences if sentence.start not in inside]
    return replace(view, sentences=list(map(range, starts, [*starts[1:], len(view.tokens)])))


def holds_parse(document: Document) -> bool:
    """A parse is written only if its words are the tokens."""
    return [word[:2] for word in document.dependencies] == [token[:2] for token in document.tokens]


def new_lines(view: Tokenised, index: int) -> list[str]:
    document, spacing = view.document, view.spacing() or []
    morphemes = morphology(document)[0]
    under = SpanIndex(morphemes)
    is_parsed = view.tokens == document.tokens and holds_parse(document)
    name = one_line(document.id)
    lines = [f"# newdoc id = {_valid(name) or index + 1}"]
    lines += [RAW_ID + _quoted(name)] * (_valid(name) != name)
    lines += [SUBJECTS_MARK] * document.subjects_annotated
    for number, sentence in enumerate(view.sentences, 1):
        rows, text = [], ""
        for position in sentence:
            start, end, raw = view.tokens[position]
            parts = [morphemes[i] for i in under.overlapping(start, end)]
            # Kiwi's morphemes are not written, or a reader would take them for the file's own.
            lemma, tags = _joined(parts if document.morphemes else ())
            upos = _UPOS.get(parts[0].tag, "X") if parts else "X"
            misc = _spaces(spacing, position)
            if (form := _valid(raw)) != raw:
                misc.append(f"RawForm={_quoted(raw)}")
            text += form + " " * bool(spacing[position + 1])
            word = str(position - sentence.start + 1)
            rows.append([word, form, lemma, upos, tags, "_", "", "", "_", "|".join(misc) or "_"])
        tree = _parse(document, sentence) if is_parsed else _placeholder([row[3] for row in rows])
        lines += [f"# sent_id = {index + 1}-{number}", f"# text = {text.rstrip()}"]
        for row, (head, label) in zip(rows, list(tree), strict=True):
            lines.append("\t".join([*row[:6], str(head), label, *row[8:]]))
        lines.append("")
    return lines


def _valid(form: str) -> str:
    """UD wants composed Hangul, and no sign of damaged bytes."""
    return re.sub(r"[\ud800-\udfff\ufffd]", "?", normalize("NFC", form))


def _quoted(raw: str) -> str:
    return quote(raw, safe="", errors="replace")


def _joined(parts: Sequence[Morpheme]) -> tuple[str, str]:
    forms = "+".join("".join(part.form.split()) for part in parts)
    return _valid(forms) or "_", "+".join(part.tag for part in parts) or "_"


def _parse(document: Document, sentence: range) -> Iterator[tuple[int, str]]:
    for word in document.dependencies[sentence.start : sentence.stop]:
        head = word.head - sentence.start + 1 if word.head in sentence else 0
        yield head, one_line(word.label) or "_"


def _placeholder(tags: Sequence[str]) -> Iterator[tuple[int, str]]:
    """UD demands a tree. In this one all hangs on the last word, by the relation "unspecified"."""
    root = max((n for n, tag in enumerate(tags, 1) if tag != "PUNCT"), default=1)
    for number, tag in enumerate(tags, 1):
        yield (0, "root") if number == root else (root, "punct" if tag == "PUNCT" else "dep")


def _spaces(spacing: list[str], position: int) -> list[str]:
    after, is_last = spacing[position + 1], position + 2 == len(spacing)
    items = [] if after or is_last else ["SpaceAfter=No"]
    if after and (after != " " or is_last):
        items.append(f"SpacesAfter={escape_spaces(after)}")
    if position == 0 and spacing[0]:
        items.append(f"SpacesBefore={escape_spaces(spacing[0])}")
    return items

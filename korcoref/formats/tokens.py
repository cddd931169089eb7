"""What the tokenised formats share: text from tokens, and tokens from text."""

from __future__ import annotations

import logging
import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from unicodedata import normalize

from korcoref.core.errors import InputError
from korcoref.core.spans import SpanIndex
from korcoref.core.values import Labelled, Mention, Morpheme, Span, Token
from korcoref.document import Document
from korcoref.korean.kiwi import tokenize
from korcoref.korean.surface import Tagged, join_sentence
from korcoref.korean.tags import sejong_tag

logger = logging.getLogger(__name__)


def document_from_tokens(
    document_id: str, sentences: Sequence[Sequence[str]], spacing: Sequence[str] | None = None
) -> Document:
    """`spacing` is what stands before each token and after the last; by default, a space
    between words and a line break between sentences. `form/TAG` tokens become natural text."""
    sentences = [sentence for sentence in sentences if sentence]
    if spacing is None and (tagged := _as_morphemes(sentences)):
        return _document_from_morphemes(document_id, sentences, tagged)
    gaps = iter(spacing or default_spacing([len(sentence) for sentence in sentences]))
    parts, tokens, spans, position = [], [], [], 0
    for sentence in sentences:
        for form in sentence:
            parts += [gap := next(gaps), form]
            tokens.append(Token(position + len(gap), position := position + len(gap + form), form))
        spans.append((tokens[-len(sentence)].start, position))
    text = "".join(parts) + next(gaps, "")
    return Document(text, document_id, sentences=tuple(spans), tokens=tuple(tokens))


def default_spacing(lengths: Sequence[int]) -> list[str]:
    gaps = [" " if n else "\n" for length in lengths for n in range(length)]
    return ["", *gaps[1:], ""] if gaps else [""]


def span_of_tokens(document: Document, first: int, last: int) -> Span:
    tokens = document.tokens
    if not 0 <= first <= last < len(tokens):
        raise InputError(f"the span [{first}, {last}] is not within the {len(tokens)} tokens")
    start, end = tokens[first].start, tokens[last].end
    # An elided morpheme alone has no characters; it gets the one after it.
    return (start, end) if start < end else (start, start + 1)


def speakers_of_tokens(document: Document, names: Sequence[str]) -> tuple[Labelled, ...]:
    turns = groupby(zip(document.tokens, names, strict=True), key=lambda pair: pair[1])
    runs = ((name, [token for token, _ in run]) for name, run in turns)
    return tuple(
        Labelled(run[0].start, run[-1].end, name)
        for name, run in runs
        if name not in ("-", "_", "")
    )


@dataclass(frozen=True)
class Tokenised:
    """A document in the tokens that it will be written in."""

    document: Document
    tokens: Sequence[Token]
    sentences: Sequence[range]

    @classmethod
    def of(cls, document: Document, surface_only: bool = False) -> Tokenised:
        """Its own tokens, where it has them. `surface_only` refuses `form/TAG` and spaces."""
        tokens, sentences = document.tokens, document.sentences
        if not tokens or (surface_only and not _are_surface(document)):
            tokens, sentences = _split(document)
        starts = [start for start, _ in sentences]
        runs = groupby(range(len(tokens)), key=lambda i: bisect_right(starts, tokens[i].start))
        members = (list(run) for _, run in runs)
        return cls(document, tokens, [range(run[0], run[-1] + 1) for run in members])

    def spacing(self) -> list[str] | None:
        """What stands before each token and after the last, or None for `form/TAG` tokens."""
        text = self.document.text
        if any(text[token.start : token.end] != token.form for token in self.tokens):
            return None
        edges = [0, *(edge for token in self.tokens for edge in token[:2]), len(text)]
        return [text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]

    def unusual_spacing(self) -> list[str] | None:
        """The spacing, if reading the bare tokens would not give the text back."""
        spacing = self.spacing()
        forms = [[self.tokens[i].form for i in sentence] for sentence in self.sentences]
        is_usual = spacing == default_spacing([len(s) for s in forms]) and not _as_morphemes(forms)
        return None if is_usual else spacing

    def clusters(self) -> list[dict[Span, Mention]]:
        """Each cluster's mentions by first and last token. One inside a token is widened."""
        index = SpanIndex(self.tokens)
        clusters: list[dict[Span, Mention]] = []
        owners: dict[Span, Span] = {}
        widened = dropped = 0
        for cluster in self.document.clusters:
            clusters.append({})
            for mention in cluster:
                found = index.cover(*mention.span)
                if found is None or owners.setdefault(found, mention.span) != mention.span:
                    dropped += 1
                    continue
                widened += span_of_tokens_in(self.tokens, found) != mention.span
                clusters[-1][found] = mention
        if widened or dropped:
            logger.warning(
                "%s: %d mention(s) moved to token boundaries, %d left out for having no tokens of "
                "their own; jsonl keeps exact offsets",
                *(self.document.id, widened, dropped),
            )
        return [cluster for cluster in clusters if cluster]

    def labels(self, spans: Sequence[Labelled]) -> list[tuple[int, int, str]]:
        index = SpanIndex(self.tokens)
        found = ((index.cover(start, end), label) for start, end, label in spans)
        return [(*tokens, label) for tokens, label in found if tokens]

    def speakers(self) -> list[str]:
        names = ["-"] * len(self.tokens)
        for first, last, name in self.labels(self.document.speakers):
            names[first : last + 1] = [name] * (last + 1 - first)
        return names


def span_of_tokens_in(tokens: Sequence[Token], found: Span) -> Span:
    return tokens[found[0]].start, tokens[found[1]].end


def _are_surface(document: Document) -> bool:
    return all([document.text[start:end]] == form.split() for start, end, form in document.tokens)


def _split(document: Document) -> tuple[tuple[Token, ...], tuple[Span, ...]]:
    """Cut at morphemes, so that gold and predictions nearly always get the same tokens."""
    text, morphemes, sentences = document.text, document.morphemes, document.sentences
    if not morphemes:
        morphemes, found = tokenize(text)
        sentences = sentences or found
    words = [match.span() for match in re.finditer(r"\S+", text)]
    spans = [*words, *sentences, *(m[:2] for m in morphemes), *(m.span for m in document.mentions)]
    spans += [m.span for s in document.dropped_subjects for m in (s.predicate, s.antecedent)]
    cuts = sorted({edge for span in spans for edge in span})
    pieces = (Token(start, end, text[start:end]) for start, end in pairwise(cuts))
    return tuple(piece for piece in pieces if not piece.form.isspace()), sentences


def _as_morphemes(sentences: Sequence[Sequence[str]]) -> list[list[Tagged]]:
    """The tokens as forms and tags, if all are written `form/TAG` and nearly all tags are known."""
    split = [[token.rpartition("/") for token in sentence] for sentence in sentences]
    flat = [parts for sentence in split for parts in sentence]
    known = sum(tag.isupper() and bool(sejong_tag(tag)) for _, _, tag in flat)
    if not all(slash for _, slash, _ in flat) or known < 0.9 * len(flat):
        return []
    return [
        [(_composed(form) or "/", sejong_tag(tag) or "NA") for form, _, tag in s] for s in split
    ]


def _composed(form: str) -> str:
    """Morphemes are joined by syllable. Hanja stay as they are, though NFC would change some."""
    return re.sub("[\u1100-\u11ff]+", lambda jamo: normalize("NFC", jamo[0]), form)


def _document_from_morphemes(
    document_id: str, sentences: Sequence[Sequence[str]], tagged: Sequence[Sequence[Tagged]]
) -> Document:
    texts, spans, position = [], [], 0
    morphemes: list[Morpheme] = []
    for sentence in tagged:
        text, placed = join_sentence(sentence, position)
        texts.append(text)
        morphemes += placed
        spans.append((position, position + len(text)))
        position += len(text) + 1
    forms = (form for sentence in sentences for form in sentence)
    return Document(
        " ".join(texts),
        document_id,
        sentences=tuple(spans),
        tokens=tuple(Token(m.start, m.end, form) for m, form in zip(morphemes, forms, strict=True)),
        morphemes=tuple(morphemes),
    )

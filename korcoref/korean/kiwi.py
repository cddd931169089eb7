"""Morphemes and sentences of raw text, from Kiwi."""

from __future__ import annotations

from functools import cache
from typing import Any

from korcoref.core.values import Morpheme, Span
from korcoref.korean.cleaning import clean
from korcoref.korean.tags import sejong_tag

# Kiwi's time and memory grow faster than the length of one call's text.
_CHUNK = 20_000


@cache
def kiwi() -> Any:
    from kiwipiepy import Kiwi

    # The multi-word dictionary fuses titles into one token, hiding the mentions inside them.
    return Kiwi(num_workers=1, load_multi_dict=False)


def tokenize(text: str) -> tuple[tuple[Morpheme, ...], tuple[Span, ...]]:
    """Morphemes and sentence spans, with offsets into `text`. A line break ends a sentence."""
    readable = clean(text)
    morphemes: list[Morpheme] = []
    sentences: list[Span] = []
    for offset, chunk in _chunks(readable.text):
        place = None
        for token in kiwi().tokenize(chunk):
            start = offset + min(token.start, len(chunk))
            end = offset + min(token.start + token.len, len(chunk))
            if start < end and readable.text[start:end].isspace():
                continue
            start, end = readable.to_source(start, end)
            morphemes.append(Morpheme(start, end, token.form, sejong_tag(token.tag) or "NA"))
            is_new = place != (place := (token.sent_position, token.line_number))
            if is_new and (not sentences or start >= sentences[-1][1]):
                sentences.append((start, end))
            else:
                sentences[-1] = (sentences[-1][0], max(end, sentences[-1][1]))
    return tuple(morphemes), tuple(sentences)


def _chunks(text: str) -> list[tuple[int, str]]:
    chunks, start = [], 0
    while len(text) - start > _CHUNK:
        breaks = (text.rfind(mark, start + 1, start + _CHUNK) for mark in ("\n", ". ", " "))
        end = next((position + 1 for position in breaks if position > 0), start + _CHUNK)
        chunks.append((start, text[start:end]))
        start = end
    return [*chunks, (start, text[start:])]

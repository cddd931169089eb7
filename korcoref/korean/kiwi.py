"""Morphemes and sentences of raw text, from Kiwi."""

from __future__ import annotations

import threading
from functools import cache
from typing import Any

from korcoref.core.values import Morpheme, Span
from korcoref.korean.cleaning import clean
from korcoref.korean.tags import sejong_tag

# Kiwi's time and memory grow faster than the length of one call's text.
_CHUNK = 20_000
_LOADING = threading.Lock()


def kiwi() -> Any:
    """The one analyser of this process. Any number of threads may use it."""
    with _LOADING:
        return _load()


@cache
def _load() -> Any:
    from kiwipiepy import Kiwi

    # The multi-word dictionary fuses titles into one token, hiding the mentions inside them.
    analyser = Kiwi(num_workers=1, load_multi_dict=False)
    analyser.tokenize("가")  # It builds itself on its first call, which threads must not race to.
    return analyser


@cache
def _tag(kiwi_tag: str) -> str:
    return sejong_tag(kiwi_tag) or "NA"


def tokenize(text: str) -> tuple[tuple[Morpheme, ...], tuple[Span, ...]]:
    """Morphemes and sentence spans, with offsets into `text`. A line break ends a sentence."""
    readable = clean(text)
    morphemes: list[Morpheme] = []
    sentences: list[Span] = []
    for offset, chunk in _chunks(readable.text):
        place, limit = None, offset + len(chunk)
        for token in kiwi().tokenize(chunk):
            start = offset + token.start
            end = start + token.len
            if end > limit:
                start, end = min(start, limit), limit
            if readable.text[start:end].isspace():
                continue
            if readable.origins:
                start, end = readable.to_source(start, end)
            morphemes.append(Morpheme(start, end, token.form, _tag(token.tag)))
            is_new = place != (place := (token.sent_position, token.line_number))
            if is_new and (not sentences or start >= sentences[-1][1]):
                sentences.append((start, end))
            elif end > sentences[-1][1]:
                sentences[-1] = (sentences[-1][0], end)
    return tuple(morphemes), tuple(sentences)


def _chunks(text: str) -> list[tuple[int, str]]:
    chunks, start = [], 0
    while len(text) - start > _CHUNK:
        breaks = (text.rfind(mark, start + 1, start + _CHUNK) for mark in ("\n", ". ", " "))
        end = next((position + 1 for position in breaks if position > 0), start + _CHUNK)
        chunks.append((start, text[start:end]))
        start = end
    return [*chunks, (start, text[start:])]

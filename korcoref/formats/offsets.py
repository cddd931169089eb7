"""Offsets in a file whose Hangul was decomposed (NFD) after it was labelled."""

from __future__ import annotations

import unicodedata
from collections.abc import Sequence
from dataclasses import replace

from korcoref.core.values import Mention
from korcoref.korean.cleaning import clean


def refit(text: str, clusters: Sequence[Sequence[Mention]]) -> Sequence[Sequence[Mention]]:
    """The clusters as they are, unless their offsets make sense only as counts of syllables.

    A mention whose file gave no text comes with an empty one, and leaves with its slice.
    """
    mentions = [mention for cluster in clusters for mention in cluster]
    composed = clean(text) if not unicodedata.is_normalized("NFC", text) else None
    if composed and composed.origins:
        edges = {edge for origin in composed.origins for edge in origin}
        fits = all(_says(m, text) and edges.issuperset(m.span) for m in mentions)
        if not fits and all(_says(m, composed.text, normalise=True) for m in mentions):
            spans = ([composed.to_source(*m.span) for m in cluster] for cluster in clusters)
            return [[Mention(*span, text[slice(*span)]) for span in c] for c in spans]
    return [[m if m.text else replace(m, text=text[m.start : m.end]) for m in c] for c in clusters]


def _says(mention: Mention, text: str, normalise: bool = False) -> bool:
    given = unicodedata.normalize("NFC", mention.text) if normalise else mention.text
    is_inside = 0 <= mention.start < mention.end <= len(text)
    return is_inside and given in ("", text[mention.start : mention.end])

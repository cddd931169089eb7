"""Offsets that may not count code points: syllables of decomposed Hangul (NFD), or tokens."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from korcoref.core.errors import InputError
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
    return [[_spelt_as(text, mention) for mention in cluster] for cluster in clusters]


def refuse_token_offsets(text: str, mentions: Sequence[Mention], extra: Mapping[str, Any]) -> None:
    """Other tools write the same keys, with offsets into a list of tokens beside the text."""
    if not mentions or any(mention.text for mention in mentions):
        return
    for key, value in extra.items():
        nested = value if isinstance(value, list) else []
        tokens = [token for item in nested for token in (item if type(item) is list else [item])]
        spelt = "".join("".join(t.split()) for t in tokens if isinstance(t, str))
        is_named = bool(tokens and re.search("token|morph|^words?$|형태소|토큰", key.lower()))
        if (is_named or spelt == "".join(text.split())) and all(
            0 <= mention.start <= mention.end <= len(tokens) for mention in mentions
        ):
            raise InputError(
                f"the offsets in 'clusters' are ambiguous: they may count characters or {key!r}. "
                'Give each mention as {"start", "end", "text"} in characters, or use the format '
                "jsonlines for tokens"
            )


def _spelt_as(text: str, mention: Mention) -> Mention:
    """The text and its labels may have been saved apart, one of them decomposed."""
    found = text[mention.start : mention.end]
    given, meant = (unicodedata.normalize("NFC", each) for each in (mention.text, found))
    return (
        replace(mention, text=found) if mention.text != found and given in ("", meant) else mention
    )


def _says(mention: Mention, text: str, normalise: bool = False) -> bool:
    given = unicodedata.normalize("NFC", mention.text) if normalise else mention.text
    is_inside = 0 <= mention.start < mention.end <= len(text)
    return is_inside and given in ("", text[mention.start : mention.end])

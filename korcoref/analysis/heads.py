"""Which morphemes can head a mention, and which one heads a given span."""

from __future__ import annotations

from collections.abc import Sequence

from korcoref.core.values import Morpheme
from korcoref.korean.lexicon import words
from korcoref.korean.mistags import may_end_name
from korcoref.korean.tags import FUNCTIONAL, HEADS

# Analysers tag the pronoun of 내 동생 as a determiner, and that of "얘, 가자" as an interjection.
_MISTAGGED = {"MM": words("내 네 제 우리"), "IC": words("네 얘 여보")}


def candidate_heads(morphemes: Sequence[Morpheme]) -> list[int]:
    return [
        index
        for index, morpheme in enumerate(morphemes)
        if morpheme.start < morpheme.end
        and (
            morpheme.tag in HEADS
            or morpheme.form in _MISTAGGED.get(morpheme.tag, ())
            or may_end_name(morphemes, index)
        )
    ]


def last_content(morphemes: Sequence[Morpheme], indices: Sequence[int]) -> int:
    """The head of a span over `indices`: its last morpheme but particles, endings and marks."""
    return next((i for i in reversed(indices) if morphemes[i].tag not in FUNCTIONAL), indices[-1])

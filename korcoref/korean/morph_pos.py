"""Morphemes spelled as `form/TAG`, the input of the paper's encoder."""

from __future__ import annotations

from korcoref.core.values import Morpheme
from korcoref.korean.cleaning import clean

_LETTER_JAMO = str.maketrans("ᆫᆯᆷᆸᆻ", "ㄴㄹㅁㅂㅆ")


def morph_pos_token(morpheme: Morpheme) -> str:
    """In ETRI's spelling, where the ending of 간 is the letter ㄴ."""
    form = "".join(clean(morpheme.form).text.split()).translate(_LETTER_JAMO)
    return f"{form}/{morpheme.tag}"

"""Mending the analyser's errors that would hide a mention's head."""

from __future__ import annotations

from collections.abc import Sequence

from korcoref.core.values import Morpheme
from korcoref.korean.lexicon import PERSONAL_PRONOUNS, words
from korcoref.korean.tags import FUNCTIONAL, HEADS, NOUNS, PARTICLES

_AFTER_VOWEL = words("는 가 를 와 의 도 에게 한테 ᆫ ᆯ")


def mend(morphemes: Sequence[Morpheme]) -> tuple[Morpheme, ...]:
    padded = [None, *morphemes, None]
    return tuple(
        morpheme._replace(tag=_right_tag(before, morpheme, after))
        for before, morpheme, after in zip(padded, morphemes, padded[2:], strict=False)
    )


def may_end_name(morphemes: Sequence[Morpheme], index: int) -> bool:
    """In 형철이 왔다, nothing in the sentence tells the name's 이 from the subject particle."""
    if morphemes[index].form != "이" or not index:
        return False
    *earlier, before, morpheme = morphemes[max(0, index - 2) : index + 1]
    # Kiwi spells a name that it does not know as two nouns of one syllable.
    is_spelled = any(m.tag in NOUNS and m.start + 2 == m.end + 1 == before.end for m in earlier)
    is_name = before.tag == "NNP" or (is_spelled and before.tag in HEADS)
    return is_name and before.end == morpheme.start


def _right_tag(before: Morpheme | None, morpheme: Morpheme, after: Morpheme | None) -> str:
    ends_phrase = after is None or after.tag in PARTICLES or after.tag == "SF"
    if morpheme.tag == "MM" and morpheme.form in PERSONAL_PRONOUNS and ends_phrase:
        return "NP"  # A determiner needs a noun after it.
    if morpheme.form == "이" and morpheme.tag in FUNCTIONAL and before and after:
        is_inside_word = before.end == morpheme.start < morpheme.end == after.start
        if is_inside_word and before.tag in NOUNS and after.tag in PARTICLES:
            return "XSN" if after.form in _AFTER_VOWEL else morpheme.tag
    return morpheme.tag

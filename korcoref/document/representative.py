"""Choosing the mention that best names an entity."""

from __future__ import annotations

from collections.abc import Sequence

from korcoref.core.values import Mention
from korcoref.korean.cleaning import clean
from korcoref.korean.contractions import is_pronoun
from korcoref.korean.kiwi import tokenize
from korcoref.korean.lexicon import DEMONSTRATIVES
from korcoref.korean.tags import ENDINGS, NAMES


def choose_representative(mentions: Sequence[Mention]) -> Mention:
    """The first of the best kind, or a later one that spells it out: 김민수 대표 for 김 대표."""
    ranks = {text: _rank(text) for text in {mention.text for mention in mentions}}
    best = min(mentions, key=lambda mention: ranks[mention.text])
    rivals = (mention for mention in mentions if ranks[mention.text] == ranks[best.text])
    fuller = (
        m for m in rivals if _is_one_word_longer(m.text, best.text) and shortens(best.text, m.text)
    )
    return max(fuller, key=lambda mention: len(mention.text), default=best)


def is_demonstrative(text: str) -> bool:
    words = clean(text).text.split()
    return len(words) > 1 and words[0] in DEMONSTRATIVES


def shortens(short: str, long: str) -> bool:
    """Whether `short` is some of the letters of `long`, in order."""
    letters, fuller = ("".join(clean(text).text.split()) for text in (short, long))
    remaining = iter(fuller)
    return len(letters) < len(fuller) and all(letter in remaining for letter in letters)


def _is_one_word_longer(long: str, short: str) -> bool:
    return len(long.split()) <= len(short.split()) + 1


def _rank(text: str) -> tuple[bool, ...]:
    if is_pronoun(text):
        return (True,)
    tags = {morpheme.tag for morpheme in tokenize(text)[0]}
    has_hangul = any("가" <= letter <= "힣" for letter in clean(text).text)
    is_foreign = not has_hangul and "SH" in tags
    return False, is_demonstrative(text), NAMES.isdisjoint(tags), bool(tags & ENDINGS), is_foreign

"""Choosing the mention that best names an entity."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from korcoref.core.values import Mention
from korcoref.document.kinds import is_title, pointer_kind, shortens
from korcoref.korean.cleaning import clean
from korcoref.korean.contractions import is_pronoun
from korcoref.korean.kiwi import tokenize
from korcoref.korean.tags import ENDINGS, NAMES

_MASKED_NAME = re.compile(r"^[가-힣](?:[○◯●△□×*ㅇO]+|모(?:\(\d+\))? ?씨)")


class Rank(NamedTuple):
    """A phrase's faults as a name, the worst first."""

    is_pronoun: bool = False
    is_pointer: bool = False
    is_common: bool = True
    is_title: bool = False
    is_clause: bool = False
    is_hanja: bool = False


def rank(text: str) -> Rank:
    if pointer_kind(text):
        return Rank(is_pronoun(text), is_pointer=True)
    phrase = clean(text).text
    tags = {morpheme.tag for morpheme in tokenize(phrase)[0]}
    return Rank(
        is_common=is_title(phrase) or (NAMES.isdisjoint(tags) and not _MASKED_NAME.match(phrase)),
        is_title=is_title(phrase),
        is_clause=bool(tags & ENDINGS),
        is_hanja="SH" in tags and not re.search("[가-힣]", phrase),
    )


def choose_representative(
    mentions: Sequence[Mention], rank: Callable[[str], Rank] = rank
) -> Mention:
    """The first of the best kind, or a later one that spells it out: 김민수 대표 for 김 대표."""
    ranks = {text: rank(text) for text in {mention.text for mention in mentions}}
    best = min(mentions, key=lambda mention: ranks[mention.text])
    rivals = (
        mention
        for mention in mentions
        if ranks[mention.text]._replace(is_common=ranks[best.text].is_common) == ranks[best.text]
    )
    fuller = (mention for mention in rivals if _spells_out(mention.text, best.text))
    return max(fuller, key=lambda mention: len(mention.text), default=best)


def _spells_out(long: str, short: str) -> bool:
    """With one more word at most, and not just by adding a noun: 카카오 회사, 미국측."""
    added = clean(long.removeprefix(short)).text
    is_padded = long.startswith(short) and (added[:1] in " 측들(" and not is_title(added.strip()))
    return shortens(short, long) and len(long.split()) <= len(short.split()) + 1 and not is_padded

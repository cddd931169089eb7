"""Passes that compare the words of two mentions."""

from __future__ import annotations

from korcoref.korean import lexicon
from korcoref.korean.matching import is_abbreviation
from korcoref.systems.sieve.mention import Candidate


def is_specific(mention: Candidate) -> bool:
    """Whether its words alone pick out one thing: two 학교 need not be one school."""
    if mention.is_pronoun:
        return False
    is_compound = len(mention.words) > 1 or len(mention.key) > 3
    is_name = mention.kind == "name" and len(mention.key) > 1
    return is_name or is_compound or mention.is_protagonist


def exact_string(mention: Candidate, earlier: Candidate) -> bool:
    return mention.key == earlier.key and not earlier.is_pronoun


def relaxed_string(mention: Candidate, earlier: Candidate) -> bool:
    """형철 and 형철이; 장인 and 장인님; Apple and APPLE."""
    return _stem(mention) == _stem(earlier) and not earlier.is_pronoun


def abbreviation(mention: Candidate, earlier: Candidate) -> bool:
    """서울대학교 and 서울대, but not 서울, which is a whole word of it."""
    short, long = sorted((mention, earlier), key=lambda m: len(m.key))
    is_a_word_of_it = short.key in long.names or short.words == long.words[: len(short.words)]
    is_long_enough = len(short.key) > 2 or short.key not in long.key
    return (
        long.kind == "name"
        and long.entity_type == "ORG"
        and is_long_enough
        and not is_a_word_of_it
        and is_abbreviation(short.key, long.key)
    )


def name_and_title(mention: Candidate, earlier: Candidate) -> bool:
    """김민수 대표, 김 대표, 김민수 and 민수."""
    (name, title), (other_name, other_title) = _titled(mention), _titled(earlier)
    if not name or not other_name or "PER" not in (mention.entity_type, earlier.entity_type):
        return False
    short, long = sorted((name, other_name), key=len)
    if len(short) == 1:
        return bool(title) and title == other_title and long.startswith(short)
    return short == long or (long[0] in lexicon.SURNAMES and long[1:] == short.removesuffix("이"))


def strict_head(mention: Candidate, earlier: Candidate) -> bool:
    """The same last word, and no word that the earlier one lacks: 주한 미국 대사, 미국 대사."""
    return (
        len(mention.words) > 1
        and mention.words[-1] == earlier.words[-1]
        and set(mention.words) <= set(earlier.words)
    )


def proper_head(mention: Candidate, earlier: Candidate) -> bool:
    """A name that ends a longer name: 마리 퀴리, 퀴리."""
    short, long = sorted((mention, earlier), key=lambda each: len(each.words))
    added = long.words[: -len(short.words)]
    return (
        bool(added)
        and short.kind == "name"
        and long.words == added + short.words
        and "".join(long.names).startswith("".join(added))
    )


def relaxed_head(mention: Candidate, earlier: Candidate) -> bool:
    """A name that starts the name of an organisation or a place: 아스널 FC, 아스널."""
    return (
        mention.names == mention.words == earlier.words[:-1]
        and earlier.entity_type in ("ORG", "LOC")
        and earlier.words[-1] in _DROPPABLE
    )


_DROPPABLE = lexicon.words("FC 그룹 시 군 현 주 왕국 제국 공화국 구단")


def _stem(mention: Candidate) -> str:
    key = mention.key.casefold()
    is_personal = mention.is_protagonist and len(key) > 2
    return key.removesuffix("님").removesuffix("이") if is_personal else key


def _titled(mention: Candidate) -> tuple[str, str]:
    """The name and the title after it, either of which may be empty."""
    forms = mention.text.forms[mention.first + mention.is_demonstrative : mention.head + 1]
    if mention.first < (opening := mention.text.asides.get(mention.head, -1)):
        del forms[opening - mention.head - 1 : -1]
    title = forms.pop() if len(forms) > 1 and forms[-1] in lexicon.TITLES else ""
    is_name = mention.kind == "name" or (bool(title) and forms[-1] in lexicon.SURNAMES)
    if not is_name:
        return "", title
    name = forms[-1] if title else "".join(forms)
    return name.removesuffix("모") if title and len(name) == 2 else name, title

"""How two names resemble each other."""

from __future__ import annotations

import re
from enum import IntEnum


class Match(IntEnum):
    NONE = 0
    SHARED_END = 1  # 서울대학교, 부산대학교
    SHARED_START = 2  # 서울대학교, 서울시
    ABBREVIATION = 3  # 군산상업고등학교, 군산상고
    INSIDE = 4
    PREFIX = 5  # 김민수대표, 김민수
    SUFFIX = 6  # 김민수, 민수
    EQUAL = 7


def match(one: str, other: str) -> Match:
    if one == other:
        return Match.EQUAL
    short, long = (one, other) if len(one) <= len(other) else (other, one)
    if len(short) < 2:
        return Match.SHARED_END if long.endswith(short) else Match.NONE
    if short in long:
        if long.endswith(short):
            return Match.SUFFIX
        return Match.PREFIX if long.startswith(short) else Match.INSIDE
    if is_abbreviation(short, long):
        return Match.ABBREVIATION
    if short[:2] == long[:2]:
        return Match.SHARED_START
    return Match.SHARED_END if short[-2:] == long[-2:] else Match.NONE


def is_abbreviation(short: str, long: str) -> bool:
    """Korean shortens a name by keeping its first syllable and some later ones, in order."""
    if not 1 < len(short) < len(long) or short[0] != long[0]:
        return False
    if short.isascii() and short.isupper():
        return short == "".join(re.findall("[A-Z]", long))
    remaining = iter(long)
    return all(syllable in remaining for syllable in short)

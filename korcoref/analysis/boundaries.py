"""Where a name starts or goes on, against what its neighbours' tags suggest."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import takewhile

from korcoref.core.values import Morpheme
from korcoref.korean import lexicon
from korcoref.korean.tags import HEADS, NAMES

_LONGEST_ASIDE = 12
_PERIODS = lexicon.words("시대 시즌 시절 세기 전 봄 여름 가을 겨울")  # These start names too.
_TIMES = lexicon.TIME_NOUNS - _PERIODS | lexicon.words(
    "이날 지난해 지난달 전날 최근 경 쯤 월요일 화요일 수요일 목요일 금요일 토요일 일요일"
)
_UNITS = lexicon.words("년 월 일 시 분 년도 년대 경 쯤")


def asides(morphemes: Sequence[Morpheme], heads: Sequence[int]) -> dict[int, int]:
    """Each title that brackets part from its name, with the position where they open."""
    found = {}
    for head in heads:
        if head > 2 and morphemes[head - 1].form == ")" and morphemes[head].form in lexicon.TITLES:
            earlier = range(head - 2, max(0, head - _LONGEST_ASIDE), -1)
            opening = next((p for p in earlier if morphemes[p].form == "("), None)
            if opening is None:
                continue
            name = morphemes[opening - 1]
            is_age = any(m.tag == "SN" for m in morphemes[opening:head])
            is_named = name.tag in NAMES or (name.tag in HEADS and is_age)
            if is_named and (is_age or morphemes[head].form in lexicon.RANKS):
                found[head] = opening
    return found


def follows_time(morphemes: Sequence[Morpheme], index: int) -> bool:
    """3월 2일 김민수 and 10:30 김민수, but not 2002년 한일 월드컵."""
    before = morphemes[index - 1]
    if before.tag == "SN":
        return ":" in before.form or sum(map(before.form.count, "./-")) > 1
    if before.form not in _TIMES or before.tag == "NNP":
        return False
    is_suffix = index > 1 and morphemes[index - 2].end == before.start
    is_counted = index > 1 and morphemes[index - 2].tag in ("SN", "NR", "MM", "NNB")
    if (is_suffix or before.form in _UNITS) and not is_counted:
        return False
    nouns = takewhile(lambda m: m.tag in HEADS, morphemes[index : index + 8])
    return lexicon.EVENT_NOUNS.isdisjoint(m.form for m in nouns)

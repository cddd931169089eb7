"""Which morphemes can head a mention, and which one heads a given span."""

from __future__ import annotations

import re
from collections.abc import Sequence

from korcoref.core.values import Morpheme
from korcoref.korean.lexicon import TITLES, words
from korcoref.korean.mistags import may_end_name
from korcoref.korean.tags import FUNCTIONAL, HEADS

# Analysers tag the pronoun of 내 동생 as a determiner, and that of "얘, 가자" as an interjection.
_MISTAGGED = {"MM": words("내 네 제 우리"), "IC": words("네 얘 여보")}
_COUNTERS = words("명 개 번 번째 살 시 시간 가지 마리 달 권 장 대 곳 차례 배 분 사람")
_AMBIGUOUS = words("그 이 네 제")
# What follows the 그 or 이 of a connective. A person takes 에게, but 그에 대해 may be one.
_CONNECTIVE = re.compile(
    r"에 (?!대하|관하|의하)|으?로 (인하|말미암|하여|써)|으?로써|로부터 (\d|며칠|얼마|몇)"
    r"|와 (동시|관련|반대|별개|별도|아울러|더불|같은|같 [은이]|마찬가지|는 (반대|별개|별도))"
    r"|도 그렇 |뿐 (만 )?(이 )?아니|야말로 |보다 (는|도|먼저|앞서)"
)


def candidate_heads(morphemes: Sequence[Morpheme]) -> list[int]:
    return [
        index
        for index, (start, end, form, tag) in enumerate(morphemes)
        if start < end
        and (
            _may_refer(morphemes, index)
            if form in _AMBIGUOUS
            else tag in HEADS or (tag in _MISTAGGED and form in _MISTAGGED[tag])
        )
    ]


def _may_refer(morphemes: Sequence[Morpheme], index: int) -> bool:
    """Not the 그 of 그에 따라, nor the 네 of "네, 알겠습니다" or of 네 명."""
    _, _, form, tag = morphemes[index]
    following = morphemes[index + 1 : index + 5]
    if tag == "NP" and form in ("그", "이"):
        return not _CONNECTIVE.match("".join(f"{m.form} " for m in following))
    if form in _MISTAGGED.get(tag, ()):
        if tag == "MM":
            return not any(m.tag in ("SN", "NR") or m.form in _COUNTERS for m in following[:1])
        is_address = any(m.form == "님" or m.form in TITLES for m in following[:2])
        return bool(following) and following[0].tag == "NNG" and not is_address
    return tag in HEADS or may_end_name(morphemes, index)


def last_content(morphemes: Sequence[Morpheme], indices: Sequence[int]) -> int:
    """The head of a span over `indices`: its last morpheme but particles, endings and marks."""
    return next((i for i in reversed(indices) if morphemes[i].tag not in FUNCTIONAL), indices[-1])

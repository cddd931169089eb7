"""Turns that a layout gives away: `이름: 글`, and what messengers and recorders export."""

from __future__ import annotations

import re
from collections import Counter
from typing import NamedTuple

from korcoref.core.values import Span
from korcoref.korean import lexicon

_TIME = r"(?:(?:오전|오후|[AP]M) ?)?\d{1,2}:\d\d(?::\d\d)?(?: ?[AP]M)?"
_DATE = r"\d{2,4}[./년-] ?\d{1,2}[./월-] ?\d{1,2}[.일]?,?"
_NAME = r"(?P<name>[^\W\d_][\w○*-]{0,11}(?: [\w○*-]{1,10}){0,2}?)"
_NICKNAME = r"(?P<name>[^\s\[\]:][^\n\[\]:]{0,29}?)"
_COLON = r" ?[:：](?!//|:|(?<=\d:)\d)"
_ROLE = r"(?: ?\([^()\n]{1,20}\))?"


def _layouts(*patterns: str) -> list[re.Pattern[str]]:
    return [re.compile(pattern, re.MULTILINE) for pattern in patterns]


_EXPORTS = _layouts(
    rf"^ *\[{_NICKNAME}\] ?\[{_TIME}\]",
    rf"^ *{_DATE} {_TIME}(?:,| -) {_NICKNAME}{_COLON}",
)
_LABELS = _layouts(
    rf"^ *[\[(](?:{_DATE} )?{_TIME}[\])] {_NAME}{_COLON}",
    rf"^ *{_NAME} [\[(]?{_TIME}[\])]?(?: ?:| *$)",
    rf"^ *(?:[->•▶] ?)?(?P<bold>\*\*)?{_NAME}{_ROLE}(?(bold)(?:\*\*:|:\*\*)|{_COLON})",
    rf"^ *\[{_NAME}\](?::|(?= ))",
    r"(?<=[.?!] )(?P<name>[가-힣]{2,4}|[A-Z]):(?= )",
)
_LINES = _layouts(rf"(?:\A|\n ?\n){_NAME}{_ROLE} ?$(?=\n\S)")
_FIELDS = lexicon.words(
    """날짜 일시 일자 시간 시각 기간 기한 마감 일정 장소 위치 주소 제목 부제 주제 안건 내용 본문
    요약 개요 목적 배경 방법 결과 결론 원인 이유 조치 대상 참석 참석자 작성 작성자 작성일 담당
    담당자 수신 발신 참조 수신자 발신자 보낸사람 받는사람 첨부 파일 이름 성명 소속 직위 나이
    연락처 전화 전화번호 이메일 문의 가격 금액 비용 수량 상태 비고 참고 주의 경고 사항 출처 예
    예시 팁 추신 장점 단점 총평 평점 의견 설명 정의 조건 준비물 재료 메모 공지 알림 안내 속보
    단독 광고 사진 영상 오류 수정 시작 종료 출발 도착 문제 해결 목표 날씨 후기 첫째 둘째 셋째
    단계 오전 오후 subject date from to cc re ps note title"""
)
_GAP = re.compile(r"\n *\n")
_PRONOUN = re.compile(r"\b(?:[나너저](?:[는도를랑]|한테)?|[내네제니]가?|[난넌]|우리|저희)\b")
_SPOKEN = re.compile(r"[?!ㅋㅎㅠㅜ]|(?:[요죠까야어아해네래자게냐니데응줘봐]|[았었겠]지)[.…~]*\s*$")


class Turn(NamedTuple):
    start: int
    """Of the whole label, with its time and brackets."""
    name: Span
    speech: Span


def find_turns(text: str) -> list[Turn]:
    """Fields such as `날짜: 3월 2일` are labelled lines too, but nobody speaks them."""
    if ":" in text or "[" in text or "：" in text:
        if turns := _labelled(text, _EXPORTS, ends_at_gap=False):
            return turns
        if turns := _spoken(text, _labelled(text, _LABELS)):
            return turns
    # A name on a line of its own looks like a heading, but headings do not come back.
    turns = _labelled(text, _LINES)
    counts = Counter(text[slice(*turn.name)] for turn in turns)
    return _spoken(text, turns) if sum(count > 1 for count in counts.values()) > 1 else []


def _labelled(text: str, layouts: list[re.Pattern[str]], ends_at_gap: bool = True) -> list[Turn]:
    """What each label heads: all up to the next one, or up to an empty line."""
    labels: list[re.Match[str]] = []
    for match in sorted((m for each in layouts for m in each.finditer(text)), key=re.Match.start):
        if not labels or match.start() >= labels[-1].end():
            labels.append(match)
    turns = []
    for match, stop in zip(labels, [*map(re.Match.start, labels[1:]), len(text)], strict=False):
        start = stop - len(text[match.end() : stop].lstrip())
        if ends_at_gap and (gap := _GAP.search(text, start, stop)):
            stop = gap.start()
        if start < stop:
            turns.append(Turn(match.start(), match.span("name"), (start, stop)))
    return turns


def _is_field(label: str) -> bool:
    words = label.casefold().split()
    is_clause = len(words) > 1 and any(len(w) > 1 and w[-1] in "는을를에" for w in words[:-1])
    return is_clause or words[-1] in _FIELDS or "".join(words) in _FIELDS


def _spoken(text: str, turns: list[Turn]) -> list[Turn]:
    """Those of a conversation: two labels whose lines sound spoken, or one that says 나 or 너."""
    turns = [turn for turn in turns if not _is_field(text[slice(*turn.name)])]
    names = [text[slice(*turn.name)] for turn in turns]
    lines = [text[slice(*turn.speech)].partition("\n")[0] for turn in turns]
    counts = Counter(names)
    people = {n for n in counts if len(n) == 1 or n.split()[-1] in lexicon.PERSON_NOUNS}
    personal = {name for name, line in zip(names, lines, strict=True) if _PRONOUN.search(line)}
    speakers = personal | {
        name
        for name, line in zip(names, lines, strict=True)
        if _SPOKEN.search(line) or ("니다" in line and (counts[name] > 1 or name in people))
    }
    if len(speakers) < 2 and not personal:
        return []
    if 2 * sum(counts[name] for name in speakers) >= len(turns):
        return turns
    return [turn for turn, name in zip(turns, names, strict=True) if name in speakers | people]

"""Where mentions start and end, as the sieve and a network come to see it."""

import pytest

import korcoref
from tests.support import analyse, texts

CASES = {
    '김민수가 말했다. "나는 간다." 이서연이 웃었다.': [["김민수", "나"]],
    '박지훈이 물었다. "밥 먹었니?"\n"네, 먹었어요."': [],
    "김민석이 글을 썼다. 그에게 물었다.": [["김민석", "그"]],
    "재민이도 왔다. 그는 웃었다.": [["재민이", "그"]],
    "이서연은 규칙을 바꿨다. 그에 따라 일정도 바뀌었다. 그로 인해 늦었다.": [],
    "김모(42)씨가 붙잡혔다. 그는 혐의를 부인했다. 김씨는 울었다.": [["김모(42)씨", "그", "김씨"]],
    "A(31·여)씨가 신고했다. 그녀는 울었다.": [["A(31·여)씨", "그녀"]],
    "김○○은 늦게 왔다. 그는 웃었다.": [["김○○", "그"]],
    "장-폴 사르트르가 왔다. 그는 웃었다.": [["장-폴 사르트르", "그"]],
    "1. 박지훈이 왔다. 그는 웃었다.": [["박지훈", "그"]],
    "3월 2일 박지훈이 왔다. 그는 웃었다.": [["박지훈", "그"]],
    "10:30 박지훈이 왔다. 그는 웃었다.": [["박지훈", "그"]],
    "박지훈의 동생이 왔다. 그의 동생은 웃었다.": [["박지훈", "그"]],
    "[박지훈](https://example.com/p)이 왔다. 그는 웃었다.": [["박지훈", "그"]],
    "박지영 팀장이 없으면 이수진 과장이 대신한다.": [],
    "박지영 팀장은 이하늘 대리를 불렀다. 이 대리는 바빴다.": [["이하늘 대리", "이 대리"]],
}


@pytest.mark.parametrize("model", ["sieve", "wiki"])
def test_clusters(model):
    found = korcoref.load(model).stream(list(CASES))
    assert {document.text: texts(document) for document in found} == CASES


@pytest.mark.parametrize(
    ("source", "word", "is_head"),
    [
        ("네 알겠습니다.", "네", False),
        ("네 명이 왔다.", "네", False),
        ("그와 동시에 문이 열렸다.", "그", False),
        ("그와 밥을 먹었다.", "그", True),
        ("그에 대한 소문이 돌았다.", "그", True),
    ],
)
def test_words_that_only_look_like_pronouns(source, word, is_head):
    text = analyse(source)
    assert (text.forms.index(word) in text.heads) == is_head


@pytest.mark.parametrize(
    ("source", "spans"),
    [
        ("박철수(55) 교수", ["박철수(55) 교수"]),
        ("2) 이서연", ["이서연"]),
        ("3월 2일 김민수", ["김민수"]),
        ("2002년 월드컵", ["2002년 월드컵", "년 월드컵", "월드컵"]),
    ],
)
def test_possible_starts(source, spans):
    text = analyse(source)
    head = text.heads[-1]
    assert [text.surface(first, head) for first in text.possible_starts(head)] == spans

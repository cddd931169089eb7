import re

import pytest

import korcoref
from korcoref import Document, InputError
from korcoref.predict.chat import RECENT_CHARACTERS, last_turn


def chat(*contents):
    roles = ["user", "assistant"] * len(contents)
    return [{"role": r, "content": c} for r, c in zip(roles, contents, strict=False)]


def linking(*patterns, subject=None, seen=None):
    """A resolver with a cluster for each pattern, and a subject for the last word."""

    def resolve(text):
        if seen is not None:
            seen.append(text)
        clusters = [[match.span() for match in re.finditer(p, text)] for p in patterns]
        document = Document(text).with_clusters(clusters)
        if not subject:
            return document
        pair = re.search(r"\w+(?=\W*$)", text).span(), re.search(subject, text).span()
        return document.with_dropped_subjects([pair])

    return resolve


def test_the_last_message_stands_alone():
    messages = chat("노트북 추천해 줘", "누리북 14를 추천합니다. 그건 가벼워요.", "그거 얼마예요?")
    seen = []
    resolved = last_turn(linking("누리북 14|그거|그건", seen=seen), messages)
    assert resolved == "누리북 14 얼마예요?"
    assert resolved.replacements == ((0, 6, 0, 2),)
    assert seen[0].splitlines()[::2] == ["고객: 노트북 추천해 줘", "고객: 그거 얼마예요?"]


def test_with_a_real_resolver():
    messages = chat("세종대왕은 누구야?", "세종대왕은 조선의 왕입니다.", "그는 언제 태어났어?")
    assert last_turn(korcoref.load("sieve"), iter(messages)) == "세종대왕은 언제 태어났어?"


def test_a_dropped_subject_comes_back():
    messages, resolve = chat("추천은?", "누리북이 좋아요.", "얼마예요?"), linking(subject="누리북")
    assert last_turn(resolve, messages) == "누리북은 얼마예요?"
    assert last_turn(resolve, messages, subjects=False) == "얼마예요?"


def test_the_speakers_get_no_labels():
    messages = chat("저는 김민수예요.", "네.", "그분 말고 너는 나를 아니? 어제 샀어")
    resolve = linking("고객|저|김민수|나", "상담원|너|그분", subject="김민수")
    assert last_turn(resolve, messages) == messages[-1]["content"]


def test_parts_and_other_roles():
    parts = [{"type": "image_url", "image_url": {}}, {"type": "text", "text": "그건 얼마죠?"}]
    messages = [
        {"role": "system", "content": "친절하게 답한다."},
        {"role": "assistant", "content": None},
        {"role": "assistant", "tool_calls": []},
        {"role": "tool", "content": "검색 결과: 누리북"},
        {"role": "User", "content": parts},
    ]
    assert last_turn(linking("누리북|그건"), messages) == "누리북은 얼마죠?"


def test_open_marks_in_the_history_do_not_reach_the_last_message():
    messages = chat("“누리북은?", "```\n코드", "그건 얼마죠? 좋네요”")
    assert last_turn(linking("누리북|그건"), messages).startswith("누리북은 얼마죠?")


def test_only_the_recent_history_is_read():
    seen = []
    last = "마지막 " * 1000
    for history in (["질문 " * 20] * 100_000, ["아주 긴 답 " * 100_000]):
        assert last_turn(linking(seen=seen), chat(*history, last)) == last
    assert all(500 < len(text) - len(last) < RECENT_CHARACTERS + 100 for text in seen)


@pytest.mark.parametrize("answer", ["누리북 {}", "{} 누리북"])
def test_both_ends_of_a_long_answer_are_read(answer):
    messages = chat("추천은?", answer.format("설명이 " * 2000), "그건 얼마죠?")
    assert last_turn(linking("누리북|그건"), messages) == "누리북은 얼마죠?"


@pytest.mark.parametrize("content", ["", "그거 얼마예요?\n"])
def test_one_message(content):
    assert last_turn(linking(), chat(content)) == content


@pytest.mark.parametrize(
    ("messages", "cause"),
    [
        ([], "no messages"),
        ("그거", "must be a list"),
        (["그거"], "message 1 must be a mapping"),
        ([*chat("네"), {"role": "user", "text": "그거"}], "message 2 needs content"),
    ],
)
def test_bad_messages(messages, cause):
    with pytest.raises(InputError, match=cause):
        last_turn(linking(), messages)

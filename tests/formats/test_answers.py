import json
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from korcoref import Document, InputError
from korcoref.formats.answers import align_answer, is_answers_file, read_answers
from tests.support import marked, spans, write_lines

GOLD = marked("[김민수]a가 [새 책]b을 샀다. 그러나 [그]a는 [그 책]b을 읽지 않았다.", "d")
MARKED = "[김민수](#1)가 [새 책](#2)을 샀다. 그러나 [그](#1)는 [그 책](#2)을 읽지 않았다."
LISTED = [["김민수", "그"], ["새 책", "그 책"]]


@pytest.mark.parametrize(
    "answer",
    [
        MARKED,
        MARKED.replace("#", ""),
        MARKED.replace("#", "#cluster_"),
        *(MARKED.replace("](#", x).replace(")", y) for x, y in [("]", ""), ("]_", ""), ("|", "]")]),
        MARKED.replace("(#1)", "a").replace("(#2)", "b"),
        MARKED.replace(" ", ""),
        MARKED.replace("샀다.", "구입했습니다!\n").replace("김민수", "김민슈"),
        unicodedata.normalize("NFD", MARKED),
        "요청하신 글을 아래에 표시해 드립니다. " * 40 + MARKED + "\n도움이 되었길 바랍니다.",
        f"원문: {GOLD.text}\n```text\n{MARKED}\n```",
        f"<think>[새 책](#1)일까?</think>{MARKED}",
        json.dumps(LISTED),
        f"결과:\n```json\n{json.dumps({'clusters': LISTED}, ensure_ascii=False, indent=1)}\n```",
        str(dict(enumerate(LISTED))),
        '[["김민수는", "그"], ["새책", "“그 책”"],]',
        '[["김민슈", "그"], ["새 책", "그 책", "그',
    ],
)
def test_forms_of_one_answer(answer):
    assert align_answer(GOLD.text, answer) == (
        spans(GOLD),
        {"answers": 1, "unreadable": 0, "mentions": 4, "unaligned": 0},
    )


@pytest.mark.parametrize(
    "answer",
    [
        MARKED + " [영희](#1)도 왔다.",
        MARKED.replace("읽지", "[자기](#1) 방에서 읽지"),
        MARKED.replace("샀다", "샀다](#3)"),
        MARKED.replace("[그](#1)", "[[그](#1)](#2)"),
        json.dumps([["김민수", "박철호", "그"], LISTED[1]]),
        json.dumps([["김민수", "김민수", "그"], LISTED[1]]),
    ],
)
def test_a_mention_with_no_place_is_counted(answer):
    clusters, counts = align_answer(GOLD.text, answer)
    assert (clusters, counts["mentions"], counts["unaligned"]) == (spans(GOLD), 5, 1)


@pytest.mark.parametrize(
    ("answer", "unreadable"), [("[]", 0), (GOLD.text, 0), ("", 1), ("도와드릴 수 없습니다.", 1)]
)
def test_no_clusters_is_told_from_no_answer(answer, unreadable):
    clusters, counts = align_answer(GOLD.text, answer)
    assert (clusters, counts["unreadable"]) == ([], unreadable)


def test_nested_mentions_among_the_texts_own_brackets():
    text = "[속보]1일 철수와 영희[2]가 왔다. 그들은 그녀의 집에 갔다."
    answer = "[속보]1일 [철수와 [영희](#2)](#1)[2]가 왔다. [그들](#1)은 [그녀](#2)의 집에 갔다."
    clusters, _ = align_answer(text, answer)
    assert [[text[a:b] for a, b in c] for c in clusters] == [
        ["영희", "그녀"],
        ["철수와 영희", "그들"],
    ]


def test_a_skipped_passage_shifts_nothing():
    passage = " ".join(f"{n}번째 날에는 비가 왔다." for n in range(100))
    text = f"민수가 왔다. {passage} 끝내 그는 웃었다."
    clusters, _ = align_answer(text, "[민수](#1)가 왔다. (중략) 끝내 [그](#1)는 웃었다.")
    assert clusters == [[(0, 2), (len(text) - 7, len(text) - 6)]]


def test_a_listed_string_is_the_next_occurrence():
    gold = marked("그는 잤다. [민수]a가 왔다. 그 집에서 [그]a는 웃었고 [민수]a는 갔다.")
    assert align_answer(gold.text, '[["민수", "그", "민수"]]')[0] == spans(gold)


@given(st.lists(st.sampled_from([*"[]\"', \\그책", "](#1)", "]2", "```", "김민수"])).map("".join))
def test_any_answer_gives_valid_clusters(answer):
    clusters, counts = align_answer(GOLD.text, answer)
    assert len(GOLD.with_clusters(clusters).mentions) == counts["mentions"] - counts["unaligned"]


def test_endless_nesting_is_given_up():
    _, counts = align_answer("그" * 600, "[" * 600 + "그](#1)" * 600)
    assert counts["unaligned"] == 100


def test_an_endless_answer_is_refused():
    with pytest.raises(InputError, match="the limit is 200,000"):
        align_answer(GOLD.text, MARKED * 4000)


@pytest.mark.parametrize(
    "record",
    [{"id": "d", "answer": MARKED}, {"Response": LISTED}, {"id": "d", "clusters": LISTED}],
)
def test_a_file_of_answers(tmp_path, record):
    path = write_lines(tmp_path / "answers.jsonl", {"id": "e", "clusters": []}, record)
    assert is_answers_file(path)
    documents, counts = read_answers(path, [Document("비가 온다.", "e"), GOLD])
    assert (documents[0].clusters, documents[1]) == ((), GOLD)
    assert counts == {"answers": 2, "unreadable": 0, "mentions": 4, "unaligned": 0}


def test_documents_are_not_answers(tmp_path):
    path = tmp_path / "system.jsonl"
    for record in (GOLD.to_dict(), {"text": "비", "clusters": []}):
        assert not is_answers_file(write_lines(path, record | {"answer": "the user's key"}))
    assert not any(map(is_answers_file, (tmp_path, "-", "ecmt:test")))


@pytest.mark.parametrize(
    ("second", "message"), [({"id": "e"}, "no 'answer' key"), ({"answer": ""}, "by position")]
)
def test_a_bad_line_is_named(tmp_path, second, message):
    path = write_lines(tmp_path / "answers.jsonl", {"id": "d", "answer": MARKED}, second)
    with pytest.raises(InputError, match=f"answers.jsonl, line 2: .*{message}"):
        read_answers(path, [GOLD])

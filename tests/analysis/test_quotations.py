import unicodedata

import pytest

from korcoref import Document
from korcoref.analysis.analysis import Analyser


def analyse(text):
    return Analyser()(Document(text))


@pytest.mark.parametrize(
    ("text", "speakers"),
    [
        ('김민수가 말했다. "나는 간다." 이서연이 웃었다.', ["김민수"]),
        ('김민수가 일어섰다. "나는 간다." 이서연이 웃었다.', ["김민수"]),
        ('김민수가 일어섰다. "나는 간다." 이서연이 말했다.', ["이서연"]),
        ("최유리가 소리쳤다.\n“내가 할게.”\n정하준이 대답했다.", ["최유리"]),
        ('김민수가 물었다. "가자." 이서연이 대답했다. "싫어."', ["김민수", "이서연"]),
        ('"가자." 김민수가 말했다. "싫어." 이서연이 대답했다.', ["김민수", "이서연"]),
    ],
)
def test_the_sentence_that_reports_a_quotation_names_its_speaker(text, speakers):
    assert [turn.speaker for turn in analyse(text).quotations] == speakers


@pytest.mark.parametrize(
    "layout",
    [
        "{}: {}\n",
        "{} : {}\r\n",
        "{}:{}\n",
        "{}: {} ",
        "**{}**: {}\n",
        "{}(총무): {}\n",
        "[{}] {}\n",
        "[{}] [오후 3:12] {}\n",
        "[10:02] {}: {}\n",
        "2024. 1. 5. 오후 3:12, {} : {}\n",
        "2024년 1월 5일 오후 3:12, {} : {}\n",
        "{} 00:04\n{}\n\n",
        "{}\n{}\n\n",
    ],
)
@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_labelled_turns(layout, form):
    lines = [("가은", "나 간다."), ("다온", "너 어디 가?"), ("가은", "집에 가."), ("다온", "왜?")]
    text = analyse(unicodedata.normalize(form, "".join(layout.format(*x) for x in lines)))
    turns = text.quotations
    assert [(turn.speaker, text.surface(turn.first, turn.last)) for turn in turns] == lines
    assert [turn.listener for turn in turns] == ["다온", "가은", "다온", "가은"]
    assert all(turn.speaker_head in text.heads for turn in turns)


@pytest.mark.parametrize(
    "text",
    [
        "날짜: 3월 2일\n제목: 나는 누구인가?\n장소: 우리 회사",
        "색상: 빨강\n크기: 아주 큼",
        "[공지] 내일은 쉽니다!\n[속보] 비가 와요",
        "회의는 10:30에 시작해요\n주소는 https://example.com 이에요",
    ],
)
def test_fields_are_no_turns(text):
    assert analyse(text).quotations == []


def test_a_turn_may_quote_somebody_else():
    text = analyse('지훈: 나 "좋아."\n서연: 어제 김민수가 "내가 간다."라고 했어')
    found = [text.quotation_of[p].speaker for p, f in enumerate(text.forms) if f in ("좋", "가")]
    assert found == ["지훈", "서연", "김민수", "김민수"]


def test_the_listener_is_found_past_many_messages_of_one_speaker():
    text = analyse("서연: 뭐 해?\n" + "지훈: 나 바빠\n" * 6)
    assert [turn.listener for turn in text.quotations] == ["지훈"] + ["서연"] * 6

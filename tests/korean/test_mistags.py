import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from korcoref.korean.mistags import read_morphemes


def spelled(text):
    return " ".join(f"{text[m.start : m.end]}/{m.tag}" for m in read_morphemes(text)[0])


@pytest.mark.parametrize(
    ("text", "part"),
    [
        ("김민석이 글을 썼다.", "김민석/NNP 이/JKS"),
        ("한동욱이 책을 샀다.", "한동욱/NNP 이/JKS"),
        ("10:30 박지훈이", "박지훈/NNP 이/JKS"),
        ("재민이도 왔다.", "재민/NNP 이/XSN 도/JX"),
        ("없으면 이수진 과장이 대신한다.", "이수진/NNP 과장/NNG"),
        ("팀장은 이 과장을 불렀다.", "이/NNP 과장/NNG"),
        ("김모(42)씨가 붙잡혔다.", "김모/NNP"),
        ("김○○은 학생이다.", "김○○/NNP 은/JX"),
        ("이*훈은 학생이다.", "이*훈/NNP 은/JX"),
        ("박OO이 왔다.", "박OO/NNP 이/JKS"),
        ("○○○는 학생이다.", "○○○/NNP 는/JX"),
        ("**김민수**는 왔다.", "김민수/NNP **/SW 는/JX"),
        ("장-폴 사르트르가 왔다.", "장-폴/NNP"),
        ("C++는 AT&T에서 나왔다.", "C++/SL 는/JX AT&T/SL"),
        ("한국-중국 관계에서 중국은 컸다.", "한국/NNP -/SO 중국/NNP"),
        ("[박지훈](https://example.com/p)이 왔다.", "](https://example.com/p)/SS 이/JKS"),
        ("박지훈(a@example.com)이 왔다.", "a@example.com/SW"),
    ],
)
def test_mends(text, part):
    assert part in spelled(text)
    decomposed = unicodedata.normalize("NFD", text)
    assert unicodedata.normalize("NFC", spelled(decomposed)) == spelled(text)


_PIECES = "김 민수 이 가 은 ○○ * - ]( /a) (42) 씨 과장 : [ ] 1. C ++ 3:12 나 난 모 하린".split()


@given(st.lists(st.sampled_from([*_PIECES, " ", "\n", "\u200b"]), max_size=14).map("".join))
def test_mends_keep_order_and_lose_no_letter(text):
    morphemes, _ = read_morphemes(text)
    starts = [m.start for m in morphemes if m.start < m.end]
    assert starts == sorted(starts)
    covered = {position for m in morphemes for position in range(m.start, m.end)}
    assert all(position in covered for position, letter in enumerate(text) if letter.isalnum())

import unicodedata

import pytest

from korcoref.formats.tokens import document_from_tokens
from korcoref.korean.particles import agree
from tests.support import marked


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (
            "[지민]a이 왔다. [그]a는 웃었다. 영희가 [그]a를 불렀다.",
            "지민이 왔다. 지민은 웃었다. 영희가 지민을 불렀다.",
        ),
        (
            "[민수]a와 [[그]a의 동생]b이 왔다. [[그]a의 동생]b은 웃었다.",
            "민수와 민수의 동생이 왔다. 민수의 동생은 웃었다.",
        ),
        (
            "[민수]a와 [[그]a의 동생]b이 왔다. [그녀]b는 웃었다.",
            "민수와 민수의 동생이 왔다. 민수의 동생은 웃었다.",
        ),
        ("[그]a는 늦었다. [김민수]a는 뛰었다.", "김민수는 늦었다. 김민수는 뛰었다."),
        ("[그]a는 늦었다. [그]a는 [자기]a를 탓했다.", "그는 늦었다. 그는 자기를 탓했다."),
        (
            "[민수]a가 왔다. [그]a는 그림을 그렸다. 그리고 그 책을 샀다.",
            "민수가 왔다. 민수는 그림을 그렸다. 그리고 그 책을 샀다.",
        ),
        (
            "[지민]a: [난]a [널]b 봤어. [내]a가 [네]b 책을 [내]a게 줬어, [영희]b.",
            "지민: 지민은 영희를 봤어. 지민이 영희의 책을 지민에게 줬어, 영희.",
        ),
        (
            "[연필]a을 샀다. [그게]a 좋다. [그걸]a로 썼다. [그건]a 길다.",
            "연필을 샀다. 연필이 좋다. 연필로 썼다. 연필은 길다.",
        ),
        ("[세종]a은 [왕]a이다. 만든 이는 [그]a였다.", "세종은 왕이다. 만든 이는 세종이었다."),
        ("[한빛전자]a가 컸다. [한빛]a은 판다.", "한빛전자가 컸다. 한빛전자는 판다."),
        ("[아프리카]a는 넓다. [남아프리카]a도 넓다.", "아프리카는 넓다. 남아프리카도 넓다."),
        ("“[봄날” 공연]a이 끝났다. [그것]a은 길었다.", "“봄날” 공연이 끝났다. 그것은 길었다."),
        ("[김민수 대표]a가 왔다. [김 대표]a는 갔다.", "김민수 대표가 왔다. 김민수 대표는 갔다."),
        (
            "[한국은행]a([한은]a)이 밝혔다. [이 기관]a은 쉰다.",
            "한국은행(한은)이 밝혔다. 한국은행은 쉰다.",
        ),
        (
            "[지민]a이 왔다. [너]a야, 가자. 범인은 [너]a야.",
            "지민이 왔다. 지민아, 가자. 범인은 지민이야.",
        ),
    ],
)
def test_rewriting(source, expected):
    assert marked(source).resolved() == expected


@pytest.mark.parametrize(
    ("phrase", "before", "after"),
    [
        ("서울", "으로는", "로는"),
        ("부산", "로", "으로"),
        ("민수", "과의", "와의"),
        ("민수", "이라고", "라고"),
        ("지민", "예요", "이에요"),
        ("지민", "에게는", "에게는"),
        ("지민", "도", "도"),
        ("아폴로 11", "가", "이"),
        ("윈도 10", "로", "으로"),
        ("갤럭시 2", "은", "는"),
        ("IBM", "는", "은"),
        ("KBS", "을", "를"),
        ("Google", "으로", "로"),
        ("Facebook", "가", "이"),
        ("Microsoft", "이", "가"),
        ("《토지》", "은", "는"),
        ("세종(世宗)", "는", "은"),
        ("世宗", "는", "는"),
    ],
)
def test_particles_agree(phrase, before, after):
    assert agree(phrase, before) == after


def test_new_offsets_map_to_old():
    document = marked("[김지민]a이 왔다. [그]a는 웃었다. [난]a 갔다.")
    resolved = document.resolved()

    def original(word):
        start = resolved.rindex(word)
        return document.text[slice(*resolved.to_original(start, start + len(word)))]

    assert [original(word) for word in ("왔다", "김지민은 웃었다", "김지민", "갔다")] == [
        "왔다",
        "그는 웃었다",
        "난",
        "갔다",
    ]


def test_decomposed_text_is_rewritten():
    resolved = marked(unicodedata.normalize("NFD", "[지민]a이 왔다. [그]a는 갔다.")).resolved()
    assert unicodedata.normalize("NFC", resolved) == "지민이 왔다. 지민은 갔다."


def test_particles_inside_word_tokens_are_not_copied():
    words = document_from_tokens("d", [["지민이", "왔다.", "그를", "봤다."]])
    assert words.with_clusters([[(0, 3), (8, 10)]]).resolved() == "지민이 왔다. 지민을 봤다."

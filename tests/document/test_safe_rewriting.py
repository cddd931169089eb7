"""Whatever a model links, a text is left alone before it is made false."""

import unicodedata

import pytest

from tests.support import marked

CAME = "[박지훈]a이 왔다. "


def decomposed(text):
    return unicodedata.normalize("NFD", text)


STAYS = {
    "speech": [
        '[박지훈]a은 "[나]a는 몰랐다"라고 말했다.',
        CAME + "“[그]a가 왔다. [그]a를 불러라.”",
        CAME + "‘[그]a는 모를 거야.’ 하고 생각했다.",
        CAME + "「[그]a는 어디 있나?」",
        CAME + '"어서 와라.\n[그]a도 기다린다."',
        CAME + "“[그]a는 닫는 따옴표를 잊었다.",
        CAME + "\n> [그]a는 천재다.",
    ],
    "titles": [
        "[박지훈]a은 영화 《[그녀]a》를 보았다.",
        CAME + "소설 〈[그]a의 겨울〉과 <[그]a의 봄>, 『[그]a는 갔다』를 읽었다.",
        CAME + "노래 '[그]a에게'를 불렀다.",
    ],
    "addresses and code": [
        CAME + "https://example.com/?q=[그]a 를 보라.",
        CAME + "`print([그]a)`를 실행한다.",
        CAME + "\n```python\nname = [그]a\n\n# [그]a는 변수다\n```\n",
        CAME + "\n~~~\n[그]a는 닫히지 않은 코드다",
        CAME + "<code>[그]a는</code> #[그]a의하루 {[그]a}",
    ],
    "reflexives": [
        "[박지훈]a은 [자기]a [자신]a을 믿었다.",
        "[박지훈]a은 [자기 자신]a과 [본인]a의 책을 믿었다.",
        "[학생들]a은 [자신들]a을 [스스로]a 돌봤다.",
    ],
    "predicates": [
        "[김민수 대표]a가 왔다. [김민수]a는 회사의 [대표]a다.",
        "[김민수 대표]a가 왔다. 올해 [대표]a가 되었다.",
        "[김민수 대표]a가 왔다. 작년에 [대표]a로 뽑혔다.",
        "[김민수]a가 바로 [그]a였다.",
        "[저]a는 [김민수]a입니다.",
        CAME + "[그]a는 박지훈이다.",
    ],
    "no pronoun": [
        CAME + "[그]a에 따라 일정도 바뀌었다.",
        CAME + "[그]a로 인해 늦었다. [그]a와 함께 비도 왔다. [그]a와 동시에 해가 졌다.",
        CAME + "[그]a 뒤에 비가 왔다. [그]a로부터 3년이 지났다. [그]a중 하나다.",
        CAME + "[이]a는 사실이다. [이]a를 위해 모였다.",
        CAME + "\n[네]a, 먹었어요.\n[네]a 알겠습니다.\n[네]a 명이 왔어요.",
        CAME + "기간 [내]a 제출은 [제]a 3조에 따른다. [저]a 산을 보라.",
        "[한빛전자]a입니다. [저희]a 회사는 쉽니다.",
    ],
    "no name": [
        "김모(42)[씨]a가 붙잡혔다. [그]a는 부인했다.",
        "박지훈(50) [교수]a가 왔다. [그]a는 웃었다.",
        "김○○[은 학생]a이다. [그]a는 웃었다.",
        "[김]a○○은 학생이다. [그]a는 웃었다.",
        "박지훈(  [https://example.com/p]a )이 왔다. [그]a는 웃었다.",
        "[일부 기능]a이 멈췄다. [그것]a은 복구됐다.",
        "[책]a을 샀다. [그 책]a은 두껍다.",
        "[고객]a: [제]a 주문은요?\n[USER]b: [내]b가 했어.",
    ],
    "contains the mention": [
        "박지훈의 [동생]a이 왔다. [그]a의 동생은 웃었다.",
        "[[그]a의 동생]a이 왔다. [그]a는 웃었다.",
        "[이 회사]a [한빛전자]a는 크다.",
        "[김민수 대표]a가 왔다. [민수]a 씨는 갔다.",
    ],
    "another entity": [
        "[박지영 팀장]a이 없으면 [이 과장]a이 대신한다.",
        CAME + "[그들]a은 웃었다. [그]a들은 갔다.",
        "[김민수 대표]a가 왔다. [그곳]a은 멀다.",
        "[2019년 3월 5일]a에 열었다. [같은 해]a 7월에 닫았다.",
    ],
}


@pytest.mark.parametrize("source", [source for kind in STAYS.values() for source in kind])
@pytest.mark.parametrize("form", [str, decomposed])
def test_left_alone(source, form):
    document = marked(form(source))
    assert document.resolved() == document.text


@pytest.mark.parametrize(
    ("source", "ending"),
    [
        (CAME + '[그]a는 "[나]a는 몰랐다"라고 했다.', '박지훈은 "나는 몰랐다"라고 했다.'),
        (CAME + "It's 27\" 화면을 [그]a가 샀다. Tom's", "화면을 박지훈이 샀다. Tom's"),
        (CAME + "\n```\n코드\n```\n[그]a는 갔다.", "```\n박지훈은 갔다."),
        (CAME + "[그]a\u200b는 웃었다.", "박지훈\u200b은 웃었다."),
        (CAME + "**[그]a**는 웃었다.", "**박지훈**은 웃었다."),
        (CAME + "[그]a(42)는 웃었다.", "박지훈(42)은 웃었다."),
        (CAME + "나는 [그]a를 위해 [그]a와 함께 갔다.", "박지훈을 위해 박지훈과 함께 갔다."),
        (CAME + "[그]a 역시 웃었다.", "박지훈 역시 웃었다."),
        ("[김민석이]a 글을 썼다. [그]a에게 물었다.", " 김민석에게 물었다."),
        ("[고양이]a 한 마리가 왔다. [그것]a은 울었다.", " 고양이는 울었다."),
        ("[김모(42)씨]a가 붙잡혔다. [그]a는 부인했다.", " 김모씨는 부인했다."),
        ("[김○○]a은 학생이다. [그]a는 웃었다.", " 김○○은 웃었다."),
        ("[1. 박지훈]a이 왔다. [그]a는 웃었다.", "왔다. 박지훈은 웃었다."),
        ("[한 노인]a이 왔다. [그]a는 웃었다.", "왔다. 노인은 웃었다."),
        ("[김민수]a가 왔다. [그분]a은 웃었다.", " 김민수 님은 웃었다."),
        ("[김민수 교수]a가 왔다. [그분]a께서 웃었다.", " 김민수 교수님께서 웃었다."),
        ("[승우 씨]a가 왔다. [그분]a은 웃었다.", " 승우 씨는 웃었다."),
        ("『[느린 식탁]a』을 샀다. [이 책]a은 두껍다.", " 『느린 식탁』은 두껍다."),
        ("[파주]a는 멀다. [거기]a서 살고, [거기]a 간다.", " 파주에서 살고, 파주에 간다."),
        ("[2019년]a에 열었다. [같은 해]a 7월에 닫았다.", " 2019년 7월에 닫았다."),
        (
            "[한빛전자]a는 크다. [동사]a는 [당사]a의 제품을 판다.",
            " 한빛전자는 한빛전자의 제품을 판다.",
        ),
        ("[카카오]a가 멈췄다. [카카오 측]a은 사과했다. [이 회사]a는 크다.", " 카카오는 크다."),
    ],
)
def test_replaced_with_care(source, ending):
    assert marked(source).resolved().endswith(ending)

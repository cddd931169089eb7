import pytest

import korcoref
from korcoref.systems.interface import apply_links
from korcoref.systems.sieve.passes import PASSES
from korcoref.systems.sieve.sieve import Sieve
from tests.support import analyse, load_config, marked, texts

CASES = {
    "speaker": "[김 대표]a는 “[내]a가 간다. 너도 와라”라고 말했다.",
    "exact_string": "[서울]a은 크다. 학교가 많다. [서울]a에는 학교도 있다.",
    "relaxed_string": "[Google]a은 크다. [GOOGLE]a은 검색을 한다.",
    "gloss": "[국제 연합]a([UN]a)이 나섰다.",
    "name_and_title": "[김민수 대표]a가 박영희 대표를 만났다. [김 대표]a는 웃었다.",
    "abbreviation": "[서울대학교]a는 서울에 있다. [서울대]a는 넓다.",
    "proper_head": "[마리 퀴리]a가 왔다. [퀴리]a는 웃었다.",
    "apposition": "[화가]a인 [김민수]a가 왔다.",
    "copula": "[김민수]a는 [화가]a이다.",
    "strict_head": "[중앙 행정 기관]a이 나섰다. [행정 기관]a은 바빴다.",
    "relaxed_head": "[아스널 FC]a가 이겼다. [아스널]a은 강하다.",
    "demonstrative": "[삼성전자]a는 공장을 지었다. [이 회사]a는 크다.",
    "reflexive": "민수가 왔다. [영희]a는 [자기]a 책을 읽었다.",
    "pronoun": "[어머니]a는 앉았다. 아버지는 섰다. [그녀]a는 웃었다.",
}


@pytest.mark.parametrize("name", PASSES)
def test_each_pass_makes_its_link_and_records_it(name):
    expected = marked(CASES[name])
    found = korcoref.load("sieve")(expected.text)
    assert texts(found) == texts(expected)
    assert [mention.reason for mention in found.mentions if mention.reason] == [name]


@pytest.mark.parametrize(
    "source",
    [
        "[지민]a이 왔다. [그]a는 웃었다. 영희가 [그]a를 불렀다.",
        "[학생들]a이 왔다. 민수가 앉았다. [그들]a은 웃었다.",
        "[민수]a는 [도서관]b에 갔다. [그]a는 [그곳]b에서 잤다.",
    ],
)
def test_pronouns_respect_binding_number_and_animacy(source):
    assert texts(korcoref.load("sieve")(marked(source).text)) == texts(marked(source))


def test_people_only():
    text = "아내는 서울에 갔다. 서울은 멀었다. 아내가 울었다."
    assert texts(korcoref.load("sieve-people")(text)) == [["아내", "아내"]]


def test_the_config_sets_the_passes():
    assert load_config("baselines/sieve.jsonnet")["model"]["rules"]["passes"] == list(PASSES)
    text = analyse("민수가 왔다. 그는 웃었다. 민수는 갔다.")
    found = apply_links(korcoref.Document(text.raw), text, Sieve(["exact_string"])(text))
    assert texts(found) == [["민수", "민수"]]
    with pytest.raises(korcoref.InputError, match="use one of: speaker"):
        Sieve(["magic"])


def test_given_speakers_and_mentions():
    resolver = korcoref.load("sieve")
    text = "나는 갈게.\n너도 오니?\n나는 못 가."
    turns = [(0, 6, "A"), (7, 13, "A"), (14, 21, "B")]
    assert [[m.start for m in c] for c in resolver(text, speakers=turns).clusters] == [[7, 14]]
    found = resolver("민수가 왔다. 그는 웃었다. 그는 갔다.", mentions=[(0, 3), (16, 17)])
    assert texts(found) == [["민수가", "그"]]

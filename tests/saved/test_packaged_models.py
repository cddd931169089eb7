"""What the models that come with korcoref must get right. Some download their encoder once."""

import os
import re
import subprocess
import sys
import unicodedata

import pytest

import korcoref
from korcoref.saved.package import BUILT_IN
from tests.support import ROOT, marked, spans, texts


@pytest.fixture(scope="module", params=["sieve", "small", "general", "wiki", "novel"])
def resolver(request):
    return korcoref.load(request.param)


def test_the_readmes_example_prints_what_it_shows(capsys):
    readme = (ROOT / "README.md").read_text("utf-8")
    program, output = re.search(r"```python\n(.*?)```\n\n```text\n(.*?)```", readme, re.S).groups()
    exec(program, {})
    assert capsys.readouterr().out == output


@pytest.mark.parametrize("text", ["", " \n", "네", "그는.", "…"])
def test_a_text_with_nothing_to_link(resolver, text):
    assert resolver(text).clusters == ()


def test_offsets_count_code_points(resolver):
    text = "😀민수가 왔다. 그는 웃었다."
    assert spans(resolver(text)) == [[(1, 3), (9, 10)]]
    assert spans(resolver(unicodedata.normalize("NFD", text))) == [[(1, 6), (16, 18)]]


def test_a_speaker_is_linked_to_the_quotation(resolver):
    expected = marked("[김 대표]a는 “[내]a가 간다. 너도 와라”라고 말했다. [그]a는 떠났다.")
    assert spans(resolver(expected.text)) == spans(expected)


@pytest.mark.parametrize("repeats", [70, 260], ids=["encoder windows", "segments"])
def test_names_are_linked_across_a_long_text(resolver, repeats):
    filler = "비가 내렸고 바람이 불었다. " * repeats
    found = resolver(f"김민수 씨가 왔다. {filler}박영희 씨가 왔다. 김민수 씨는 박영희 씨를 보았다.")
    people = [[text[:3] for text in cluster] for cluster in texts(found) if cluster[0][0] in "김박"]
    assert people == [["김민수"] * 2, ["박영희"] * 2]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "지민이 왔다. 그는 웃었다. 영희가 그를 불렀다.",
            "지민이 왔다. 지민은 웃었다. 영희가 지민을 불렀다.",
        ),
        (
            "민수가 왔다. 그는 그림을 그렸다. 그리고 그 책을 샀다.",
            "민수가 왔다. 민수는 그림을 그렸다. 그리고 그 책을 샀다.",
        ),
    ],
)
def test_rewriting_from_raw_text(resolver, text, expected):
    assert resolver(text).resolved() == expected


@pytest.fixture(scope="module", params=["small", "general"])
def everyday(request):
    return korcoref.load(request.param)


def test_an_everyday_model_restores_a_subject_and_follows_a_chat(everyday):
    document = everyday("김구는 1876년에 태어났다. 1919년 상하이로 갔다.")
    assert document.resolved(subjects=True).endswith("김구는 1919년 상하이로 갔다.")
    turns = ["가벼운 노트북 추천해 주세요", "누리북 14를 추천합니다.", "그거 얼마예요?"]
    roles = ["user", "assistant", "user"]
    messages = [{"role": r, "content": c} for r, c in zip(roles, turns, strict=True)]
    assert everyday.last_turn(messages) == "누리북 14 얼마예요?"


@pytest.mark.parametrize(
    "markup",
    [
        "[한빛전자]a가 공장을 지었다. [회사]a는 직원도 늘렸다.",
        '[김민수]a가 말했다. "[나]a는 간다." 이서연이 웃었다.',
        "[지수]a: [나]a는 집에 갈게.\n[민호]b: [나]b는 더 있을래.",
        "박지영 팀장이 없으면 이수진 과장이 대신한다.",
    ],
    ids=["definite noun", "quotation", "chat", "two people"],
)
def test_links_in_everyday_text(everyday, markup):
    expected = marked(markup)
    assert spans(everyday(expected.text)) == spans(expected)


@pytest.mark.parametrize("name", ["general", "wiki", "novel"])
def test_a_model_is_small_and_has_a_card(name):
    assert (BUILT_IN / name / "weights.safetensors").stat().st_size <= 20_000_000
    assert "Licence" in (BUILT_IN / name / "README.md").read_text("utf-8")


def test_the_default_model_needs_no_network_no_cache_and_no_torch(tmp_path):
    program = (
        "import sys, korcoref\n"
        "print(korcoref.load()('민수가 왔다. 그는 웃었다.').resolved(), 'torch' in sys.modules)"
    )
    empty = dict.fromkeys(["HF_HOME", "HF_HUB_CACHE", "KORCOREF_CACHE"], str(tmp_path))
    environment = os.environ | empty | {"HF_HUB_OFFLINE": "1"}
    output = subprocess.check_output([sys.executable, "-c", program], env=environment, text=True)
    assert output == "민수가 왔다. 민수는 웃었다. False\n"


def test_small_is_under_40_megabytes_and_has_a_card():
    assert sum(path.stat().st_size for path in (BUILT_IN / "small").rglob("*")) < 40_000_000
    assert "Licence" in (BUILT_IN / "small" / "README.md").read_text("utf-8")


@pytest.mark.parametrize("foreign", ["Привет, мир.", "مرحبا بالعالم", "𠮷野家へ行く。", "สวัสดี 🙂"])
def test_offsets_hold_after_a_script_that_the_vocabulary_lacks(everyday, foreign):
    expected = marked(foreign + "\n[김민수]a가 왔다. [그]a는 웃었다.")
    assert spans(everyday(expected.text)) == spans(expected)

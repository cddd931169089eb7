import pytest

import korcoref
from tests.support import marked, spans


@pytest.mark.parametrize("model", ["sieve", "sieve-people"])
@pytest.mark.parametrize(
    "source",
    [
        "[가은]a: [나]a 간다\n[다온]b: [너]a 어디 가?\n[가은]a: [난]a 쉴래. [너]b는?",
        "[고객]a: [제]a가 샀어요\n[상담원]b: [제]b가 볼게요\n[고객]a: 고마워요",
        "[엄마]a: [내]a가 갈까?\n[서준 엄마]b: [제]b가 갈게요\n[엄마]a: 그래",
    ],
)
def test_each_speaker_of_a_chat_is_one_entity(model, source):
    expected = marked(source)
    assert spans(korcoref.load(model)(expected.text)) == spans(expected)

import pytest

from korcoref import Document, InputError
from korcoref.systems.interface import apply_links
from korcoref.systems.sieve.sieve import Sieve
from tests.support import analyse

KIM = "김구는 1876년에 태어났다. "


def resolve(source, **rules):
    text = analyse(source)
    return apply_links(Document(text.raw), text, Sieve.from_settings(rules)(text))


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (KIM + "1919년 상하이로 갔다.", [("갔다", "김구")]),
        (KIM + "상하이로 갔다. 책을 썼다!", [("갔다", "김구"), ("썼다", "김구")]),
        (KIM + "어머니가 쓴 편지를 읽었다.", [("읽었다", "김구")]),
        (KIM + "그는 자랐다. 이후에는 상하이에서 살았다.", [("살았다", "그")]),
        ("김구는 정치인이다. 해주에서 태어났다.", [("태어났다", "김구")]),
        (
            "지훈: 나 왔어.\n서연: 어디서 왔어?\n서연: 곧 갈게.",
            [("왔어", "나"), ("갈게", "서연")],
        ),
        (KIM + "본관은 안동이다.", []),
        (KIM + "비가 올 것이다.", []),
        (KIM + "백범이라고도 부른다.", []),
        (KIM + "다음 쪽을 보세요.", []),
        (KIM + "\n생애와 업적", []),
        ("상하이로 갔다.", []),
        ("", []),
    ],
)
def test_dropped_subjects(source, expected):
    found = resolve(source, dropped_subjects=True).dropped_subjects
    assert [(each.predicate.text, each.antecedent.text) for each in found] == expected


def test_the_rule_is_off_unless_asked_for_and_leaves_the_clusters_alone():
    source = KIM + "그는 자랐다. 상하이로 갔다."
    plain, asked = resolve(source), resolve(source, dropped_subjects=True)
    assert (len(plain.dropped_subjects), len(asked.dropped_subjects)) == (0, 1)
    assert plain.clusters == asked.clusters
    with pytest.raises(InputError, match="true or false"):
        resolve(source, dropped_subjects="yes")

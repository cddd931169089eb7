import pytest
import torch

from korcoref import Document
from korcoref.analysis.analysis import Analyser
from korcoref.analysis.targets import Targets
from korcoref.core.links import Link
from korcoref.systems.interface import apply_links
from korcoref.systems.neural.head_pointer.decoding import decode_pointers
from korcoref.systems.neural.head_pointer.network import DUMMY, pointer_targets
from korcoref.systems.neural.registry import build_network
from tests.support import analyse, load_config, marked, texts

# The paper's Table 1, in its own morphemes.
PAPER = [
    "세종대왕/NNP 은/JX 조선/NNP 시대/NNG 언어학자/NNG 이/VCP 며/EC 4/SN 대/NNB "
    "왕/NNG 이/VCP 다/EF ./SF",
    "그/NP 는/JX 오늘날/NNG 한반도/NNP 에서/JKB 널리/MAG 쓰이/VV 고/EC "
    "있/VV 는/ETM 훈민정음/NNP 을/JKO 창제/NNG 하/XSV 았/EP 다/EF ./SF",
]


def test_the_targets_of_the_papers_example():
    from korcoref.formats.jsonlines import parse

    clusters = [[[0, 0], [2, 4], [7, 9], [13, 13]]]
    gold = parse({"sentences": [s.split() for s in PAPER], "clusters": clusters}, "paper")
    text = Analyser()(gold)
    starts, entities = pointer_targets(text.heads, Targets.of(text, gold))

    def named(positions):
        pairs = zip(text.heads, positions, strict=True)
        return {text.forms[head]: text.forms[p - 1] for head, p in pairs if p != DUMMY}

    assert named(entities) == dict.fromkeys(["세종대왕", "언어학자", "왕", "그"], "세종대왕")
    assert named(starts) == {"세종대왕": "세종대왕", "언어학자": "조선", "왕": "4", "그": "그"}
    assert {"조선", "시대", "4", "오늘날", "한반도", "훈민정음"} < {
        text.forms[h] for h in text.heads
    }


def test_of_two_mentions_on_one_head_the_shorter_is_the_target():
    gold = marked("[철수와 [영희]b]a가 왔다. [그녀]b는 웃었다.")
    text = Analyser()(gold)
    assert pointer_targets(text.heads, Targets.of(text, gold)) == ([0, 3, 9], [0, 3, 3])


@pytest.mark.parametrize(
    ("targets", "expected"),
    [
        ([1, 1, 3, 0], [["민수", "철수", "영희"]]),  # A chain.
        ([3, 1, 0, 0], [["민수", "철수"]]),  # A cycle.
        ([0, 0, 0, 1], [["민수", "그"]]),  # To a head that points to the dummy.
        ([1, 3, 5, 7], []),  # Each to itself.
        ([0, 0, 0, 2], []),  # To a particle.
    ],
)
def test_decoding_whatever_the_pointers_do(targets, expected):
    text = analyse("민수와 철수와 영희와 그는 갔다")
    scores = (
        torch.nn.functional.one_hot(torch.tensor(targets), 1 + len(text)).float().log_softmax(1)
    )
    links = decode_pointers(text, text.heads, scores, start=scores)
    clusters = apply_links(Document(text.raw), text, links).clusters
    assert [{m.text.split()[-1] for m in c} for c in clusters] == [set(c) for c in expected]


@pytest.mark.parametrize(("by_entity", "expected"), [(False, []), (True, [((6, 6), (2, 2), 0.6)])])
def test_an_entity_whose_probability_is_spread_over_its_mentions(by_entity, expected):
    text = analyse("민수와 철수와 영희와 그는 갔다")
    entity = torch.zeros(4, 1 + len(text))
    entity[0, 0] = entity[1, 1] = entity[2, 0] = 1
    entity[3, [0, 1, 3]] = torch.tensor([0.4, 0.25, 0.35])
    links = decode_pointers(text, text.heads, entity.log(), None, by_entity)
    assert [(*link[:2], round(link.confidence, 3)) for link in links[1:]] == expected


def test_a_mention_starts_at_the_likeliest_morpheme_that_can_start_it():
    text = analyse("비가 온다. 새 학교 건물과 그 집은 크다.")
    at = {morpheme.form: 1 + number for number, morpheme in enumerate(text.morphemes)}
    heads = [at["건물"] - 1, at["집"] - 1]
    entity, start = torch.full((2, 2, 1 + len(text)), -9.0)
    entity[0, 0] = entity[1, at["건물"]] = 0
    start[:, [0, at["비"], at["과"], at["크"]]] = 0  # The dummy, and starts that neither can have.
    start[0, at["학교"]] = start[1, at["그"]] = -1
    links = decode_pointers(text, heads, entity, start)
    assert texts(apply_links(Document(text.raw), text, links)) == [["학교 건물", "그 집"]]


def test_two_heads_that_expand_to_one_span_are_written_once():
    text = analyse("난 그를 봤다")  # 나 and ㄴ are both 난.
    links = [Link((2, 2), (0, 0)), Link((0, 1), (2, 2)), Link((0, 1), (0, 0))]
    assert texts(apply_links(Document(text.raw), text, links)) == [["난", "그"]]


@pytest.mark.parametrize(
    "feature", ["word_boundary", "morpheme_boundary", "dependency", "entity", "head_distance"]
)
def test_each_feature_can_be_switched_off(feature):
    settings = load_config("experiments/headptr.jsonnet")["model"]["network"]
    text = analyse("민수가 왔다")
    width = build_network("head_pointer", settings).inputs(text).size(1)
    settings["inputs"]["features"][feature] = False
    assert build_network("head_pointer", settings).inputs(text).size(1) == width - 4

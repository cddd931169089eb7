import numpy as np
import pytest
import torch

from korcoref import Document
from korcoref.analysis.analysis import Analyser
from korcoref.corpora.named import load_sample
from korcoref.predict.segments import link_in_segments
from korcoref.systems.interface import apply_links
from korcoref.systems.neural.features.markers import with_marker
from korcoref.systems.neural.head_linker.choices import Choices
from korcoref.systems.neural.head_linker.decoding import (
    Choice,
    Decoding,
    Scores,
    decode,
    find_entities,
    of_text,
)
from korcoref.systems.neural.head_linker.inputs import read_inputs
from korcoref.systems.neural.head_linker.labels import Lesson, gold_labels, teacher_labels
from korcoref.systems.neural.head_linker.names import proper_names
from korcoref.systems.neural.head_linker.predicates import final_predicates
from korcoref.systems.neural.registry import build_network
from korcoref.systems.steps import DifferentPeople
from tests.support import analyse, load_config, marked, spans, texts


def linker(config="general"):
    torch.manual_seed(1)
    return build_network(
        "head_linker", load_config(f"experiments/{config}.jsonnet")["model"]["network"]
    )


def with_subject(markup, predicate, antecedent):
    document = marked(markup)
    starts = ((document.text.index(word), len(word)) for word in (predicate, antecedent))
    return document.with_dropped_subjects([tuple((start, start + size) for start, size in starts)])


GOLD = [
    with_subject(
        "[민수]a가 [영희]b를 만났다. [그]a는 [그녀]b를 불렀다. 곧 웃었다.", "웃었다", "민수"
    ),
    with_subject("김구는 1876년에 태어났다. 1919년 상하이로 갔다.", "갔다", "김구"),
    marked("비가 온다. 바람이 분다.").with_dropped_subjects([]),
]
TEXTS = [Analyser()(document) for document in GOLD]


def learn(network, loss_of):
    optimizer = torch.optim.Adam([w for w in network.parameters() if w.requires_grad], 4e-3)
    for _ in range(80):
        optimizer.zero_grad()
        loss_of().backward()
        optimizer.step()
    return network.eval()


def answers(network):
    found = [apply_links(g, text, network.link(text)) for g, text in zip(GOLD, TEXTS, strict=True)]
    subjects = [[(s.predicate.text, s.antecedent.text) for s in d.dropped_subjects] for d in found]
    return [spans(document) for document in found], subjects


RIGHT = [spans(document) for document in GOLD], [[("웃었다", "그")], [("갔다", "김구")], []]


@pytest.fixture(scope="module")
def teacher():
    network = linker()
    return learn(network, lambda: network.batch_loss(TEXTS, GOLD))


def test_it_learns_clusters_and_subjects_also_of_an_entity_that_is_named_once(teacher):
    assert answers(teacher) == RIGHT
    assert all(adapter.up.any() for adapter in teacher.encoder.adapters.values())


def test_a_student_learns_the_same_from_the_probabilities_alone(teacher):
    student, inputs = linker("small"), [read_inputs(text, ()) for text in TEXTS]
    pieces = [student.encoder.pieces(text) for text in TEXTS]
    scores, _ = teacher.teach(pieces, inputs)
    labels = [teacher_labels(of_text(scores, n), each) for n, each in enumerate(inputs)]
    assert 0 < labels[1].mention.min() < 0.01
    lessons = list(map(Lesson, pieces, inputs, labels))
    assert answers(learn(student, lambda: student.lesson_loss(lessons))) == RIGHT


def test_a_student_comes_near_the_states_that_its_lessons_have(teacher):
    student, inputs = linker("small"), [read_inputs(text, ()) for text in TEXTS]
    pieces = [student.encoder.pieces(text) for text in TEXTS]
    scores, states = teacher.teach(pieces, inputs)
    wanted = [states[n, : len(text)] for n, text in enumerate(TEXTS)]
    labels = [teacher_labels(of_text(scores, n), each) for n, each in enumerate(inputs)]
    lessons = list(map(Lesson, pieces, inputs, labels, [*wanted[:-1], None]))
    found = learn(student, lambda: student.lesson_loss(lessons)).teach(pieces, inputs)[1]
    errors = [((own[: len(x)] - x) ** 2).mean() for own, x in zip(found, wanted, strict=True)]
    assert max(errors[:-1]) < 0.1 < errors[-1]


def test_a_batch_gives_the_links_and_the_loss_of_single_texts(teacher):
    golds = [*GOLD, *load_sample("dev"), Document("\u2764 a")]
    texts = [Analyser()(gold) for gold in golds]
    for together, text in zip(teacher.link_batch(texts), texts, strict=True):
        alone = teacher.link(text)
        assert [link[:2] for link in together] == [link[:2] for link in alone]
    single = sum(teacher.batch_loss([t], [g]) for t, g in zip(texts, golds, strict=True))
    assert torch.isclose(teacher.batch_loss(texts, golds), single, rtol=1e-4)


def test_a_corpus_without_dropped_subjects_does_not_teach_that_there_are_none():
    unlabelled = marked("김구는 태어났다. 상하이로 갔다.")
    assert not gold_labels(Analyser()(unlabelled), unlabelled).has_subject_label.any()
    assert gold_labels(TEXTS[2], GOLD[2]).has_subject_label.all()


def test_the_marker_is_an_input(teacher):
    first, second = (teacher(with_marker(TEXTS[0], name)).mention for name in ("open", "koconovel"))
    assert torch.equal(first, teacher(TEXTS[0]).mention) and not torch.equal(first, second)


def test_an_entity_wins_though_each_of_its_mentions_is_less_likely_than_none():
    probabilities = np.array([[1, 0, 0, 0], [0.1, 0.9, 0, 0], [0.38, 0.3, 0.32, 0]])
    entities, chosen = find_entities(probabilities, Choice())
    assert entities.tolist() == [0, 0, 0] and chosen[2] == (1, pytest.approx(0.62))


def test_the_predicate_is_the_last_korean_word():
    text = analyse('민수가 "간다"고 했다(사진 참고). 어디 가? ㅋㅋ\n2019 A')
    assert [text.surface(*word) for word in final_predicates(text)] == ["했다", "가"]


def test_a_name_takes_its_title_and_is_never_part_of_a_word():
    text = analyse("배우 김하늘과 버락 오바마 대통령이 서울대생과 삼성전자 관계자를 만났다.")
    found = [text.surface(*name) for name in proper_names(text)]
    assert found == ["김하늘", "버락 오바마 대통령", "삼성전자"]


@pytest.mark.parametrize(
    ("wanted", "expected"),
    [("all", ["김민수 씨", "부산"]), ("people", ["김민수 씨"]), ("none", [])],
)
def test_a_name_that_two_segments_have_once_each_is_linked(wanted, expected):
    def finds_nothing(part):
        nothing = np.zeros((0, 1))
        scores = Scores(nothing, np.zeros(0, int), nothing, nothing, nothing)
        return decode(part, scores, Decoding(lone_names=wanted))

    filler = "비가 내렸고 바람이 불었다. " * 20
    document = Document(f"김민수 씨가 부산에 왔다. {filler}김민수 씨는 부산을 떠났다.")
    text = Analyser()(document)
    found = apply_links(document, text, link_in_segments(finds_nothing, text, size=64))
    assert texts(found) == [[name] * 2 for name in expected]
    assert finds_nothing(text) == []


def test_a_name_that_may_not_join_another_person_takes_its_next_choice():
    document = Document("김민수 씨가 왔다. 박영희 씨가 왔다. 김민수 씨는 갔다.")
    text = Analyser()(document)
    rows = np.flatnonzero([text.forms[head] == "씨" for head in text.mention_heads])
    antecedent = np.log(np.array([[1, 0, 0, 0], [0.3, 0.7, 0, 0], [0.1, 0.3, 0.6, 0]]) + 1e-9)
    mention, start = np.ones(len(text.mention_heads)), np.log([[0.1, 0.9]] * 3)
    choices = Choices(text, Scores(mention, rows, start, antecedent, antecedent[:0]), Decoding())
    merged, parted = (choices.after(steps, ()) for steps in ([], [DifferentPeople()]))
    assert texts(apply_links(document, text, merged)) == [["김민수 씨", "박영희 씨", "김민수 씨"]]
    (cluster,) = apply_links(document, text, parted).clusters
    assert [m.text for m in cluster] == ["김민수 씨"] * 2 and cluster[1].confidence == 0.75


@pytest.mark.parametrize(
    ("name", "to_name", "joins"),
    [("박영희", 0.1, False), ("박영희", 0.6, True), ("민수", 0.1, True), ("학생", 0.1, True)],
)
def test_a_pronoun_alone_does_not_join_two_unlike_names(name, to_name, joins):
    document = Document(f"김민수가 왔다. 그는 웃었다. {name}도 왔다.")
    text = Analyser()(document)
    third = [0.1, to_name, 0.9 - to_name, 0]
    antecedent = np.log(np.array([[1, 0, 0, 0], [0.1, 0.9, 0, 0], third]) + 1e-9)
    scores = Scores(np.ones(3), np.arange(3), np.zeros((3, 1)), antecedent, antecedent[:0])
    found = texts(apply_links(document, text, decode(text, scores, Decoding())))
    assert found == [["김민수", "그", name][: 2 + joins]]

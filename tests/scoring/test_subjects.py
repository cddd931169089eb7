import json
from dataclasses import replace

import pytest

from korcoref import Document, score
from korcoref.corpora.splitting import source_of
from korcoref.formats import koconovel
from korcoref.scoring.evaluation import evaluate
from tests.support import marked

STORY = marked("[키가 큰 민수]a가 영희를 만났다. [그]a는 웃었다. 집에 갔다. 곧 잠들었다.", "d")


def with_subjects(document, *subjects):
    def span(words):
        return document.text.index(words), document.text.index(words) + len(words)

    return document.with_dropped_subjects((span(p), span(a)) for p, a in subjects)


GOLD = with_subjects(STORY, ("갔다.", "그"), ("잠들었다.", "영희"))


@pytest.mark.parametrize(
    ("subjects", "precision", "recall"),
    [
        ([("갔다.", "그"), ("잠들었다.", "영희")], 1, 1),
        ([("갔", "민수가"), ("곧 잠들었다", "영희를")], 1, 1),
        ([("갔다", "민수"), ("갔다", "그")], 1, 0.5),
        ([("갔다", "영희"), ("잠들었다", "영희")], 0.5, 0.5),
        ([("웃었다", "민수"), ("갔다", "집"), ("잠들었다", "영희")], 1 / 3, 0.5),
        ([], 0, 0),
    ],
)
@pytest.mark.parametrize("match", ["head", "exact"])
def test_a_predicate_matches_by_word_and_an_antecedent_by_head(subjects, precision, recall, match):
    system = with_subjects(Document(STORY.text, "d"), *subjects)
    found = score([GOLD], [system], match)["dropped_subjects"]
    assert (found["precision"], found["recall"]) == (precision, recall)


def subject_f1(gold, system):
    return score([gold], [system])["dropped_subjects"]["f1"]


def test_a_gold_antecedent_may_be_the_last_word_of_a_mention():
    gold = with_subjects(STORY, ("갔다", "민수가"))
    assert subject_f1(gold, with_subjects(STORY, ("갔다", "그"))) == 1


def test_a_group_is_not_its_last_member():
    text = marked("철수와 [영희]a가 왔다. 함께 놀았다. [그녀]a는 웃었다.")
    gold = with_subjects(text, ("놀았다", "철수와 영희"))
    answers = (with_subjects(text, ("놀았다", a)) for a in ("철수와 영희가", "영희", "그녀"))
    assert [subject_f1(gold, answer) for answer in answers] == [1, 0, 0]


def test_another_spacing_of_the_text_and_a_gold_without_clusters():
    system = Document(STORY.text.replace(" ", "  "), "d")
    gold = replace(GOLD, clusters=(), annotated=False)
    assert subject_f1(gold, with_subjects(system, ("갔다", "그"), ("잠들었다", "영희"))) == 1


def test_only_documents_labelled_for_subjects_count():
    assert "dropped_subjects" not in score([STORY], [GOLD])
    system = [GOLD, replace(GOLD, id="e")]
    for other, precision in ((STORY, 1), (with_subjects(STORY), 0.5)):
        found = score([GOLD, replace(other, id="e")], system)
        assert found["dropped_subjects"]["precision"] == precision


def test_evaluate_gives_subjects_in_plain_json():
    found = evaluate([(GOLD, GOLD), (STORY, Document(STORY.text))])
    assert found["dropped_subjects"] == {"precision": 1, "recall": 1, "f1": 1}
    assert json.loads(json.dumps(found)) == found


def test_evaluate_keeps_singletons_on_request():
    gold = marked("[민수]a가 [책]b을 샀다. [그]a는 웃었다.")
    pairs = [(gold, gold.with_clusters(gold.clusters[:1]))]
    assert evaluate(pairs)["head"]["conll"] == 1 > evaluate(pairs, "keep")["head"]["conll"]


def test_the_source_of_a_scene_is_its_novel(tmp_path):
    (novel := tmp_path / "봄봄").mkdir()
    (novel / "text.jsonl").write_text('{"text": "나는 간다."}\n' * 2, "utf-8")
    (novel / "coref.jsonl").write_text('{"reader_separate": []}\n' * 2)
    documents = koconovel.read(novel)
    assert list(map(source_of, documents)) == ["봄봄", "봄봄"]

from dataclasses import replace

from korcoref import Document
from korcoref.scoring.rewriting import score_rewriting
from tests.support import marked

TEXT = "[민수]a와 [영희]b가 왔다. [그]{}는 웃었다. [그녀]{}는 울었다. [그]{}는 갔다. 곧 잤다."
GOLD = marked(TEXT.format(*"aba"))


def test_right_wrong_and_missed():
    assert score_rewriting([(GOLD, marked(TEXT.format(*"aac")))]) == {
        "precision": 1 / 2,
        "coverage": 2 / 3,
        "replacements": 2,
        "right": 1,
        "replaceable": 3,
        "replaced": 2,
    }


def test_no_answer_scores_nothing():
    scores = score_rewriting([(GOLD, Document(GOLD.text))])
    assert (scores["precision"], scores["coverage"], scores["replaceable"]) == (0, 0, 3)


def test_replacing_what_the_gold_does_not_link_is_wrong():
    assert score_rewriting([(marked(TEXT.format(*"abc")), GOLD)])["precision"] == 2 / 3


def test_a_system_file_that_spaces_the_text_differently():
    system = marked(TEXT.format(*"aba").replace(".", " ."))
    assert score_rewriting([(GOLD, system)]) == score_rewriting([(GOLD, GOLD)])


def test_the_threshold_does_not_change_what_could_be_replaced():
    doubtful = GOLD.with_clusters([replace(m, confidence=0.5) for m in c] for c in GOLD.clusters)
    scores = score_rewriting([(doubtful, doubtful)], threshold=0.6)
    assert (scores["replaced"], scores["replaceable"]) == (0, 3)


def test_restored_subjects_count_as_replacements():
    predicate = len(GOLD.text) - 3, len(GOLD.text) - 1
    gold = GOLD.with_dropped_subjects([(predicate, GOLD.clusters[0][-1].span)])
    for antecedent, right in (((0, 2), 4), ((4, 6), 3)):
        system = GOLD.with_dropped_subjects([(predicate, antecedent)])
        scores = score_rewriting([(gold, system)], subjects=True)
        assert (scores["right"], scores["replacements"]) == (right, 4)

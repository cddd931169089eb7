import json

import pytest

from korcoref import Document
from tests.formats import samples
from tests.formats.samples import CONLLU, MINSU, nikl_2025
from tests.support import texts

KIM = Document("김구는 태어났다. 상하이로 갔다.", "d").with_clusters([])
KIM = KIM.with_dropped_subjects([((15, 17), (0, 2))])


def subjects(document):
    return [(s.antecedent.text, s.predicate.text) for s in document.dropped_subjects]


@pytest.mark.parametrize(
    "record",
    [
        {"document": [samples.NIKL_2020]},
        {"document": [nikl_2025(MINSU)]},
        {"document": [nikl_2025([MINSU], [])]},
        {"document": [nikl_2025(MINSU, {"form": "#", "sentence_id": -1, "begin": -1, "end": -1})]},
        samples.ETRI_ZEROS,
    ],
)
def test_subjects_are_read_and_the_rest_is_counted(load, caplog, record):
    assert subjects(load(record)) == [("민수", "봤다")]
    (message,) = caplog.messages
    assert (
        "1 dropped object(s)" in message and "1 dropped subject(s) left out, whose ante" in message
    )


def test_a_misplaced_subject_does_not_cost_the_document(load, caplog):
    document = load({"document": [nikl_2025(MINSU | {"sentence_id": "d.9"})]})
    assert (subjects(document), document.subjects_annotated) == ([], True)
    assert "1 dropped subject(s) left out, whose place" in caplog.text


def test_files_without_the_layer_give_no_answer(load):
    assert not any(load(content).subjects_annotated for content in samples.FILES.values())


def test_an_empty_node_of_corefud(load, written, caplog):
    content = CONLLU.replace("(e2--1)", "(e1-person-1)")
    document = load(content)
    assert (subjects(document), texts(document)) == ([("그를", "봤다")], [["민수가", "그를"]])
    assert written(document, "conllu") == content and not caplog.messages
    changed = written(document.with_clusters([[(8, 10)]]), "conllu")
    assert changed.count("2:nsubj\tEntity=(d1.e1--1)\n") == changed.count("\n0.") == 1
    assert subjects(load(content.replace("2:nsubj", "2:obj"))) == []
    assert "1 dropped object(s)" in caplog.text


def test_an_antecedent_alone_makes_an_entity_but_no_cluster(load, written):
    content = written(KIM, "conllu")
    assert "2.1\t_\t_\tPRON\t_\t_\t_\t_\t3:nsubj\tEntity=(d1.s1--1)" in content
    assert load(content) == load(content).with_clusters([])
    assert subjects(load(content)) == [("김구", "갔다")]


@pytest.mark.parametrize("format", ["conll", "jsonlines", "text"])
def test_a_format_with_no_place_for_them_counts_them(written, caplog, format):
    written(KIM, format)
    assert caplog.messages == [f"{format} cannot hold: 1 dropped subject(s) (jsonl holds them all)"]


@pytest.mark.parametrize(
    "value",
    [
        *(
            None,
            3,
            "국어",
            ["국어", "수학"],
            {"a": 1},
            [{"predicate": "갔다", "antecedent": "김구"}],
        ),
        [{"predicate": [15, 99], "antecedent": [0, 2]}],
        [{"predicate": [15, 17], "antecedent": [0, 2], "note": "x"}],
    ],
)
def test_a_users_own_key_of_that_name_stays_theirs(load, written, value):
    record = {"id": "d", "text": KIM.text, "dropped_subjects": value}
    document = load(record)
    assert json.loads(written(document, "jsonl")) == record and not document.subjects_annotated
    predicted = document.with_dropped_subjects(KIM.dropped_subjects)
    assert json.loads(line := written(predicted, "jsonl"))["dropped_subjects"] == value
    assert load(line) == predicted

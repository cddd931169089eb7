"""What UD's validator and CorefUD's scorer ask of the CoNLL-U that we write."""

import unicodedata
from dataclasses import replace

import pytest
import udapi

from korcoref import Document, read, write
from tests.formats.samples import CONLL, CONLLU, ETRI, JSONLINES, ud_errors
from tests.support import spans

TEXT = "민수의 동생이 왔다. 그는 웃었다.\n집에 갔다."
NESTED = Document(TEXT, "d").with_clusters([[(0, 6), (12, 13)], [(4, 6)], [(0, 2)], [(8, 13)]])


def alignment(content):
    """All that the scorer compares before it scores."""
    (peer := udapi.Document()).from_conllu_string(content)
    return [(t.newdoc, t.sent_id, [word.form for word in t.descendants]) for t in peer.trees]


def test_the_validator_accepts_what_is_written(tmp_path, load):
    with_subject = NESTED.with_dropped_subjects([((23, 25), (12, 13))])
    others = [Document("네"), Document(" "), Document(unicodedata.normalize("NFD", TEXT))]
    others += map(load, (CONLL, ETRI, JSONLINES))
    for documents in ([NESTED, *others], [NESTED, *others, with_subject, NESTED]):
        write(documents, path := tmp_path / "out.conllu", "conllu")
        assert ud_errors(path) == []
        assert [d.text for d in read(path)] == [d.text for d in documents if d.text.strip()]
    path.write_text(path.read_text("utf-8").replace("\tPROPN\t", "\t_\t"), "utf-8")
    assert ud_errors(path)


def test_a_lone_word_comes_before_the_mentions_that_close(load, written):
    content = written(NESTED, "conllu")
    assert "Entity=(d1.e3--1)d1.e1)" in content
    assert spans(load(content)) == spans(NESTED) and not load(content).dependencies


def test_ids_and_words_survive_jsonl(load, written):
    fused = "1-2\t난\t_\t_\t_\t_\t_\t_\t_\t_\n1\t나\t나\tPRON\t_\t_\t0\troot\t_\t_\n"
    content = (
        CONLLU.replace("= 2", "= x:2")
        + f"# sent_id = 끝\n{fused}2\t는\t는\tADP\t_\t_\t1\tcase\t_\t_\n\n"
    )
    again = load(written(load(content), "jsonl"))
    assert written(again, "conllu") == content
    predicted = written(
        again.with_clusters([]).with_dropped_subjects([((14, 15), (0, 3))]), "conllu"
    )
    assert alignment(predicted) == alignment(content) and "1:nsubj\tEntity=(d1.s1--1)" in predicted
    assert alignment(written(replace(again, id="e"), "conllu"))[0][0] == "e"


def test_gold_and_predictions_of_raw_text_line_up(written):
    gold = written(Document(TEXT, "d").with_clusters([[(0, 2), (12, 13)]]), "conllu")
    system = Document(TEXT, "d").with_dropped_subjects([((23, 25), (0, 6))])
    assert alignment(written(system, "conllu")) == alignment(gold)


@pytest.mark.parametrize(
    ("content", "is_cut"), [(CONLLU.split("3\t.")[0], True), (CONLLU.strip(), False)]
)
def test_a_file_that_stops_inside_a_sentence(load, caplog, content, is_cut):
    load(content)
    assert ("cut short" in caplog.text) == is_cut


def test_corefud_goes_through_jsonl_unchanged(data, tmp_path):
    path = data / "corefud/ko_ecmt-corefud-dev.conllu"
    write(list(read(path))[:5], tmp_path / "a.jsonl")
    write(read(tmp_path / "a.jsonl"), tmp_path / "a.conllu", "conllu")
    content = (tmp_path / "a.conllu").read_text("utf-8")
    assert content.count("# newdoc") == 5 and path.read_text("utf-8").startswith(content)


def test_a_decomposed_id_passes_the_validator_and_comes_back(tmp_path):
    name = unicodedata.normalize("NFD", "내 글")
    write([replace(NESTED, id=name)], path := tmp_path / "out.conllu", "conllu")
    assert ud_errors(path) == [] and next(read(path)).id == name


@pytest.mark.parametrize("format", ["conll", "conllu"])
def test_of_two_crossing_mentions_of_one_entity_the_first_is_kept(load, written, caplog, format):
    document = Document(TEXT, "d").with_clusters([[(0, 6), (2, 10), (12, 13)], [(4, 10)]])
    assert spans(load(written(document, format))) == [[(0, 6), (12, 13)], [(4, 10)]]
    assert "1 mention(s) left out" in caplog.text

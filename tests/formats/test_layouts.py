import copy
import json

import pytest
import udapi

from korcoref import InputError, read
from korcoref.corpora.sources import load_labelled
from korcoref.formats import koconovel
from tests.formats import samples
from tests.formats.samples import CONLL, CONLLU
from tests.support import spans, texts, write_lines


def test_jsonl_passes_the_users_keys_through(load, written):
    record = {
        "id": 7,
        "text": "민수",
        "mentions": ["@a"],
        "sentences": [["x"]],
        "meta": {"a": None},
    }
    assert json.loads(written(load(record), "jsonl")) == record


def test_jsonlines_morphemes_become_natural_text_and_go_back(load, written):
    record = samples.JSONLINES | {"entities": [[0, 0, 9]], "ner": [[0, 0, 0]]}
    document = load(record)
    assert (document.text, texts(document)) == ("민수가 왔다 그는 간다", samples.CLUSTERS)
    assert document.entities == ((0, 2, "PER"),) and not document.extra
    assert json.loads(written(document, "jsonlines")) == record | {"clusters": [[[0, 0], [5, 5]]]}


@pytest.mark.parametrize(
    "change", [lambda s: s.replace("\t", "   "), lambda s: s.replace("#end document\n", "")]
)
def test_loose_conll_reads_as_the_clean_file(load, change):
    assert load(change(CONLL)) == load(CONLL)
    assert (load(CONLL).text, texts(load(CONLL))) == ("민수 가 (1)\n그 는", samples.CLUSTERS)


@pytest.mark.parametrize(
    ("content", "line", "cause"),
    [
        (CONLL.replace("그\t(0)", "그\t(0"), 6, "never closed"),
        (CONLL.replace("그\t(0)", "그\t0)"), 6, "not opened"),
        (CONLL.replace("그\t(0)", "그\tx"), 6, "not brackets"),
        (CONLL.replace("\t1\t가\t-", ""), 3, "2 column"),
        (CONLLU.replace("(e1-person-1)|", "(e1-person-1|"), 5, "never closed"),
        (CONLLU.replace("(e1-person-1)|", "(e1-person-4)|"), 5, "has 1 word"),
        (CONLLU.replace("\t2\tobj", "\t9\tobj"), 12, "no word of its sentence"),
        (CONLLU.replace("\tpunct\t_", ""), 7, "8 column"),
    ],
    ids=range(8),
)
def test_damaged_columns_name_file_and_line(load, content, line, cause):
    with pytest.raises(InputError, match=f"in, line {line}: .*{cause}"):
        load(content)


def test_conll_with_words_and_brackets_alone(load):
    short = "#begin document (d)\n민수 (0)\n가 -\n(1) -\n\n그 (0)\n는 -\n"
    assert load(short) == load(CONLL)


def test_conll_is_written_back_in_its_own_tokens(load, written, caplog):
    document = load(CONLL.replace("민수\t", "민수야\t").replace("(0)", "-"))
    lines = written(document.with_clusters([[(0, 2), (10, 11)]]), "conll")
    assert lines == CONLL.replace("민수\t", "민수야\t")
    assert "1 mention(s) moved to token boundaries" in caplog.text


def test_conllu_gives_spacing_heads_morphemes_and_parse(load, caplog):
    document = load(CONLLU)
    assert (document.text, texts(document)) == ("민수가 왔다.\n그를 봤다", [["민수가", "그를"]])
    assert document.mentions[1].head == (8, 10)
    assert document.morphemes[:2] == ((0, 2, "민수", "NNP"), (2, 3, "가", "JKS"))
    assert document.dependencies[3] == (8, 10, 4, "obj")
    assert "1 dropped subject(s) left out, whose antecedent is not in the text" in caplog.text


def test_a_discontinuous_mention_is_counted(load, caplog):
    content = CONLLU.replace("(e1-person-1)|", "(e7[1/2]--1)|").replace(
        "SpacesAfter", "Entity=(e7[2/2]--1)|SpacesAfter"
    )
    assert ["민수가 왔다."] in texts(load(content))
    assert "1 discontinuous" in caplog.text


def test_conllu_changes_in_its_coreference_layer_alone(load, written, tmp_path):
    assert written(load(CONLLU), "conllu") == CONLLU
    predicted = written(load(CONLLU).with_clusters([[(0, 6), (8, 9)]]), "conllu")
    assert predicted == (
        CONLLU.replace("Entity=(e1-person-1)|", "Entity=(d1.e1--2|")
        .replace("SpaceAfter", "Entity=d1.e1)|SpaceAfter")
        .replace("Entity=(e2--1)", "_")
        .replace("e1-person-1", "d1.e1--1")
    )
    with (tmp_path / "out").open(encoding="utf-8") as file:
        peer = udapi.Document()
        peer.from_conllu_string(file.read())
    assert [[m.head.form for m in e.mentions] for e in peer.coref_entities] == [["왔다", "그를"]]


def test_conllu_without_coreference_is_refused_for_training(tmp_path):
    (path := tmp_path / "a.conllu").write_text(
        "1\t가\t_\t_\t_\t_\t0\troot\t_\t_\n", encoding="utf-8"
    )
    assert [document.text for document in read(path)] == ["가"]
    with pytest.raises(InputError, match="no coreference layer"):
        load_labelled(str(path))


def test_nikl(load):
    document = load(samples.NIKL)
    assert (document.id, spans(document)) == ("d", [[(0, 2), (10, 11)]])
    wrong = copy.deepcopy(samples.NIKL)
    wrong["document"][0]["CR"][0]["mention"][1].update(begin=3, end=4)
    with pytest.raises(InputError, match=r"document d: the mention '그' .* the text is '를'"):
        load(wrong)


def test_etri(load):
    document = load(samples.ETRI)
    assert (document.text, texts(document)) == (" ".join(samples.TEXTS), samples.CLUSTERS)
    surfaces = [document.text[start:end] for start, end, *_ in document.morphemes]
    assert surfaces == "민수 가 왔 왔 다 . 난 난 그 를 봤 봤 다 .".split()
    assert document.entities == ((0, 2, "PS_NAME"),)
    assert document.dependencies[3] == (10, 12, 4, "NP_OBJ")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda r: r["entity"][0]["mention"][1].update(end_eid=2), "the text is '그를 봤다.'"),
        (lambda r: r["entity"][0]["mention"][1].update(sent_id=5), "nothing has that id"),
        (lambda r: r["sentence"][0]["morp"][1].update(position=2), "UTF-8 byte offsets"),
        (lambda r: r["sentence"][0]["morp"][3].update(id=0), "two morphemes have the same id"),
        (lambda r: r["sentence"][0]["word"][1].update(id=0), "two words have the same id"),
    ],
)
def test_etri_fails_loudly(load, change, cause):
    change(record := copy.deepcopy(samples.ETRI))
    with pytest.raises(InputError, match=cause):
        load(record)


def test_koconovel_pairs_by_line_and_keeps_shared_spans_apart(tmp_path):
    (novel := tmp_path / "1_Novel").mkdir()
    write_lines(novel / "text.jsonl", *({"doc_id": "x", "text": t} for t in ("둘은 갔다", "저 둘")))
    write_lines(
        novel / "coref.jsonl",
        *(
            {"doc_id": "x", "reader_separate": [[[*span, "둘", group]]], "speakers": []}
            | {"reader_overlapped": [[[*span, "둘", "A"]], [[*span, "둘", "B"]]]}
            for span, group in ((["0", "1"], "A+B"), (["2", "3"], "B+A"))
        ),
    )
    scenes = list(read(novel / "coref.jsonl"))
    assert [(s.id, spans(s)) for s in scenes] == [
        ("1_Novel/0", [[(0, 1)]]),
        ("1_Novel/1", [[(2, 3)]]),
    ]
    assert spans(koconovel.join_scenes("n", scenes)) == [[(0, 1), (8, 9)]]
    assert spans(next(read(novel, "koconovel:reader_overlapped"))) == [[(0, 1)], [(0, 1)]]
    write_lines(novel / "text.jsonl", {"text": "둘"})
    with pytest.raises(InputError, match="pair by line"):
        list(read(novel))

from dataclasses import replace

import pytest

from korcoref import read, score, write
from korcoref.corpora.inspection import inspect
from korcoref.corpora.sources import load_labelled
from korcoref.formats.koconovel import VERSIONS
from scripts.dependency_accuracy import measure
from tests.support import spans


@pytest.mark.parametrize(
    ("source", "documents", "mentions"),
    [
        ("ecmt:train", 201, 6209),
        ("ecmt:dev", 30, 667),
        ("ecmt:test", 72, 1416),
        ("koconovel:train", 620, 13600),
        ("koconovel:dev", 54, 1136),
        ("koconovel:test", 133, 2742),
        ("koconovel:whole:test", 7, 2742),
    ],
)
def test_counts(data, source, documents, mentions):
    found = load_labelled(source)
    assert (len(found), sum(len(d.mentions) for d in found)) == (documents, mentions)


def test_the_other_files_load(data):
    assert len(load_labelled("ecmt:train_extra")) == 112
    assert len(list(read(data / "ecmt" / "input"))) == 303
    assert len(list(read(data / "ecmt" / "dev_conll.log"))) == 112
    assert len(list(read(data / "corefud"))) == 67
    assert [d.annotated for d in read(data / "ud")] == [False]
    for version in VERSIONS:
        assert len(list(read(data / "koconovel/data/jsonl", f"koconovel:{version}"))) == 807
    assert len(list(read(data / "koconovel/data/conll"))) == 26


@pytest.mark.parametrize("source", ["ecmt:train", "ecmt:dev", "koconovel:train", "koconovel:dev"])
def test_a_head_model_can_express_95_percent_of_mentions(data, source):
    counts, problems = inspect(source)
    assert not problems
    assert 0 < counts["inexpressible_share"] <= 0.05


@pytest.mark.parametrize("name", ["corefud/ko_ecmt-corefud-dev.conllu", "ud/ko_gsd-ud-dev.conllu"])
def test_conllu_is_written_back_byte_for_byte(data, tmp_path, name):
    write(read(data / name), tmp_path / "out", "conllu")
    assert (tmp_path / "out").read_bytes() == (data / name).read_bytes()


@pytest.mark.parametrize("format", ["jsonl", "jsonlines", "conll", "conllu"])
@pytest.mark.parametrize("source", ["ecmt:dev", "koconovel:reader_overlapped:dev"])
def test_a_corpus_survives_each_format(data, tmp_path, source, format):
    gold = load_labelled(source)
    # One gold mention has a space at its edge, which no token can hold.
    gold = [d for d in gold if all(m.text == m.text.strip() for m in d.mentions)]
    assert len(gold) >= 30
    write(gold, tmp_path / "out", format)
    assert [(d.id, d.text, spans(d)) for d in read(tmp_path / "out")] == [
        (d.id, d.text, spans(d)) for d in gold
    ]


def test_both_forms_of_koconovel_agree(data):
    root = data / "koconovel/data"
    words = list(read(root / "conll/reader_separate"))
    scenes = list(read(root / "jsonl/34_A_Lucky_Day"))
    renamed = [replace(scene, id=f"34_{number}") for number, scene in enumerate(scenes)]
    assert score(words, renamed, "exact")["conll"] > 0.95


def test_dependency_labels_of_noun_phrases(data):
    assert measure(data / "klue/klue-dp-v1.1_dev.tsv")["Kiwi, noun phrases"] >= 0.85

import pytest
import spacy
from spacy.tokens import Doc

from korcoref import InputError
from korcoref.analysis import annotators
from tests.support import analyse


def test_the_component_is_found_by_name_and_survives_saving(tmp_path):
    nlp = spacy.blank("xx")
    nlp.add_pipe("korcoref", config={"model": "sieve"})
    nlp.to_disk(tmp_path)
    doc = spacy.load(tmp_path)("김민수 대표가 왔다. 그는 웃었다.")
    assert doc._.coref_clusters == [[(0, 6), (12, 13)]]
    assert [span.text for span in doc.spans["coref_clusters_1"]] == ["김민수 대표가", "그는"]
    assert doc._.coref_resolved == "김민수 대표가 왔다. 김민수 대표는 웃었다."


def test_the_annotator_maps_spacys_labels(monkeypatch):
    def parse(text):
        return Doc(
            spacy.blank("xx").vocab,
            text.split(),
            heads=[1, 1],
            deps=["obj", "ROOT"],
            ents=["B-OG", "O"],
        )

    monkeypatch.setattr(annotators, "_spacy_model", lambda: parse)
    text = analyse("애플은 샀다", annotator="spacy")
    assert (text.dependencies[0], text.dependencies[-1], text.entities[0]) == (
        "NP_OBJ",
        "VP",
        "ORG",
    )


def test_the_real_korean_model():
    pytest.importorskip("ko_core_news_md")
    text = analyse("김민수가 서울에서 책을 샀다.", annotator="spacy")
    assert (text.dependencies[0], text.entities[0], text.entities[2]) == ("NP_SBJ", "PER", "LOC")


def test_a_missing_model_says_how_to_get_it(monkeypatch):
    monkeypatch.setattr(annotators, "_SPACY_MODEL", "no_such_model")
    annotators._spacy_model.cache_clear()
    with pytest.raises(InputError, match="spacy download"):
        analyse("민수", annotator="spacy")

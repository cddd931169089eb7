import pickle

import pytest
import spacy
from spacy.tokens import Doc

from korcoref import InputError
from korcoref.analysis import annotators
from tests.support import FIXTURES, SEJONG, analyse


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


def test_a_pipeline_pickles_and_runs_in_several_processes():
    nlp = spacy.blank("xx")
    nlp.add_pipe("korcoref", config={"model": str(FIXTURES / "package-v1")})
    expected = nlp(SEJONG * 3)._.coref_clusters
    Doc.remove_extension("coref_clusters")
    docs = list(pickle.loads(pickle.dumps(nlp)).pipe([SEJONG * 3] * 2, n_process=2, batch_size=1))
    assert expected and all(doc.spans["coref_clusters_1"] for doc in docs)
    found = [[list(map(tuple, cluster)) for cluster in doc._.coref_clusters] for doc in docs]
    assert found == [expected] * 2


def test_dropped_subjects_are_exposed(monkeypatch):
    def subjects(document):
        return document.with_dropped_subjects([((8, 11), (0, 2))])

    monkeypatch.setattr("korcoref.systems.registry._registered", {"subjects": subjects})
    nlp = spacy.blank("xx")
    nlp.add_pipe("korcoref", config={"model": "subjects"})
    assert nlp("민수가 왔다. 웃었다.")._.coref_dropped_subjects == [((8, 11), (0, 2))]

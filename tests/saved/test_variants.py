import pickle

import pytest
import torch

from korcoref import load
from korcoref.predict.loading import model_names
from korcoref.saved import package
from korcoref.systems.neural.features.markers import with_marker
from korcoref.training.student import open_student
from tests.support import ROOT, SEJONG, analyse


@pytest.fixture
def general(tmp_path, monkeypatch):
    monkeypatch.setattr(package, "BUILT_IN", tmp_path / "packaged")
    with open_student(str(ROOT / "experiments/general.jsonnet")) as student:
        student.save(package.BUILT_IN / "general")
    return load("general")


def mention_scores(resolver, text):
    with torch.no_grad():
        return resolver._system.network(text).mention


def test_general_people_is_general_with_the_marker_of_the_novels(general, korcoref, tmp_path):
    text, people = analyse(SEJONG), load("general-people")
    expected = mention_scores(general, with_marker(text, "koconovel"))
    assert not torch.allclose(expected, mention_scores(general, text))
    assert model_names()[:2] == ["general", "general-people"]
    copies = [pickle.loads(pickle.dumps(people))]
    for command, *options in (["download"], ["export", "--precision", "int8"]):
        assert korcoref(command, "general-people", *options, "-o", tmp_path / command)[0] == 0
        copies.append(load(tmp_path / command))
    for resolver in (people, *copies):
        assert torch.equal(mention_scores(resolver, text), expected)
        as_open = mention_scores(resolver, with_marker(text, "open"))
        assert torch.equal(as_open, mention_scores(general, text))

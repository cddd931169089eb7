"""A user's function as a model, and singletons."""

import sys
from dataclasses import replace

import pytest

from korcoref import Document, InputError, load, register
from korcoref.core.values import Dependency, Labelled, Source
from korcoref.systems import registry
from tests.support import records, spans, texts, write_lines

TEXT = "민수가 왔다. 그는 학교에 갔다."
MODULE = """
import korcoref

@korcoref.register("mine")
def mine(document):
    if "!" in document.text:
        return None
    return document.with_clusters([[(0, 2), (8, 9)], [(11, 13)]])
"""


@pytest.fixture(autouse=True)
def _empty_registry(monkeypatch):
    monkeypatch.setattr(registry, "_registered", {})


@pytest.fixture
def package(tmp_path, monkeypatch):
    (tmp_path / "my_systems.py").write_text(MODULE)
    monkeypatch.syspath_prepend(tmp_path)
    yield tmp_path
    sys.modules.pop("my_systems", None)


def test_a_function_sees_no_gold_and_its_answer_goes_on_the_users_document():
    seen = []
    register("spy")(lambda shown: seen.append(shown) or shown.with_clusters([[(0, 2), (11, 13)]]))
    gold = Document(
        TEXT,
        "a",
        dependencies=(Dependency(0, 3, -1, "NP_SBJ"),),
        entities=(Labelled(0, 2, "PER"),),
        speakers=(Labelled(0, 7, "영희"),),
        extra={"characters": [[0, 2, "민수"]], "genre": "novel"},
        source=Source("conll", ("민수 (1)",)),
    )
    gold = gold.with_clusters([[(0, 2), (8, 9)]]).with_dropped_subjects([((15, 17), (0, 2))])
    found = load("spy")(gold)
    assert vars(seen[0]) == vars(Document(TEXT, "a", extra={"genre": "novel"}))
    assert found == replace(gold, dropped_subjects=()).with_clusters([[(0, 2), (11, 13)]])
    load("spy")(gold, speakers=gold.speakers, mentions=[m.span for m in gold.mentions])
    assert seen[1].speakers == gold.speakers and spans(seen[1]) == [[(0, 2)], [(8, 9)]]


def test_a_threshold_applies_to_a_functions_confidences():
    register("unsure")(lambda d: d.with_clusters([[(0, 2), d.mention(8, 9, confidence=0.4)]]))
    assert spans(load("unsure", threshold=0.3)(TEXT)) == [[(0, 2), (8, 9)]]
    assert spans(load("unsure", threshold=0.5)(TEXT)) == []


def test_the_command_imports_a_package_and_goes_on_after_a_bad_result(korcoref, package):
    source = write_lines(package / "in.jsonl", {"text": "가!"}, {"text": TEXT})
    assert "--include-package" in korcoref("predict", source, "--model", "mine")[2]
    options = ("--model", "mine", "--include-package", "my_systems")
    status, output, errors = korcoref("predict", source, *options)
    assert status == 2 and "'mine' returned NoneType" in errors
    assert [len(record["clusters"]) for record in records(output)] == [1]
    assert (
        len(records(korcoref("predict", source, *options, "--singletons")[1])[0]["clusters"]) == 2
    )


def test_an_entry_point_needs_no_import(package):
    (info := package / "my_systems-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: my-systems\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[korcoref.systems]\nyours = my_systems:mine\n")
    assert texts(load("yours")(TEXT)) == [["민수", "그"]]


def test_a_class_and_a_changed_text_are_explained():
    register("network")(dict)
    register("rewriter")(lambda document: Document(document.text + "."))
    with pytest.raises(InputError, match="is a network"):
        load("network")
    with pytest.raises(InputError, match="returned another text"):
        load("rewriter")(TEXT)


def test_singletons_are_kept_on_request():
    assert texts(load("sieve")(TEXT)) == [["민수", "그"]]
    resolver = load("sieve", singletons=True)
    assert texts(resolver(TEXT)) == [["민수", "그"], ["학교"]]
    assert spans(resolver(TEXT, mentions=[(0, 2), (11, 13)])) == [[(0, 2)], [(11, 13)]]

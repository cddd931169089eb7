from dataclasses import replace
from pathlib import Path

import pytest

import korcoref
from korcoref.compare.runs.code import code_hash, reachable
from korcoref.compare.runs.corpus import Corpus
from korcoref.compare.runs.identity import hash_of_ready, modules_of_config
from korcoref.compare.runs.plan import Plan
from korcoref.compare.runs.sweep import missing_runs
from korcoref.corpora.sources import load_labelled
from tests.support import load_config


def plan(**changes):
    return replace(
        Plan("s", Corpus("sample"), "tiny", [1, 2], [1], Path("w"), Path("r")), **changes
    )


def test_every_row_has_a_config_and_members_that_exist(workspace):
    definitions = plan().definitions
    assert definitions.names() == set(definitions.systems)
    for system in definitions.systems.values():
        assert system["config"].is_file() and set(system.get("members", ())) < definitions.names()


def test_the_learning_curve_reuses_the_main_runs(workspace):
    runs = {run.name: run for run in plan().wanted(["curve"], ["e2e"])}
    assert list(runs) == ["e2e@12.text.1", "e2e@33.text.1", "e2e.text.1", "e2e.text.2"]
    shares = [run.config["dataset_reader"].get("share", 1) for run in runs.values()]
    assert shares == pytest.approx([1 / 8, 1 / 3, 1, 1])
    assert runs["e2e.text.2"] == list(plan().wanted(["3"], ["e2e"]))[1]


def test_an_ensemble_in_folds_comes_after_its_members_of_that_fold(workspace):
    folded = plan(corpus=Corpus("sample", 2))
    names = [run.name for run in missing_runs(folded.wanted(["3"], ["headptr_plus+ensemble"]))]
    fold = [*(f"headptr_plus.text.{seed}" for seed in (1, 2, 3)), "headptr_plus+ensemble.text.1"]
    assert names == [*(f"{name}.fold{n}" for n in (1, 2) for name in fold), fold[-1]]


def test_folds_keep_a_source_on_one_side(workspace):
    documents = load_labelled("sample:train")[:15]
    korcoref.write(
        [replace(d, extra={"source": n // 3}) for n, d in enumerate(documents)], "a.jsonl"
    )
    for fold in Corpus("a.jsonl", 3).each_fold():
        sides = [{d.extra["source"] for d in fold.documents(s)} for s in ("train", "dev", "test")]
        assert all(sides) and sorted(n for side in sides for n in side) == list(range(5))


def test_a_networks_code_is_its_own_and_what_it_reads():
    modules = reachable(modules_of_config(load_config("baselines/e2e.jsonnet"), ()))
    assert {"korcoref.systems.neural.span_ranker.spans", "korcoref.korean.lexicon"} < set(modules)
    assert not [name for name in modules if "head_pointer" in name or "rewriting" in name]


def test_a_users_part_counts_only_for_the_configs_that_name_it(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    (folder := tmp_path / "parts").mkdir()
    (folder / "__init__.py").write_text("from . import cell, other")
    (folder / "cell.py").write_text("from .sizes import N\n@Rnn.register('my_cell')\nclass A: pass")
    (folder / "sizes.py").write_text("N = 1")
    (folder / "other.py").write_text("N = 1")
    plain, changed = (load_config("baselines/e2e.jsonnet") for _ in range(2))
    changed["model"]["network"]["rnn"]["cell"] = "my_cell"

    def hashes():
        return [code_hash(modules_of_config(config, ["parts"])) for config in (plain, changed)]

    before = hashes()
    (folder / "other.py").write_text("N = 2")
    assert hashes() == before
    (folder / "sizes.py").write_text("N = 2")
    assert hashes()[0] == before[0] and hashes()[1] != before[1]


def test_new_weights_or_another_language_model_make_a_new_run(tmp_path, monkeypatch):
    (archive := tmp_path / "model.tar.gz").write_bytes(b"1")
    before = [hash_of_ready(name, ()) for name in (str(tmp_path), "llm")]
    monkeypatch.setenv("KORCOREF_LLM_KEY", "another key")
    assert [hash_of_ready(name, ()) for name in (str(tmp_path), "llm")] == before
    archive.write_bytes(b"2")
    monkeypatch.setenv("KORCOREF_LLM_MODEL", "another model")
    assert set(before).isdisjoint(hash_of_ready(name, ()) for name in (str(tmp_path), "llm"))

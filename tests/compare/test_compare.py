"""Sweeps that train."""

import json
import shutil
import time
from pathlib import Path

import pytest

import korcoref as package
from korcoref.compare.runs.corpus import Corpus
from korcoref.compare.runs.plan import Plan
from korcoref.compare.runs.sweep import ProcessLauncher
from korcoref.corpora.sources import load_labelled
from tests.compare.sweeping import REPORTS, one_fork_server, report, rows, stamps  # noqa: F401
from tests.support import ROOT

COMPARE = ("compare", "--threads", 1, "--seeds", 1, "--tables", 3)


def write_corpus(folder, sizes):
    for split, size in sizes.items():
        package.write(load_labelled(f"sample:{split}")[:size], f"{folder}/{split}.conll", "conll")


def test_networks_an_ensemble_and_a_saved_model_get_rows(workspace, korcoref):
    shared = workspace / "experiments/lib/neural.libsonnet"
    shared.write_text(shared.read_text().replace("paper=470, tiny=null", "paper=470, tiny=5"))
    systems = ("--systems", "headptr_plus", "headptr_plus+ensemble", "headptr-md")
    status, _, errors = korcoref(*COMPARE, *systems, "--seeds", 1, 2, "--jobs", 2)
    assert status == 0, errors
    found = {row["system"]: row for row in report()["tables"][0]["rows"]}
    plus = found["headptr_plus"]
    assert plus["seeds"] == [1, 2] and plus["head"]["deviation"] is not None
    assert found["headptr-md"]["exact"] is None and found["headptr-md"]["paper"] == 63.9
    assert found["headptr_plus+ensemble"]["description"] == "ensemble of 3, frozen encoder, 8 units"

    run = Path("runs/compare/sample/headptr_plus.text.1")
    metrics = json.loads((run / "metrics.json").read_bytes())
    curve = plus["curves"][0]
    assert max(curve["conll"]) == pytest.approx(metrics["best_validation_conll"], abs=1e-4)
    assert len(curve["updates"]) == metrics["epoch"] + 1
    assert plus["cost"]["updates"] == curve["updates"][-1]
    assert plus["cost"]["seconds_per_update"] > 0 and plus["cost"]["characters_per_second"] > 0
    assert "model-labelled" in (REPORTS / "sample.errors.html").read_text("utf-8")
    assert "dev CoNLL F1" in (REPORTS / "sample.html").read_text("utf-8")

    before, saved = stamps(), "runs/compare/sample/headptr_plus+ensemble.text.1"
    assert korcoref(*COMPARE, *systems, saved, "--singletons", "keep")[0] == 0
    assert len(stamps().items() - before.items()) == 1
    gold = load_labelled("sample:test")
    answers = package.load(saved, singletons=True).stream(gold)
    expected = pytest.approx(package.score(gold, answers, singletons="keep")["conll"], abs=1e-5)
    assert rows()[saved]["conll"] == expected == rows()["headptr_plus+ensemble"]["conll"]


def test_changes_rerun_and_one_failure_loses_no_other_run(workspace, korcoref):
    write_corpus("내 말뭉치", {"train": 4, "dev": 4, "test": 4})
    arguments = (*COMPARE, "--corpus", "내 말뭉치", "--systems", "e2e", "sieve")
    config = workspace / "baselines/e2e.jsonnet"
    config.write_text((good := config.read_text()).replace("'lstm'", "'ltsm'"))
    status, _, errors = korcoref(*arguments)
    assert status == 1 and "'ltsm'" in errors.splitlines()[-1]
    assert list(rows("내-말뭉치")) == ["sieve"]

    first = stamps()
    config.write_text(good)
    assert korcoref(*arguments)[0] == 0
    second = stamps()
    assert second["sieve.text.1"] == first["sieve.text.1"] and "e2e.text.1" in second
    assert "Paper" not in (REPORTS / "내-말뭉치.md").read_text("utf-8")

    shutil.copy(workspace / "내 말뭉치/dev.conll", workspace / "내 말뭉치/test.conll")
    assert korcoref(*arguments)[0] == 0
    assert all(stamp > second[name] for name, stamp in stamps().items())


def test_a_users_network_gets_a_row_and_trains_again_after_an_edit(
    workspace, korcoref, monkeypatch
):
    monkeypatch.syspath_prepend(workspace)
    write_corpus("few", {"train": 2, "dev": 2, "test": 2})
    for ending, folder in ((".py", "."), (".jsonnet", "experiments")):
        text = (ROOT / f"examples/pair_ranker{ending}").read_text("utf-8")
        Path(folder, f"my_network{ending}").write_text(text.replace("pair_ranker", "my_network"))
    arguments = ("--corpus", "few", "--include-package", "my_network", "--systems", "my_network")
    status, _, errors = korcoref(*COMPARE, *arguments)
    assert status == 0, errors
    assert rows("few")["my_network"]["description"] == "frozen encoder"

    first, source = stamps(), Path("my_network.py")
    source.write_text(source.read_text().replace("A network:", "My network:"))
    assert korcoref(*COMPARE, *arguments)[0] == 0 and stamps() == first
    source.write_text(source.read_text().replace("-1e4", "-1e5"))
    assert korcoref(*COMPARE, *arguments)[0] == 0 and stamps() != first


def test_a_killed_run_resumes_from_its_checkpoint(workspace, korcoref):
    Path("long.jsonnet").write_text(
        "(import 'baselines/e2e.jsonnet') + "
        "{ data_loader+: { batches_per_epoch: 3 }, trainer+: { num_epochs: 8, patience: null } }"
    )
    plan = Plan("sample", Corpus("sample"), "tiny", [1], [1], Path("runs/compare"), REPORTS)
    (run,) = plan.wanted(plan.definitions.choose(["3"], ["long.jsonnet"], False), ["long"])
    process = ProcessLauncher(1, 1, trains=True).start(run)
    while not (run.folder / "metrics_epoch_1.json").exists():
        assert process.is_alive()
        time.sleep(0.005)
    process.kill()
    process.join()
    whole = next(run.folder.glob("model_state_*")).read_bytes()
    (run.folder / "model_state_e7_b0.th").write_bytes(whole[:100])  # As if killed in mid-write.
    first_epoch = (run.folder / "metrics_epoch_0.json").stat().st_mtime_ns
    assert not stamps()
    assert korcoref(*COMPARE, "--systems", "long.jsonnet")[0] == 0
    assert (run.folder / "metrics_epoch_0.json").stat().st_mtime_ns == first_epoch
    (row,) = report()["tables"][0]["rows"]
    assert row["curves"][0]["updates"] == list(range(3, 25, 3))
    assert row["cost"]["training_seconds"] is None


def test_folds_test_each_document_once_with_a_model_that_never_saw_it(workspace, korcoref):
    documents = load_labelled("sample:train")[:8]
    package.write(documents, "all.jsonl")
    arguments = ("--corpus", "all.jsonl", "--folds", 2, "--systems", "sieve", "headptr_plus")
    status, _, errors = korcoref(*COMPARE, *arguments)
    assert status == 0, errors
    answers = []
    for fold in ("runs/compare/all-2-folds/headptr_plus.text.1.fold" + n for n in "12"):
        config = json.loads(Path(fold, "config.json").read_bytes())
        paths = (config["train_data_path"], config["validation_data_path"])
        seen = {document.id for path in paths for document in package.read(path)}
        answers += package.load(fold).stream([d for d in documents if d.id not in seen])
    assert sorted(d.id for d in answers) == sorted(d.id for d in documents)
    row = rows("all-2-folds")["headptr_plus"]
    assert row["conll"] == pytest.approx(package.score(documents, answers)["conll"], abs=1e-5)
    assert len(row["by_document"]) == 8 and row["conll"] > 0 and 0 < row["p"] <= 1

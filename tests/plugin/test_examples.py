"""A user's own systems go the whole way, as the built-in ones do."""

import json
import shutil
import subprocess
import sys

import pytest

import korcoref as package
from korcoref.systems import registry
from korcoref.systems.neural.registry import built_in_networks, find_network
from tests.support import ROOT, SEJONG, load_config, records, texts, train_in_process, write_lines

INCLUDED = ("--include-package", "examples.pair_ranker")


@pytest.fixture
def examples(workspace, monkeypatch):
    """The examples in the working folder, not imported yet."""
    shutil.copytree(ROOT / "examples", workspace / "examples")
    for kind in built_in_networks():
        find_network(kind)
    monkeypatch.setattr(registry, "_registered", dict(registry._registered))
    yield
    for name in [name for name in sys.modules if name.partition(".")[0] == "examples"]:
        del sys.modules[name]


def test_the_examples_are_short():
    lengths = [len(path.read_text("utf-8").splitlines()) for path in ROOT.glob("examples/*.py")]
    assert len(lengths) == 2 and max(lengths) < 60


def test_the_rule_system(examples):
    registry.include_packages(["examples.same_word"])
    assert texts(package.load("same_word")("서울은 크다. 부산보다 서울이 크다.")) == [["서울"] * 2]


def test_the_network_trains_predicts_and_exports(examples, allennlp, korcoref, workspace):
    config, archive = "examples/pair_ranker.jsonnet", "runs/pair_ranker/model.tar.gz"
    status, _, errors = allennlp("train", config)
    assert status == 2 and "--include-package" in errors
    assert allennlp("train", config, *INCLUDED)[0] == 0
    metrics = json.loads((workspace / "runs/pair_ranker/metrics.json").read_text())
    assert metrics["best_validation_conll"] > 0
    assert allennlp("predict", archive, "sample:dev", "--output-file", "out", *INCLUDED)[0] == 0
    assert korcoref("export", archive, "-o", "exported", *INCLUDED)[0] == 0
    written = (workspace / "out").read_text("utf-8")
    assert any(record["clusters"] for record in records(written))
    for model in (archive, "exported"):
        assert korcoref("predict", "sample:dev", "--model", model)[1] == written
    del registry._registered["pair_ranker"]
    status, _, errors = korcoref("predict", "sample:dev", "--model", "exported")
    assert status == 2 and "--include-package" in errors


def test_an_installed_network_is_found_by_its_entry_point(examples, workspace, monkeypatch):
    (workspace / "mine-1.dist-info").mkdir()
    (workspace / "mine-1.dist-info/METADATA").write_text("Name: mine\nVersion: 1\n")
    entry = "[korcoref.systems]\ninstalled = examples.pair_ranker:PairRanker\n"
    (workspace / "mine-1.dist-info/entry_points.txt").write_text(entry)
    monkeypatch.syspath_prepend(workspace)
    config = load_config("examples/pair_ranker.jsonnet")
    config["model"]["type"] = "installed"
    assert type(train_in_process(config, workspace / "run").network).__name__ == "PairRanker"


def test_a_network_may_take_a_batch_with_its_whole_gold(examples, workspace):
    from examples.pair_ranker import PairRanker

    seen = []

    @package.register("batched")
    class Batched(PairRanker):
        def batch_loss(self, texts, golds):
            seen.append([len(gold.dropped_subjects) for gold in golds])
            return super().batch_loss(texts, golds)

    dropped = [{"predicate": [0, 4], "antecedent": [26, 27]}]
    record = {"text": SEJONG, "clusters": [], "dropped_subjects": dropped}
    config = load_config("examples/pair_ranker.jsonnet")
    config["model"]["type"] = "batched"
    config["train_data_path"] = str(write_lines(workspace / "train.jsonl", *[record] * 3))
    config["data_loader"] = {"batch_size": 3}
    train_in_process(config, workspace / "run")
    assert seen == [[1, 1, 1]] * 2


def test_listing_the_networks_imports_no_torch():
    program = (
        "import sys; from korcoref.systems.neural.registry import built_in_networks\n"
        "assert 'head_ranker_ensemble' in built_in_networks() and 'torch' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", program], check=True)

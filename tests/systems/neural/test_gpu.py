"""These skip without a GPU."""

import copy
import json

import pytest
import torch

import korcoref
from korcoref.analysis.analysis import Analyser
from korcoref.analysis.targets import Targets
from korcoref.corpora.sources import load_labelled
from korcoref.plugin.training import gpu_usage
from korcoref.saved.archive import describe
from korcoref.systems.neural.registry import build_network
from tests.support import (
    NEURAL_CONFIGS,
    load_config,
    marked,
    overfitting_config,
    records,
    spans,
    train_in_process,
)

pytestmark = pytest.mark.skipif(not torch.cuda.is_available(), reason="there is no GPU")

PLUS = NEURAL_CONFIGS[1]
LONG = marked("[민수]a가 집에 왔다. [그]a는 밥을 먹었다. " * 200, "long")


@pytest.mark.parametrize("name", [*NEURAL_CONFIGS, "experiments/variants/gru1.jsonnet"])
def test_the_loss_and_its_gradient_are_those_of_a_cpu(name, monkeypatch):
    monkeypatch.setattr(torch.backends.cudnn, "allow_tf32", False)
    description = describe(load_config(name))
    description.settings["encoder"] |= {"window": 16}
    torch.manual_seed(1)
    network = build_network(description.kind, description.settings).train()
    gold = load_labelled("sample:train")[0]

    def step(placed):
        text = Analyser()(gold)
        loss = placed.loss(placed(text), Targets.of(text, gold))
        loss.backward()
        gradients = [w.grad.flatten().cpu() for w in placed.parameters() if w.grad is not None]
        return loss.item(), torch.cat(gradients)

    loss, gradient = step(copy.deepcopy(network).cuda())
    expected_loss, expected = step(network)
    assert loss == pytest.approx(expected_loss, rel=1e-4)
    assert (gradient - expected).norm() < 1e-3 * expected.norm()


@pytest.mark.parametrize("name", NEURAL_CONFIGS)
def test_mixed_precision_with_checkpointing_learns_a_model_that_a_cpu_can_use(tmp_path, name):
    gold = load_labelled("sample:train")[:5]
    config = overfitting_config(tmp_path, gold, name)
    config["trainer"] |= {"cuda_device": 0, "use_amp": True}
    config["model"]["network"]["encoder"] |= {"fine_tune": True, "gradient_checkpointing": True}
    assert next(train_in_process(config, tmp_path / "run").parameters()).is_cuda
    assert korcoref.score(gold, korcoref.load(tmp_path / "run").stream(gold))["conll"] > 0.9


@pytest.mark.parametrize(("precision", "agreement"), [("float32", 0.99), ("bfloat16", 0.9)])
def test_a_packaged_model_finds_what_it_does_on_a_cpu(precision, agreement):
    texts = load_labelled("sample:train")
    expected = list(korcoref.load("wiki", precision="float32").stream(texts))
    found = list(korcoref.load("wiki", device="cuda", precision=precision).stream(texts))
    assert korcoref.score(expected, found)["conll"] > agreement


@pytest.mark.parametrize("name", NEURAL_CONFIGS)
def test_empty_short_and_long_texts_in_one_batch(trained, name):
    resolver = korcoref.load(trained(name), device="cuda")
    texts = ["", "네", load_labelled("sample:train")[0].text, LONG.text]
    together = list(resolver.stream(texts, batch_size=4))
    assert list(map(spans, together)) == [spans(resolver(text)) for text in texts]


def test_both_predict_commands_take_a_gpu(allennlp, korcoref, trained, tmp_path):
    archive, output = trained(PLUS) / "model.tar.gz", tmp_path / "out.jsonl"
    allennlp("predict", archive, "sample:dev", "--cuda-device", 0, "--output-file", output)
    status, again, _ = korcoref("predict", output, "--model", archive, "--device", "cuda")
    clusters = [record["clusters"] for record in records(output.read_text("utf-8"))]
    assert status == 0 and any(clusters)
    assert clusters == [record["clusters"] for record in records(again)]


def test_what_a_gpu_cannot_do_is_explained(trained, caplog):
    korcoref.load(trained(PLUS), device="cuda", precision="int8")
    assert "int8 runs on a CPU only, so the encoder runs in float32" in caplog.text
    with pytest.raises(korcoref.InputError, match="cannot use"):
        korcoref.load(trained(PLUS), device="cuda:99")


def test_a_sweep_trains_on_the_gpu_and_records_it(korcoref, workspace):
    shared = workspace / "experiments/lib/neural.libsonnet"
    shared.write_text(shared.read_text().replace("tiny=-1", "tiny=null"))
    assert korcoref("compare", "--tables", 3, "--systems", "headptr", "--seeds", 1)[0] == 0
    (path,) = (workspace / "runs/reports/records").rglob("*.json")
    cost = json.loads(path.read_text("utf-8"))["cost"]
    assert cost["gpu"] == torch.cuda.get_device_name() and cost["gpu_peak_megabytes"] > 0


def test_the_peak_of_a_run_includes_what_came_before_its_last_epoch(tmp_path):
    config = load_config(PLUS)
    config["trainer"]["cuda_device"] = 0
    torch.empty(2**32, dtype=torch.uint8, device="cuda")
    model = train_in_process(config, tmp_path)
    assert torch.cuda.max_memory_allocated() < 2**32
    assert gpu_usage(model, tmp_path)["gpu_peak_megabytes"] >= 4096


def test_the_benchmark_names_the_gpu_of_those_that_use_it(korcoref):
    options = ("--systems", "sieve", "headptr", "--lengths", 1, "--device", "cuda")
    status, output, _ = korcoref("bench", "--data", "sample:dev", *options)
    assert status == 0 and f"headptr on {torch.cuda.get_device_name()}: " in output
    assert "sieve on" not in output and "a training step of headptr" in output
